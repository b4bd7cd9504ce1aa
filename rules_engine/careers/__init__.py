"""The campaign game: characters, and what their results earn them."""
