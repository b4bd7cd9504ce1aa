"""From a stream's history to its rows."""
