"""Picking and building rulesets, their house-rules pages, and how the dice fell."""
