"""Textual widgets. They are told what to show, and post messages about what the learner did."""
