"""The append-only log, the one write path, and whatever is worked out from them."""
