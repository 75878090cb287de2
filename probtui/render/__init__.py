"""Scenes and text to cells, plain text or JSON."""
