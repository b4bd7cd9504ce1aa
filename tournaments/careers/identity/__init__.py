"""Who a profile is: merging two, undoing that, and hiding a name."""
