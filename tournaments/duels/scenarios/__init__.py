"""The arenas that a club has described, and their briefings."""
