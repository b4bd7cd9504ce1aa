"""Fault drills, on processes that they start themselves. See docs/performance/drills.md."""
