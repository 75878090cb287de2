"""Surprise, entropy and divergence of finite distributions, in nats."""

import math
from collections.abc import Sequence

import numpy as np

from probtui.math.numerics.arrays import Array, normalised


def on_same_outcomes(first: Sequence[float], second: Sequence[float]) -> tuple[Array, Array]:
    """Two lists of weights as distributions; an outcome that a list leaves out has weight 0."""
    size = max(len(first), len(second))
    p, q = (normalised([*weights, *[0] * (size - len(weights))]) for weights in (first, second))
    return p, q


def surprise(p: Array) -> Array:
    """−log p for each outcome: 0 if it is certain, infinite if it is impossible."""
    with np.errstate(divide="ignore"):
        nats = -np.log(p)
    # A probability near 1 has lost digits that the others still hold.
    top = p.argmax()
    nats[top] = np.log1p(np.delete(p, top).sum() / p[top])
    return nats


def cross_entropy(p: Array, q: Array) -> float:
    """The mean surprise of believing q when outcomes come from p."""
    happens = p > 0
    return float(np.sum(p[happens] * surprise(q)[happens]))


def entropy(p: Array) -> float:
    """The mean surprise of believing the truth."""
    return cross_entropy(p, p)


def kl_divergence(p: Array, q: Array) -> float:
    """Σ p log(p/q): the extra surprise of believing q."""
    happens = p > 0
    if np.any(q[happens] == 0):
        return math.inf
    if np.allclose(p, q, rtol=1e-14, atol=0):
        return 0.0
    log_ratio = np.log(p[happens] / q[happens])
    # These are q − p, which sums to 0. Adding them cancels rounding errors when q is close to p.
    gaps = p[happens] * np.expm1(-log_ratio)
    return float(np.sum(p[happens] * log_ratio + gaps) + q[~happens].sum())


def in_bits(nats: float) -> float:
    return nats / math.log(2)
