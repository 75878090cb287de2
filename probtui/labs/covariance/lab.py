"""The covariance matrix of a table of data."""

import numpy as np

from probtui.math.moments import columns
from probtui.math.moments.summaries import centred, sample_covariance
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.model.lab import Lab, arrays


def covariance_matrix(data: Array) -> Array:
    return columns.covariance_matrix(data)


def n_minus_1(data: Array) -> Array:
    return np.cov(data, rowvar=False)


def rows_as_variables(data: Array) -> Array:
    return np.cov(data)


def total(data: Array) -> Array:
    deviations = data - data.mean(axis=0)
    return deviations.T @ deviations


def uncentred(data: Array) -> Array:
    return data.T @ data / len(data)


def one_mean(data: Array) -> Array:
    deviations = data - data.mean()
    return deviations.T @ deviations / len(data)


def shortcut(data: Array) -> Array:
    means = data.mean(axis=0)
    return data.T @ data / len(data) - np.outer(means, means)


LAB = Lab(
    "covariance",
    covariance_matrix,
    {
        "plain": [arrays([[0, 7], [0, 3], [2, 1], [2, 1]]), (generator(0).normal(3, 2, (9, 2)),)],
        "more_variables": [(generator(1).normal(size=(3, 3)),), (generator(2).normal(size=(2, 4)),)],
        "constant": [arrays([[1, 0.1], [2, 0.1], [6, 0.1]])],
        "far_from_zero": [(1e9 + np.array([[4.0, 1], [7, 3], [13, 8], [16, 12]]),)],
    },
    (n_minus_1, rows_as_variables, total, uncentred, one_mean, shortcut),
    source=(columns.covariance_matrix, sample_covariance, centred),
    axes=("i", "j"),
)
