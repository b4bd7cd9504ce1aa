"""The page and the API from which an administrator downloads a backup."""
