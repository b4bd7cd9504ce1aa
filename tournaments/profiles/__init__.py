"""A duellist's profile: the whole career, for pages, the API and the `career` command."""
