"""Uploading a spreadsheet, answering its questions, and confirming it."""
