"""Problems: The bootstrap."""

import math
from random import Random

from probtui.math.moments.summaries import sample_variance
from probtui.math.uncertainty.bootstrap import chance_left_out
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric, Pick


def left_out(rng: Random) -> Numeric:
    n = rng.choice([3, 4, 5, 6, 8, 10])
    chance = chance_left_out(n)
    return Numeric(
        {"n": n},
        chance,
        mistakes={"one_pick": 1 - 1 / n, "included": 1 - chance, "no_replacement": 0},
        demo={"points": tuple(map(float, range(1, n + 1)))},
    )


def bootstrap_error(rng: Random) -> Numeric:
    centre, scale = rng.randint(15, 40), rng.choice([1, 2, 3])
    gaps = rng.choice([(-2, -2, 0, 2, 2), (-3, -1, -1, 0, 5), (-3, -1, 1, 1, 2), (-4, -1, -1, 3, 3)])
    medians = [centre + scale * gap for gap in rng.sample(gaps, len(gaps))]
    variance = sample_variance(medians, ddof=1)
    error = math.sqrt(variance)
    return Numeric(
        {"medians": medians, "centre": centre, "squares": [(median - centre) ** 2 for median in medians]},
        error,
        mistakes={"root_again": error / math.sqrt(5), "variance": variance, "five": sample_variance(medians) ** 0.5},
        demo={"statistic": "median", "repeats": 5},
    )


def possible_resample(rng: Random) -> Pick:
    a, b, c, d, new = rng.sample(range(1, 10), 5)
    options = {"repeats": [a, a, c, d], "short": [a, b, d], "long": [a, b, b, c, d], "new_value": [a, b, c, new]}
    sample = sorted([a, b, c, d])
    numbers = {"sample": sample, "new": new} | {name: sorted(entries) for name, entries in options.items()}
    return Pick(numbers, "repeats", list(options), demo={"points": tuple(map(float, sample))})


PROBLEMS = by_level(
    [
        left_out,
        bootstrap_error,
        possible_resample,
        spot_the_false_claim(
            true=["no_formula", "approximate", "lopsided", "dependent"], false=["more_resamples", "cures_bias"]
        ),
    ],
    [],
    [],
)
