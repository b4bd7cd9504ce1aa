"""Which address leads to which page or API route."""
