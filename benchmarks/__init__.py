"""Measures the real program in a pseudo-terminal. Run `make bench`; docs/performance.md has the method."""
