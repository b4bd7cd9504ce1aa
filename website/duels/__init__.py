"""A duel's page, and typing or correcting its result sheet."""
