"""Problems: Law of large numbers."""

import math
from fractions import Fraction
from random import Random

from probtui.math.moments.summaries import expectation, variance_of_mean
from probtui.math.sampling.limit_theorems import chebyshev_bound
from probtui.model.generators import by_level, one_false
from probtui.model.problem import Numeric, Pick, Symbolic


def bound_the_miss(rng: Random) -> Numeric | None:
    sigma, n = rng.randint(2, 6), rng.choice([50, 100, 200, 250, 400, 500, 1000])
    epsilon = rng.choice([0.2, 0.4, 0.5, 0.8, 2])
    bound = float(chebyshev_bound(sigma**2, n, epsilon))
    if bound > 0.9 or sigma == epsilon:  # Equal ones could be swapped unnoticed
        return None
    return Numeric(
        {"sigma": sigma, "variance": sigma**2, "n": n, "epsilon": epsilon},
        bound,
        mistakes={"sd": bound / sigma, "unsquared": bound * epsilon, "inside": 1 - bound},
    )


def false_claim(rng: Random) -> Pick | None:
    root, streak, k = rng.choice([10, 20, 30, 40, 50]), rng.randint(4, 9), rng.randint(2, 5)
    n = root**2
    return one_false(
        rng,
        {"n": n, "streak": streak, "k": k},
        due=(0.5, 1 - 0.5 ** (streak + 1)),
        surplus=(streak, 0),
        gap=(root, 1 / root),
        variance=(variance_of_mean(0.25, n), 0.5 / root),
        bound=(1 / k**2, 1 / k),
    )


def tosses_needed(rng: Random) -> Numeric:
    p, epsilon = rng.choice([0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8]), rng.choice([0.05, 0.04, 0.02, 0.01])
    risk, spread = rng.choice([0.25, 0.2, 0.1, 0.05]), round(p * (1 - p), 2)
    # In fractions, since a float just above a whole number would be rounded up.
    scale = Fraction(str(spread)) / Fraction(str(epsilon)) ** 2
    least = scale / Fraction(str(risk))
    routes = {"unsquared": f"{spread}/({epsilon}n)", "one_toss": f"{float(scale)}"}
    return Numeric(
        {"p": p, "rest": 1 - p, "epsilon": epsilon, "risk": risk, "scale": float(scale), "least": float(least)},
        math.ceil(least),
        mistakes={
            "sd": math.ceil(least / spread**0.5),
            "unsquared": math.ceil(least * Fraction(str(epsilon))),
            "no_risk": math.ceil(scale),
        },
        exact=True,
        steps={
            "variance": Numeric({}, spread, {"sd": spread**0.5, "mean": p}, lesson="variance"),
            "bound": Symbolic({"variance": spread}, f"{float(scale):g}/n", routes, symbols={"n": range(100, 5000)}),
        },
    )


def after_a_streak(rng: Random) -> Numeric:
    first, more = rng.choice([10, 12, 16, 20, 25, 30]), rng.choice([20, 30, 40, 50, 60, 80, 100])
    heads, total = rng.choice([first - rng.randint(0, 3), rng.randint(2, 4)]), first + more
    count = heads + more / 2
    return Numeric(
        {"first": first, "heads": heads, "more": more, "total": total, "count": count},
        count / total,
        mistakes={"compensated": 0.5, "persisted": heads / first, "unweighted": (heads / first + 0.5) / 2},
        steps={"count": Numeric({}, count, {"compensated": total / 2, "new_only": more / 2})},
    )


def relative_error(rng: Random) -> Symbolic:
    c, symbols = rng.randint(2, 20), {"μ": (1.0, 25.0), "σ": (1.5, 6.0)}
    bias = f"(μ-{c})^2"
    return Symbolic(
        {"c": c},
        f"(σ^2+{bias})/(σ^2+μ^2)",
        {"no_spread": f"{bias}/μ^2", "centred": f"(σ^2+{bias})/σ^2"},
        symbols=symbols,
        steps={
            "below": Symbolic({}, "σ^2+μ^2", {"mean_squared": "μ^2", "variance": "σ^2"}, symbols=symbols),
            "above": Symbolic({}, f"σ^2+{bias}", {"no_spread": bias, "no_middle": f"σ^2+μ^2-{c**2}"}, symbols=symbols),
        },
    )


def storage_margin(rng: Random) -> Numeric:
    n, sigma, risk = rng.choice([100, 200, 400, 500, 900]), rng.randint(2, 9), rng.choice([0.01, 0.02, 0.04, 0.05, 0.1])
    mean, spread = sigma + rng.randint(2, 9), n * sigma**2
    answer = (spread / risk) ** 0.5
    routes = {"unsquared": f"{spread}/h", "average": f"{sigma**2}/({n}h^2)"}
    return Numeric(
        {"n": n, "mean": mean, "sigma": sigma, "total": n * mean, "risk": risk, "variance": spread},
        answer,
        mistakes={"average": answer / n, "unrooted": spread / risk, "copies": answer * n**0.5},
        steps={
            "variance": Numeric({}, spread, {"average": sigma**2 / n, "copies": n * spread}, lesson="variance"),
            "bound": Symbolic({}, f"{spread}/h^2", routes, symbols={"h": (100.0, 900.0)}),
        },
    )


def long_run_growth(rng: Random) -> Numeric | None:
    up, down = rng.choice([1.4, 1.5, 1.6, 1.8, 2]), rng.choice([0.3, 0.4, 0.5, 0.6, 0.7])
    p = rng.choice([0.3, 0.4, 0.6, 0.7])
    mean, mean_log = expectation([up, down], [p, 1 - p]), expectation([math.log(up), math.log(down)], [p, 1 - p])
    if abs(mean_log) < 0.02:
        return None
    routes = {"log_of_mean": math.log(mean), "unweighted": math.log(up * down) / 2}
    return Numeric(
        {"up": up, "down": down, "p": p, "rest": 1 - p, "mean": mean, "mean_log": mean_log},
        math.exp(mean_log),
        mistakes={"mean": mean, "log": mean_log, "unweighted": (up * down) ** 0.5},
        steps={"log": Numeric({}, mean_log, routes)},
    )


PROBLEMS = by_level(
    [bound_the_miss, false_claim], [tosses_needed, after_a_streak], [relative_error, storage_margin, long_run_growth]
)
