"""One function for each kind of need. `registry.py`, a folder up, lists them."""
