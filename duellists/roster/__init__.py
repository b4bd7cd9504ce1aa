"""Duellists: registering, renaming, and finding them by name."""
