"""Summaries of result lines: the Handbook's figures, leaders and ratings."""
