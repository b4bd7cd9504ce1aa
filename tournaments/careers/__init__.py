"""A duellist's career over every championship: profiles, the Handbook and identity."""
