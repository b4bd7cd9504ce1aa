"""A club's recent changes, each in a sentence, and undoing one."""
