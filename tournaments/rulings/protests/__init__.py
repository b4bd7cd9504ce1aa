"""A player's protest, private to them and the club's referees."""
