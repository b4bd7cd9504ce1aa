"""Unsealing rivals' designs, and the list of who has done so."""
