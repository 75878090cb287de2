"""Mean, variance, skewness and kurtosis, each as the expectation of a function."""

import math

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.arrays import Array, floats
from probtui.math.distributions import Gamma
from probtui.math.moments import expectation

MOMENTS = ("mean", "variance", "skewness", "kurtosis")
GAUSSIAN_KURTOSIS = 3


def moment_function(moment: str, x: ArrayLike, mean: float, sd: float) -> Array:
    """The f(x) whose expectation is this moment."""
    x = floats(x)
    z = (x - mean) / sd
    return {"mean": x, "variance": (x - mean) ** 2, "skewness": z**3, "kurtosis": z**4}[moment]


def finite_moment(moment: str, values: ArrayLike, probabilities: ArrayLike) -> float:
    """One recipe for all four: weight f(x) by the probabilities and add."""
    mean = expectation(values, probabilities)
    sd = np.sqrt(expectation((floats(values) - mean) ** 2, probabilities))
    return expectation(moment_function(moment, values, mean, sd), probabilities)


def gamma_moments(shape: float) -> dict[str, float]:
    """The four integrals in closed form, for a gamma distribution with rate 1."""
    excess = 6 / shape
    return {
        "mean": shape,
        "variance": shape,
        "skewness": 2 / math.sqrt(shape),
        "kurtosis": GAUSSIAN_KURTOSIS + excess,
        "excess_kurtosis": excess,
    }


def gamma_moments_below_mean(shape: float) -> dict[str, float]:
    """The part of each integral that comes from x below the mean."""
    gamma = Gamma(shape)
    # central[m] is E[(X − μ)ᵐ; X < μ]. Since (x·p)′ = (μ − x)·p, integrating by parts gives each from the last two.
    central = [float(gamma.cdf(shape)), -shape * float(gamma.density(shape))]
    for order in (2, 3, 4):
        central.append((order - 1) * (central[-1] + shape * central[-2]))
    return {
        "mean": central[1] + shape * central[0],
        "variance": central[2],
        "skewness": central[3] / shape**1.5,
        "kurtosis": central[4] / shape**2,
    }
