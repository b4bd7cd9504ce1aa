"""Scoring a duel play by play: its operations, its passes, and how it stands."""
