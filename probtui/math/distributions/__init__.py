"""Distributions. The named families are grouped by their support."""
