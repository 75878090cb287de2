"""Sums and losses of whole batches, straight from their logits. Classes lie along the last axis."""

import numpy as np

from probtui.math.distributions.base import quietly
from probtui.math.information.softmax import softmax_loss
from probtui.math.numerics.arrays import Array


@quietly
def log_normaliser(logits: Array) -> Array:
    """log Σ exp(z). Taking out the largest keeps exp within range."""
    top = logits.max(axis=-1)
    shift = np.where(np.isfinite(top), top, 0)  # −∞ less −∞ would be nan
    return shift + np.log(np.exp(logits - shift[..., None]).sum(axis=-1))


def mean_softmax_loss(logits: Array, labels: Array) -> float:
    """The cross-entropy of a batch that has one example to a row."""
    losses = [softmax_loss(row, label) for row, label in zip(logits, labels, strict=True)]
    return float(np.mean(losses))
