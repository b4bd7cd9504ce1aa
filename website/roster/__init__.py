"""Registering and renaming duellists, and their other spellings."""
