"""Following a duel that is scored play by play: its page, projector view and paper sheet."""
