"""Championship tables, current and after any round."""
