"""Problems: Maximum likelihood."""

import math
from random import Random

import numpy as np

from probtui.math.estimation.likelihood import (
    fit_gaussian,
    fit_laplace,
)
from probtui.math.moments.summaries import sample_variance
from probtui.math.numerics.arrays import floats
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric


def gaussian_variance(rng: Random) -> Numeric:
    mean, offsets = rng.randint(1, 5), [rng.randint(-3, 3) for _ in range(rng.choice([3, 4]))]
    offsets.append(-sum(offsets))
    points = [mean + offset for offset in offsets]
    variance = sample_variance(points)
    return Numeric(
        {"points": points, "mean": mean, "squares": [offset**2 for offset in offsets], "n": len(points)},
        variance,
        mistakes={"n_minus_1": sample_variance(points, ddof=1), "sd": math.sqrt(variance)},
        demo={"points": tuple(map(float, points))},
    )


def laplace_scale(rng: Random) -> Numeric:
    points = floats(rng.sample([*rng.sample(range(-2, 5), 4), rng.randint(7, 10)], 5))
    (median, b), (mean, sigma) = fit_laplace(points), fit_gaussian(points)
    return Numeric(
        {"points": points.tolist(), "median": median, "distances": np.abs(points - median).tolist()},
        b,
        mistakes={"from_mean": float(np.abs(points - mean).mean()), "sigma": sigma, "total": 5 * b},
        demo={"family": "laplace", "points": tuple(points.tolist())},
    )


def two_heads(rng: Random) -> Numeric:
    n = rng.choice([5, 8, 10, 20])
    heads = rng.randint(2, n - 1)
    return Numeric(
        {"n": n, "heads": heads, "theta": heads / n},
        (heads / n) ** 2,
        mistakes={"one_toss": heads / n, "used_up": heads * (heads - 1) / (n * (n - 1)), "fair": 0.25},
        demo={"family": "bernoulli", "heads": heads, "tails": n - heads},
    )


PROBLEMS = by_level(
    [
        gaussian_variance,
        laplace_scale,
        two_heads,
        spot_the_false_claim(
            true=["log_same", "invariant", "median_stays", "unseen"], false=["unbiased", "zero_slope", "unique"]
        ),
    ],
    [],
    [],
)
