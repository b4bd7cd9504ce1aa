"""Choosing a scale: those that ship, the checks on a club's own, and a scale in words."""
