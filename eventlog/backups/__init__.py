"""Backups: the file, and the folder of automatic ones."""
