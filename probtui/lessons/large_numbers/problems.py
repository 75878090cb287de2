"""Problems: Law of large numbers."""

from random import Random

from probtui.math.sampling.limit_theorems import (
    chebyshev_bound,
)
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric


def bound_the_miss(rng: Random) -> Numeric:
    sigma, n, epsilon = rng.choice([2, 3, 4, 5]), rng.choice([200, 400, 500, 1000]), rng.choice([0.4, 0.5, 2])
    bound = float(chebyshev_bound(sigma**2, n, epsilon))
    return Numeric(
        {"sigma": sigma, "variance": sigma**2, "n": n, "epsilon": epsilon},
        bound,
        mistakes={"sd": bound / sigma, "unsquared": bound * epsilon, "inside": 1 - bound},
    )


def tosses_needed(rng: Random) -> Numeric:
    epsilon, risk = rng.choice([0.1, 0.05, 0.02, 0.01]), rng.choice([0.25, 0.2, 0.1, 0.05])
    n = round(0.25 / (risk * epsilon**2))
    return Numeric(
        {"epsilon": epsilon, "risk": risk},
        n,
        mistakes={"sd": 2 * n, "unsquared": n * epsilon, "no_risk": n * risk},
        exact=True,
        demo={"n": n, "epsilon": epsilon},
    )


def after_a_streak(rng: Random) -> Numeric:
    first, more = rng.choice([10, 20]), rng.choice([30, 40, 80, 180])
    heads = first - rng.randint(0, 3)
    return Numeric(
        {"first": first, "heads": heads, "more": more, "total": first + more},
        (heads + more / 2) / (first + more),
        mistakes={"compensated": 0.5, "persisted": heads / first, "unweighted": (heads / first + 0.5) / 2},
    )


PROBLEMS = by_level(
    [
        bound_the_miss,
        tosses_needed,
        after_a_streak,
        spot_the_false_claim(
            true=["loose", "strong_implies_weak", "count_drifts", "quarter"], false=["due", "any_source", "monotone"]
        ),
    ],
    [],
    [],
)
