"""Rulings: their kinds, which are in force, when each may be made, and how each reads."""
