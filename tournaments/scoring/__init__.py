"""Scoring a duel play by play: its operations, the console, passes, and their API."""
