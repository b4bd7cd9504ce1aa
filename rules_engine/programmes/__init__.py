"""Running a championship: its rounds, entrants, seats, and who goes through."""
