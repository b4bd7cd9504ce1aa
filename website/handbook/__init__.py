"""The Handbook: its listing, leaders, records, comparisons and annuals."""
