"""Problems: Central limit theorem."""

import math
from random import Random

from probtui.math.sampling.limit_theorems import standardised
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric, Pick


def z_of_a_mean(rng: Random) -> Numeric:
    mu, n, error = rng.choice([40, 100, 250]), rng.choice([16, 25, 36, 100]), rng.choice([1, 2, 4])
    sigma, mean = error * math.isqrt(n), mu + rng.choice([-2.5, -2, -1.5, 0.5, 1.5, 2, 3]) * error
    return Numeric(
        {"mu": mu, "sigma": sigma, "n": n, "mean": mean, "error": error},
        float(standardised(mean, mu, sigma, n)),
        mistakes={"one_draw": (mean - mu) / sigma, "no_root": (mean - mu) / (sigma / n)},
    )


def needed_n(rng: Random) -> Numeric:
    target, ratio = rng.choice([0.2, 0.5, 2, 3]), rng.choice([4, 5, 6, 10, 20, 30])
    sigma = round(target * ratio, 1)
    return Numeric(
        {"sigma": sigma, "target": target, "ratio": ratio},
        ratio**2,
        mistakes={"no_square": ratio, "variance": sigma**2 / target},
        exact=True,
    )


def predict_repeats(rng: Random) -> Pick:
    repeats = rng.choice([50, 100, 200])
    options = ["same_shape", "bell", "narrower", "spike"]
    demo = {"n": 1, "source": "exponential", "repeats": repeats}
    return Pick({"repeats": repeats, "more": 25 * repeats}, "same_shape", options, demo=demo)


PROBLEMS = by_level(
    [
        z_of_a_mean,
        needed_n,
        predict_repeats,
        spot_the_false_claim(
            true=["exact_error", "discrete", "skew_is_slow", "cauchy"], false=["data_turn_normal", "thirty"]
        ),
    ],
    [],
    [],
)
