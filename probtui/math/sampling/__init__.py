"""Random draws, and what many of them show."""
