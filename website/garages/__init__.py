"""Garages, stock cars, record sheets and check-in."""
