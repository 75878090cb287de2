"""Problems: Monte Carlo."""

import math
from random import Random

from probtui.math.moments.summaries import sample_mean, standard_error
from probtui.model.expression import parse_formula
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric


def by_hand(rng: Random) -> Numeric:
    a = rng.randint(1, 2)
    b = a + rng.choice([3, 5, 6])
    points = sorted(rng.sample(range(a, b + 1), 4))
    heights = [x**2 for x in points]
    mean, exact = sample_mean(heights), (b**3 - a**3) / 3
    return Numeric(
        {"a": a, "b": b, "points": points, "heights": heights, "mean": mean, "width": b - a},
        (b - a) * mean,
        mistakes={"no_width": mean, "mean_first": (b - a) * sample_mean(points) ** 2, "exact": exact},
        demo={"f": parse_formula("x^2"), "a": a, "b": b, "n": 4},
    )


def samples_needed(rng: Random) -> Numeric:
    n, factor, target = rng.choice([50, 100, 200, 400]), rng.choice([3, 4, 5, 10]), rng.choice([0.01, 0.02, 0.005])
    return Numeric(
        {"n": n, "sd": round(target * factor, 6), "target": target, "factor": factor},
        n * factor**2,
        mistakes={"linear": n * factor, "root": n * math.sqrt(factor)},
        exact=True,
    )


def error_of_mean(rng: Random) -> Numeric:
    n, repeats, sd = rng.choice([400, 2500, 10_000]), rng.choice([4, 16, 25, 100]), rng.choice([0.02, 0.04, 0.06, 0.1])
    return Numeric(
        {"n": n, "repeats": repeats, "sd": sd},
        standard_error(sd, repeats),
        mistakes={"one_run": sd, "no_root": sd / repeats, "n_twice": standard_error(sd, n * repeats)},
    )


PROBLEMS = by_level(
    [
        by_hand,
        samples_needed,
        error_of_mean,
        spot_the_false_claim(
            true=["only_samples", "discrete", "dimension", "unbiased"], false=["halves", "any_function", "independent"]
        ),
    ],
    [],
    [],
)
