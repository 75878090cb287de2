"""Problems: Expectation."""

from random import Random

import numpy as np

from probtui.lessons.random_shares import split_total
from probtui.math.moments.summaries import expectation
from probtui.math.numerics.arrays import Array
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric, Pick


def spinner(rng: Random, sides: int) -> tuple[tuple[float, ...], Array]:
    """Weights that total 10, and their probabilities."""
    weights = np.array(split_total(rng, 10, sides))
    return tuple(map(float, weights)), weights / 10


def loaded_die(rng: Random) -> Numeric:
    weights, p = spinner(rng, 4)
    faces = np.arange(1, 5)
    answer = expectation(faces, p)
    return Numeric(
        {"p": p.tolist(), "terms": (faces * p).tolist()},
        answer,
        mistakes={"unweighted": float(faces.mean()), "divided": answer / 4},
        demo={"weights": weights},
    )


def mean_square(rng: Random) -> Numeric:
    weights, p = spinner(rng, 3)
    faces = np.arange(1, 4)
    return Numeric(
        {"p": p.tolist(), "terms": (faces**2 * p).tolist()},
        expectation(faces**2, p),
        mistakes={"squared_mean": expectation(faces, p) ** 2, "squared_p": expectation(faces**2, p**2)},
        demo={"weights": weights, "f": "square"},
    )


def linearity(rng: Random) -> Pick:
    mean_x, mean_y = rng.sample(range(2, 9), 2)
    a, b = rng.randint(2, 5), rng.randint(2, 9)
    numbers = {"mean_x": mean_x, "mean_y": mean_y, "a": a, "b": b, "result": a * mean_x - mean_y + b}
    return Pick(numbers, "linear", ["linear", "product", "square", "ratio"])


PROBLEMS = by_level(
    [
        loaded_die,
        mean_square,
        linearity,
        spot_the_false_claim(
            true=["impossible_value", "dependent_sum", "indicator", "random_mean"],
            false=["most_likely", "only_independent", "every_roll"],
        ),
    ],
    [],
    [],
)
