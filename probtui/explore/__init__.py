"""The named families of distributions, and the explorer's demo of each."""
