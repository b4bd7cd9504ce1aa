"""Signing up and in, the account page, and API tokens."""
