"""The rows that the log's championships, duels and rulings are projected to."""
