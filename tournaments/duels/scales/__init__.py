"""The scales that a club can pick from."""
