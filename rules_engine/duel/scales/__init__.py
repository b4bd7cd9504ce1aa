"""Scales: data that says what each play is worth."""
