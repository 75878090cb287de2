"""Grading, review and saved progress."""
