"""Rulesets, and the named rules that they choose between."""
