"""Events, counting and joint tables."""
