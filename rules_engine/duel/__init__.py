"""One duel: its sheet, its plays or its every action, and the rulings on it."""
