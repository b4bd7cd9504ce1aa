"""Removing what was made by mistake, and the page from which it is restored."""
