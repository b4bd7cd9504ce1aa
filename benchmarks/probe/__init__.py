"""The real settings and routes, with two more routes that only `benchmarks.pages` serves."""
