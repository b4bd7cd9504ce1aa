"""Approving and suspending clubs."""
