"""Running championships, and what is built from them: circuits and archives."""
