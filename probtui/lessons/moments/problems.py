"""Problems: Moments."""

from random import Random

import numpy as np

from probtui.math.moments.summaries import (
    GAUSSIAN_KURTOSIS,
    MOMENTS,
    expectation,
    finite_moment,
    gamma_moments,
)
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric, Pick


def lopsided_prize(rng: Random) -> Numeric:
    (chance, unit), start = rng.choice([(0.1, 10), (0.2, 5), (0.8, 5), (0.9, 10)]), rng.randint(0, 5)
    x, p = [start, start + unit * rng.choice([1, 2])], [1 - chance, chance]
    mean, variance, answer = (finite_moment(name, x, p) for name in MOMENTS[:3])
    sd = variance**0.5
    third = answer * sd**3
    return Numeric(
        {"low": x[0], "high": x[1], "p_low": p[0], "p_high": p[1], "mean": mean, "sd": sd, "third": third},
        answer,
        mistakes={"unscaled": third, "variance": third / variance, "sign": -answer},
    )


def rare_jumps(rng: Random) -> Numeric:
    jump, chance = rng.randint(2, 5), rng.choice([0.02, 0.05, 0.1, 0.125, 0.2, 0.25, 0.4])
    x, p = np.array([-jump, 0, jump]), [chance, 1 - 2 * chance, chance]
    kurtosis, fourth = finite_moment("kurtosis", x, p), expectation(x**4, p)
    variance = finite_moment("variance", x, p)
    return Numeric(
        {"jump": jump, "chance": chance, "variance": variance, "fourth": fourth, "kurtosis": kurtosis},
        kurtosis - GAUSSIAN_KURTOSIS,
        mistakes={
            "not_excess": kurtosis,
            "unscaled": fourth - GAUSSIAN_KURTOSIS,
            "variance": fourth / variance - GAUSSIAN_KURTOSIS,
        },
    )


def predict_rescaling(rng: Random) -> Pick:
    shape, factor = rng.choice([1, 4, 16]), rng.choice([2, 3, 10])
    skewness = gamma_moments(shape)["skewness"]
    numbers = {"skewness": skewness, "factor": factor, "scaled": factor * skewness, "cubed": factor**3 * skewness}
    return Pick(numbers, "flipped", ["flipped", "same", "scaled", "cubed"], demo={"shape": shape})


PROBLEMS = by_level(
    [
        lopsided_prize,
        rare_jumps,
        predict_rescaling,
        spot_the_false_claim(
            true=["one_recipe", "no_units", "negative_excess", "outlier"], false=["two_moments", "peak", "always_exist"]
        ),
    ],
    [],
    [],
)
