"""Backups: the file, the folder of automatic ones, and the pages that offer them."""
