"""The Handbook beyond its listing: leaders, records, comparisons and annuals."""
