"""The real settings and routes, with one more route that only `benchmarks.pages` serves."""
