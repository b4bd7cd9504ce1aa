"""A duellist's profile, and keeping its character."""
