"""The rules, as plain Python: no Django, no clock, no I/O."""
