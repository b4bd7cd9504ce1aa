"""Which account plays which duellist."""
