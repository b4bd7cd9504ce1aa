"""Duels at full depth: their operations, and who may see inside a vehicle."""
