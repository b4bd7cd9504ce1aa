"""Vehicle designs: garages and check-in."""
