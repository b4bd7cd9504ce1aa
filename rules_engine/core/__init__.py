"""What all the rules share: events, refusals, limits, text, dates and exact numbers."""
