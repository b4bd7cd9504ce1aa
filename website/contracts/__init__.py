"""Contracts, and the options that winners get."""
