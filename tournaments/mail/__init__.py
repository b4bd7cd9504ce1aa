"""E-mail that tells people what needs them. Its tables are ordinary ones, outside the log."""
