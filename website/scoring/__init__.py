"""The console on which a duel is scored play by play, and its API."""
