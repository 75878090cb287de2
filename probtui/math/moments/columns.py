"""Moments of a table of data, with an example in each row and a variable in each column."""

import numpy as np

from probtui.math.moments.summaries import sample_covariance
from probtui.math.numerics.arrays import Array


def covariance_matrix(data: Array) -> Array:
    """The covariance of every pair of columns, dividing by n."""
    return np.array([[sample_covariance(x, y) for y in data.T] for x in data.T])
