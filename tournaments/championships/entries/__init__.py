"""Who is in a championship: sign-up, walk-ins, check-in and withdrawal."""
