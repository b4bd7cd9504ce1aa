"""Careers: the Handbook's statistics, ratings, and the campaign game's characters."""
