"""Undoing a whole import, and restoring it."""
