"""Textual screens. None opens another: each posts a message from `messages`, and the app goes there."""
