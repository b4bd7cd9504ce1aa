"""What leaderboards and the record book are read from."""
