"""Championship tables: working them out from results, and reading them."""
