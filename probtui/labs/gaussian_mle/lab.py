"""The Gaussian of greatest likelihood."""

import numpy as np

from probtui.math.estimation.likelihood import fit_gaussian
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.model.lab import Lab, arrays


def gaussian_mle(xs: Array) -> tuple[float, float]:
    return fit_gaussian(xs)


def n_minus_1(xs: Array) -> tuple[float, float]:
    return xs.mean(), np.sqrt(((xs - xs.mean()) ** 2).sum() / (len(xs) - 1))


def variance(xs: Array) -> tuple[float, float]:
    return xs.mean(), xs.var()


def total(xs: Array) -> tuple[float, float]:
    return xs.mean(), np.sqrt(((xs - xs.mean()) ** 2).sum())


def absolute(xs: Array) -> tuple[float, float]:
    return xs.mean(), np.abs(xs - xs.mean()).mean()


def shortcut(xs: Array) -> tuple[float, float]:
    return xs.mean(), np.sqrt((xs**2).mean() - xs.mean() ** 2)


LAB = Lab(
    "gaussian-mle",
    gaussian_mle,
    {
        "plain": [arrays([2, 4, 4, 10]), (generator(0).normal(3, 2, 9),)],
        "no_spread": [arrays([7]), arrays([-3, -3, -3])],
        "far_from_zero": [(1e9 + np.array([4.0, 7, 13, 16]),)],
    },
    (n_minus_1, variance, total, absolute, shortcut),
    source=(fit_gaussian,),
    parts=("mu", "sigma"),
)
