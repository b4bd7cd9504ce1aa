"""Who can still win a league that has rounds left, and who has clinched it."""
