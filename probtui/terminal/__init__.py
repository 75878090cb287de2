"""What it takes to behave well in real terminals and over SSH."""
