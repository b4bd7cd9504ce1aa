"""Contracts between sponsors and duellists, and the options that winners get."""
