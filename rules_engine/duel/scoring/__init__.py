"""A duel scored play by play."""
