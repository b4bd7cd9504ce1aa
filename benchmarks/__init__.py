"""Speed and memory, measured by hand: see docs/benchmarks.md."""
