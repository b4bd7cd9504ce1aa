"""Merging two profiles, undoing that, and hiding a name."""
