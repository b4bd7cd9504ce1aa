"""Results that another club recorded: telling the duellist's keepers, and disowning one.

A keeper is the duellist's player, or an organizer of its club. Disowning is an event in the
duellist's stream. It changes no result line: `ResultLine.in_careers` leaves the line out.
"""
