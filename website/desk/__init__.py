"""The referee's desk, in the admin site. Its forms call operations, and save no row."""
