"""A championship: its programme, entrants, draws and tables."""
