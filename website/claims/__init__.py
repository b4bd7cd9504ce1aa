"""Claiming a duellist, and answering a claim."""
