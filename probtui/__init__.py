"""A terminal tutor of probability for machine learning."""

__version__ = "0.3.0"
