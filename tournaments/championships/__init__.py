"""Championships and their table rules."""
