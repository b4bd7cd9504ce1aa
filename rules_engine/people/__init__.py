"""Clubs, duellists and their skills, sponsors and contracts."""
