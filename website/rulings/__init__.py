"""The public register of rulings, and their API."""
