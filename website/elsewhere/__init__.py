"""The pages and API for results that other clubs have recorded for one's duellists."""
