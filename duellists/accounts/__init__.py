"""Logins and API tokens. These are ordinary tables: the log holds only an opaque id."""
