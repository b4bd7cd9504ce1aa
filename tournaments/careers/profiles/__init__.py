"""A duellist's whole career, for pages, the API and the `career` command."""
