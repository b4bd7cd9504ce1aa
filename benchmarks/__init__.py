"""Speed and memory. docs/benchmarks.md says how to run these, and what they gave."""
