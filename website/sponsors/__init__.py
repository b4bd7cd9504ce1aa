"""Sponsors, and what they back."""
