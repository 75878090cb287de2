"""Entropy, softmax and the losses that are built on them."""
