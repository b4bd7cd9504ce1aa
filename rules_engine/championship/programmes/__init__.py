"""A championship's programme: its rounds, their heats, and who goes through."""
