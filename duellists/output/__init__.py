"""Lists as they are given out: as a spreadsheet, in a terminal, or a page at a time."""
