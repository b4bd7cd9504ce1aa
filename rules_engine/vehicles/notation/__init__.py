"""The one-paragraph notation for designs: reading it as people write it, and printing it."""
