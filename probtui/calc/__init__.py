"""The calculator: questions about one distribution."""
