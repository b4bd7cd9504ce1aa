"""Rulings: their kinds, and which of them are in force."""
