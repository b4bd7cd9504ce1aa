"""The page and the API of a club's recent changes."""
