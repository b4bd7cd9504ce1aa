"""Disqualifications and overturns."""
