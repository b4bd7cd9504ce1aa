"""Rulings: deciding one, and previewing what it would change."""
