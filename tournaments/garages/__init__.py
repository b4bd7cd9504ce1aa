"""Vehicle designs: garages, stock cars, record sheets and check-in."""
