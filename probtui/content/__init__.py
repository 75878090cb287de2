"""Everything that is said, in English and Korean side by side, and how numbers are written."""
