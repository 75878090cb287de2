"""Problems: Monte Carlo."""

import math
from fractions import Fraction
from random import Random

from probtui.math.moments.summaries import sample_mean, standard_error
from probtui.model.generators import by_level, one_false
from probtui.model.problem import Domain, Numeric, Pick, Symbolic


def samples_needed(rng: Random) -> Numeric:
    n, factor = rng.choice([50, 100, 150, 200, 300, 400]), rng.choice([2, 3, 4, 5, 6, 8, 10])
    target = rng.choice([0.002, 0.005, 0.01, 0.02, 0.05])
    return Numeric(
        {"n": n, "sd": round(target * factor, 6), "target": target, "factor": factor},
        n * factor**2,
        mistakes={"linear": n * factor, "root": n * math.sqrt(factor)},
        exact=True,
    )


def error_of_mean(rng: Random) -> Numeric:
    n, repeats = rng.choice([200, 400, 1000, 2500]), rng.choice([4, 9, 16, 25, 64, 100])
    sd = rng.randint(2, 24) / 100
    return Numeric(
        {"n": n, "repeats": repeats, "sd": sd},
        standard_error(sd, repeats),
        mistakes={"one_run": sd, "no_root": sd / repeats, "n_twice": standard_error(sd, n * repeats)},
    )


def false_claim(rng: Random) -> Pick | None:
    n, k, area = rng.choice([25, 100, 400]), rng.choice([2, 4, 5]), rng.randint(11, 39)
    sd, inputs, runs = rng.choice([0.2, 0.4, 0.6, 0.8]), rng.choice([9, 16, 36]), rng.choice([64, 625])
    return one_false(
        rng,
        {"n": n, "area": area, "sd": sd, "more": k**2 * n, "k": k, "inputs": inputs, "runs": runs},
        more_draws=(sd / k, sd / k**2),
        unbiased=(area, area / n),
        one_draw=(sd * math.sqrt(n), sd * n),
        dimension=(sd, sd * math.sqrt(inputs)),
        scatter=(sd, standard_error(sd, runs)),
    )


def by_hand(rng: Random) -> Numeric:
    a, width = rng.randint(1, 4), rng.randint(3, 6)
    b = a + width
    points = [tenths / 10 for tenths in sorted(rng.sample(range(10 * a + 1, 10 * b), 4))]
    heights = [x**2 for x in points]
    mean, shortcut = sample_mean(heights), sample_mean(points) ** 2
    return Numeric(
        {"a": a, "b": b, "points": points, "heights": heights, "mean": mean, "width": width},
        width * mean,
        mistakes={"no_width": mean, "mean_first": width * shortcut, "exact": (b**3 - a**3) / 3},
        steps={"height": Numeric({}, mean, {"mean_first": shortcut, "sum": sum(heights)})},
    )


def lake(rng: Random) -> Numeric:
    width, height, n = rng.randint(4, 9), rng.randint(2, 5), rng.choice([400, 500, 800, 1000, 2000])
    hits = n // 100 * rng.randint(12, 45)
    whole, share = width * height, hits / n
    spread = share * (1 - share)
    error = standard_error(math.sqrt(spread), n)
    return Numeric(
        {"width": width, "height": height, "n": n, "hits": hits, "whole": whole, "share": share, "spread": spread},
        whole * error,
        mistakes={"of_share": error, "one_point": whole * math.sqrt(spread), "lake_area": whole * share * error},
        steps={
            "area": Numeric({}, whole * share, {"share": share}),
            "point": Numeric({}, spread, {"uncentred": share, "sd": math.sqrt(spread)}, lesson="variance"),
        },
    )


def _times(factor: Fraction, formula: str, under: str = "") -> str:
    """The factor times the formula, over `under`, with no needless 1."""
    above = f"{factor.numerator}{formula}" if factor.numerator > 1 else formula
    below = f"{factor.denominator}{under}" if factor.denominator > 1 else under
    return f"{above}/({below})" if below else above


def estimator_variance(rng: Random) -> Symbolic:
    c, k = rng.randint(2, 6), rng.randint(2, 4)
    mean, square = Fraction(c, k + 1), Fraction(c**2, 2 * k + 1)
    spread, width = square - mean**2, {"b": (0.5, 3.0)}
    both: dict[str, Domain] = {**width, "n": range(2, 30)}
    return Symbolic(
        {"c": c, "k": k},
        _times(spread, f"b^{2 * k + 2}", "n"),
        {
            "no_width": _times(spread, f"b^{2 * k}", "n"),
            "width_unsquared": _times(spread, f"b^{2 * k + 1}", "n"),
            "uncentred": _times(square, f"b^{2 * k + 2}", "n"),
            "one_draw": _times(spread, f"b^{2 * k + 2}"),
        },
        symbols=both,
        steps={
            "mean": Symbolic(
                {},
                _times(mean, f"b^{k}"),
                {"no_density": _times(mean, f"b^{k + 1}"), "mean_first": f"{c}(b/2)^{k}"},
                symbols=width,
                lesson="expectation",
            ),
            "spread": Symbolic(
                {"twice": 2 * k, "under": 2 * k + 1},
                _times(spread, f"b^{2 * k}"),
                {"uncentred": _times(square, f"b^{2 * k}")},
                symbols=width,
                lesson="variance",
            ),
        },
    )


def rare_failure(rng: Random) -> Numeric:
    cost, p = rng.choice([2000, 3000, 5000, 8000]), rng.choice([0.001, 0.002, 0.004, 0.005])
    q, n = rng.choice([0.1, 0.2, 0.25, 0.4]), rng.choice([100, 400, 900, 2500])
    term = cost * p / q
    spread = term**2 * q * (1 - q)
    return Numeric(
        {"cost": cost, "p": p, "q": q, "n": n, "term": term, "mean": cost * p, "spread": spread},
        standard_error(math.sqrt(spread), n),
        mistakes={"variance": spread / n, "one_term": math.sqrt(spread), "from_p": cost * math.sqrt(p * (1 - p) / n)},
        steps={
            "term": Numeric({}, term, {"unweighted": cost, "upside_down": cost * q / p}),
            "mean": Numeric({}, cost * p, {"from_p": term * p}, lesson="expectation"),
            "spread": Numeric({}, spread, {"uncentred": term**2 * q}, lesson="variance"),
        },
    )


PROBLEMS = by_level([samples_needed, error_of_mean, false_claim], [by_hand, lake], [estimator_variance, rare_failure])
