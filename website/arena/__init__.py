"""Duels at full depth: the referee's console, the view from the stands, and the audit."""
