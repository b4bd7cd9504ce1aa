"""Sign-up, walk-ins, check-in and withdrawal."""
