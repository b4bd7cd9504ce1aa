"""Duels and their result sheets."""
