"""What waits for each person. Home, the API and the e-mail all show the same list."""
