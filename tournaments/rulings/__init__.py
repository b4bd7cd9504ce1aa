"""Rulings: deciding one, its preview, and the public register."""
