"""The rules as questions in JSON, for the `calc` command, the API and the pages."""
