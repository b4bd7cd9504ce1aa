"""Approving and suspending clubs, and keeping those that are not approved to themselves."""
