"""The calculators' pages and API routes."""
