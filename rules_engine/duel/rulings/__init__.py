"""The kinds of ruling, each declared once, and whether a draft may become a ruling."""
