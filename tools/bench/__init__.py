"""Benchmarks, one script each: `python -m tools.bench.NAME`."""
