"""A scene's figures as cells, and as SVG."""
