"""Founding and editing a club, and its officials."""
