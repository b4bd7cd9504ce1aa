"""Which recorded duel a duel in a file is, when the file gives no id."""
