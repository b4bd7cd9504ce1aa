"""Our own results downloads: edited and brought home, or moved to another championship."""
