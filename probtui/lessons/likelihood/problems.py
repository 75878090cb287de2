"""Problems: Likelihood."""

import math
from random import Random

import numpy as np

from probtui.math.estimation.likelihood import (
    bernoulli_log_likelihood,
    gaussian_log_likelihood,
)
from probtui.math.information.underflow import exp
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric, Pick


def coin_sequence(rng: Random) -> Numeric:
    theta, heads, tails = rng.choice([0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9]), rng.randint(1, 3), rng.randint(1, 2)
    tosses, other = rng.sample("H" * heads + "T" * tails, heads + tails), round(1 - theta, 1)
    answer = exp(float(bernoulli_log_likelihood(heads, tails, theta)))
    factors = [theta if toss == "H" else other for toss in tosses]
    return Numeric(
        {"theta": theta, "other": other, "tosses": tosses, "factors": factors},
        answer,
        mistakes={"added": sum(factors), "any_order": math.comb(len(tosses), heads) * answer, "heads": theta**heads},
    )


def compare_means(rng: Random) -> Numeric:
    points, sigma = sorted(rng.sample(range(-3, 4), 3)), rng.choice([1, 2])
    first, second = rng.sample(range(-2, 3), 2)
    gap = -float(np.diff(gaussian_log_likelihood(points, [first, second], sigma))[0])
    squares = {
        name: [(x - mu) ** 2 for x in points] for name, mu in (("first_squares", first), ("second_squares", second))
    }
    return Numeric(
        {"points": points, "sigma": sigma, "first": first, "second": second, **squares},
        gap,
        mistakes={"sign": -gap, "no_half": 2 * gap},
        demo={"points": tuple(map(float, points)), "sigma": sigma, "mu": first},
    )


def predict_copies(rng: Random) -> Pick:
    points = tuple(map(float, sorted(rng.sample(range(-3, 4), 3))))
    return Pick({"points": points}, "narrower", ["narrower", "same", "wider", "moves"], demo={"points": points})


PROBLEMS = by_level(
    [
        coin_sequence,
        compare_means,
        predict_copies,
        spot_the_false_claim(
            true=["data_fixed", "above_one", "ratios", "product"], false=["area_one", "probability_of_mu"]
        ),
    ],
    [],
    [],
)
