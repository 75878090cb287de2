"""Problems: The Laplace."""

import math
from random import Random

from probtui.math.distributions import Laplace
from probtui.math.distributions.heavy_tails import both_tails
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric, Pick


def far_error(rng: Random) -> Numeric:
    b, steps = rng.choice([0.5, 2, 4]), rng.choice([0.5, 1, 2, 3])
    x, laplace = b * steps, Laplace(0, b)
    answer = both_tails(laplace, x)
    return Numeric(
        {"b": b, "x": x},
        answer,
        mistakes={"one_tail": answer / 2, "inside": 1 - answer, "density": float(laplace.density(x))},
        demo={"b": b, "x": x},
    )


def match_variance(rng: Random) -> Numeric:
    b = rng.choice([0.5, 1.5, 2, 3, 4, 5])
    variance = Laplace(0, b).variance
    return Numeric(
        {"variance": variance},
        b,
        mistakes={"sigma": math.sqrt(variance), "no_root": variance / 2, "halved_sigma": math.sqrt(variance) / 2},
        demo={"b": b},
    )


def predict_pull(rng: Random) -> Pick:
    near, factor = rng.choice([1, 1.5, 2]), rng.choice([2, 3])
    numbers = {"near": near, "far": near * factor, "factor": factor, "squared": factor**2}
    return Pick(numbers, "gaussian_grows", ["gaussian_grows", "both_grow", "squares", "neither"], demo={"x": near})


PROBLEMS = by_level(
    [
        far_error,
        match_variance,
        predict_pull,
        spot_the_false_claim(
            true=["absolute_error", "straight", "taller", "median"], false=["b_is_sigma", "more_variance"]
        ),
    ],
    [],
    [],
)
