"""KL in two parts, as its terms are positive or negative."""

import numpy as np

from probtui.math.information.entropy import kl_divergence, surprise
from probtui.math.numerics.arrays import Array


def excess_surprise(p: Array, q: Array) -> Array:
    """Each outcome's term p log(p/q). One that never happens adds 0."""
    terms, happens = np.zeros_like(p), p > 0
    if kl_divergence(p, q) > 0:  # Otherwise any difference is rounding dust
        terms[happens] = p[happens] * (surprise(q)[happens] - surprise(p)[happens])
    return terms


def extra_and_savings(p: Array, q: Array) -> tuple[float, float]:
    """What q costs where it is too small, and saves where it is too large. KL is their difference."""
    terms = excess_surprise(p, q)
    return float(terms[terms > 0].sum()), float(np.abs(terms[terms < 0]).sum())
