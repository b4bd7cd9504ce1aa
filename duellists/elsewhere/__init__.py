"""Results that another club recorded: telling the duellist's keepers, and disowning one."""
