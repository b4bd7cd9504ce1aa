"""Server-sent events, by which live pages and programs hear of a change as it happens."""
