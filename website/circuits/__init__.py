"""Circuits' pages, downloads and API routes."""
