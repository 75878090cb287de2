"""Probabilities from a joint density."""

import numpy as np

from probtui.math.tables.smooth import Hill

SIDE = 200


def volume_over(hill: Hill, x: tuple[float, float], y: tuple[float, float]) -> float:
    """The probability of a box: its area times the hill's average height, taken at the middles of small cells."""
    middles = (np.arange(SIDE) + 0.5) / SIDE
    width, depth = x[1] - x[0], y[1] - y[0]
    heights = hill.density(x[0] + width * middles, y[0] + depth * middles[:, np.newaxis])
    return float(width * depth * heights.mean())
