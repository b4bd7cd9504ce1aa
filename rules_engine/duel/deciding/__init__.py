"""Every check on a duel. Each module turns a command into events, or refuses it."""
