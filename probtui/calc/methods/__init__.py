"""The ways to answer a question, from the surest to the most general."""
