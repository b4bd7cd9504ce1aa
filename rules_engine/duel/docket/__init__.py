"""The rulings of a stream as replay sees them: which are in force, and what effects they have."""
