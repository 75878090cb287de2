"""The variance of a list of numbers."""

import numpy as np

from probtui.math.moments.summaries import centred, sample_variance
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.model.lab import Lab, Sweep, arrays


def variance(xs: Array) -> float:
    return sample_variance(xs)


def n_minus_1(xs: Array) -> float:
    return ((xs - xs.mean()) ** 2).sum() / (len(xs) - 1)


def root(xs: Array) -> float:
    return xs.std()


def total(xs: Array) -> float:
    return ((xs - xs.mean()) ** 2).sum()


def uncentred(xs: Array) -> float:
    return (xs**2).mean()


def shortcut(xs: Array) -> float:
    return (xs**2).mean() - xs.mean() ** 2


LAB = Lab(
    "variance",
    variance,
    {
        "plain": [arrays([1, 5]), arrays([2, 4, 4, 10]), (generator(0).normal(3, 2, 9),)],
        "no_spread": [arrays([7]), arrays([0.1, 0.1, 0.1])],
        "far_from_zero": [(1e9 + np.array([4.0, 7, 13, 16]),)],
    },
    (n_minus_1, root, total, uncentred, shortcut),
    source=(sample_variance, centred),
    sweep=Sweep(np.linspace(0, 4, 17).tolist(), lambda x: arrays([5 - x, 5, 5 + x])),
)
