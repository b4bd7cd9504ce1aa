"""Keeping a character: skills, biography, incidents, opening totals and added lines."""
