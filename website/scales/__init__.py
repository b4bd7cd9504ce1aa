"""Choosing, editing and downloading scales."""
