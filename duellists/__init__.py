"""Accounts, clubs, duellists and their careers."""
