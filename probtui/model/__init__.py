"""The vocabulary that lessons are written in: controls, scenes, challenges and problems."""
