"""A closed championship as one public file, and the check of it."""
