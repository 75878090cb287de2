"""Everything that is said, in a folder for each language, and how numbers are written."""
