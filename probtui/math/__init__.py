"""The numbers. Nothing here knows a screen or a language."""
