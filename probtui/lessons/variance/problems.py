"""Problems: Variance."""

from random import Random

import numpy as np

from probtui.math.moments.summaries import (
    expectation,
    standard_error,
    variance,
    variance_of_mean,
)
from probtui.model.problem import Numeric, ProblemType, spot_the_false_claim


def from_table(rng: Random) -> Numeric:
    x = sorted(rng.sample(range(7), 3))
    p = rng.choice([[0.25, 0.5, 0.25], [0.5, 0.25, 0.25], [0.2, 0.4, 0.4], [0.2, 0.6, 0.2], [0.5, 0.3, 0.2]])
    mean, square, answer = expectation(x, p), expectation(np.square(x), p), variance(x, p)
    return Numeric(
        {"x": x, "p": p, "mean": mean, "square": square},
        answer,
        mistakes={"uncentred": square, "sd": answer**0.5, "unsquared_mean": square - mean},
    )


def rescaled(rng: Random) -> Numeric:
    spread, a, b = rng.choice([2, 3, 4, 5, 9]), rng.choice([-4, -3, -2, 2, 3, 5]), rng.randint(1, 9)
    return Numeric(
        {"variance": spread, "a": a, "b": b},
        a**2 * spread,
        mistakes={"unsquared": a * spread, "shifted": a**2 * spread + b, "like_a_mean": a * spread + b},
    )


def batch_noise(rng: Random) -> Numeric:
    sigma, n = rng.choice([1.5, 2, 3, 6, 12]), rng.choice([4, 16, 25, 36, 64, 100])
    of_mean = variance_of_mean(sigma**2, n)
    return Numeric(
        {"sigma": sigma, "n": n},
        standard_error(sigma, n),
        mistakes={"by_n": sigma / n, "variance": of_mean, "sum": sigma * n**0.5},
        demo={"sigma1": sigma, "n": n},
    )


PROBLEMS: dict[str, ProblemType] = {
    "from_table": from_table,
    "rescaled": rescaled,
    "batch_noise": batch_noise,
    "false_claim": spot_the_false_claim(
        true=["shift", "deviations_cancel", "units", "copies"], false=["difference", "quarter_noise"]
    ),
}
