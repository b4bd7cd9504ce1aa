"""Championship tables: the rule, what each result is worth, and the ranking."""
