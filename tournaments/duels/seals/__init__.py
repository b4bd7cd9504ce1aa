"""Rivals' designs are sealed from an official who competes, until they unseal them in public."""
