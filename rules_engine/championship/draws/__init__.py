"""Draws: who meets whom in each round, and from which gate."""
