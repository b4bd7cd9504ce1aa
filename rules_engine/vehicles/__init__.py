"""Vehicles: their parts, their designs, and the figures that they fight with."""
