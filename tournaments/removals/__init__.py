"""Removing what was made by mistake, and restoring it."""
