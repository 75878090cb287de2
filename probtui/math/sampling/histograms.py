"""Histograms, also of values that fall on an evenly spaced lattice, as means of whole numbers do."""

import math

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.numerics.arrays import Array, floats


def lattice_step(points: ArrayLike) -> float:
    """The largest step that all gaps between the points are multiples of; 0 if six decimals show none."""
    gaps = np.diff(np.unique(floats(points))) * 1e6
    whole = np.round(gaps)
    if not np.allclose(gaps, whole, rtol=0, atol=1e-3):
        return 0.0
    return math.gcd(*map(int, whole)) / 1e6


def bin_edges(low: float, high: float, width: float, origin: float = 0.0, step: float = 0.0) -> Array:
    """Equal bins of about `width` that cover low to high, with an edge at `origin`.

    Given a `step`, the values lie at origin + k × step, and every bin holds equally many of those places. Otherwise
    some bins would catch two and some three, and the histogram would show a comb that is not in the distribution.
    """
    if step:
        width, origin = step * max(round(width / step), 1), origin - step / 2
    first, last = math.floor((low - origin) / width), math.ceil((high - origin) / width)
    return origin + width * np.arange(first, last + 1)


def centres(edges: Array) -> Array:
    return (edges[:-1] + edges[1:]) / 2


def histogram_density(sample: ArrayLike, edges: ArrayLike) -> Array:
    """Bar heights whose areas are shares of the whole sample, even if some of it misses the bins."""
    sample, edges = floats(sample), floats(edges)
    counts, _ = np.histogram(sample, edges)
    return counts / (sample.size * np.diff(edges))
