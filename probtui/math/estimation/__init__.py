"""Learning parameters from data."""
