"""Speed, memory and fault drills. `python -m benchmarks` measures the whole service."""
