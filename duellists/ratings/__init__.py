"""Ratings, worked out in the background from every Duel in the order played."""
