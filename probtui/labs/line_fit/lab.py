"""The least-squares line."""

import numpy as np

from probtui.math.estimation.line_fit import least_squares
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.model.lab import Lab, arrays


def line_fit(x: Array, y: Array) -> tuple[float, float]:
    return least_squares(x, y)


def uncentred(x: Array, y: Array) -> tuple[float, float]:
    w = (x * y).sum() / (x * x).sum()
    return w, y.mean() - w * x.mean()


def mixed_divisors(x: Array, y: Array) -> tuple[float, float]:
    w = np.cov(x, y)[0, 1] / np.var(x)
    return w, y.mean() - w * x.mean()


def spread_of_y(x: Array, y: Array) -> tuple[float, float]:
    w = ((x - x.mean()) * (y - y.mean())).mean() / y.var()
    return w, y.mean() - w * x.mean()


def correlation(x: Array, y: Array) -> tuple[float, float]:
    w = np.corrcoef(x, y)[0, 1]
    return w, y.mean() - w * x.mean()


def mean_as_intercept(x: Array, y: Array) -> tuple[float, float]:
    return np.cov(x, y, ddof=0)[0, 1] / x.var(), y.mean()


def swapped(x: Array, y: Array) -> tuple[float, float]:
    w = np.cov(x, y, ddof=0)[0, 1] / x.var()
    return y.mean() - w * x.mean(), w


LAB = Lab(
    "line-fit",
    line_fit,
    {
        "plain": [arrays([0, 1, 2], [1, 4, 5]), tuple(generator(0).normal(3, 2, (2, 8)))],
        "level": [arrays([1, 2, 4], [3, 3, 3])],
        "repeated_x": [arrays([3, 1, 1, 3], [0, 4, 6, 2])],
        # Much further from 0, right code that calls np.linalg would lose more digits than a check allows.
        "years": [arrays([2019, 2021, 2022, 2026], [3, 8, 7, 15])],
    },
    (uncentred, mixed_divisors, spread_of_y, correlation, mean_as_intercept, swapped),
    source=(least_squares,),
    parts=("w", "b"),
)
