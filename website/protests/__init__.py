"""Lodging a protest, and following it."""
