"""A championship's programme and its rounds: the draw, the seats and the cut."""
