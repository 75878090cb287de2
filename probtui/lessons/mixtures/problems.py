"""Problems: Mixtures and EM."""

import math
from random import Random

from probtui.model.generators import by_level
from probtui.model.problem import Listed, Numeric, Symbolic


def mixture_density(rng: Random) -> Numeric:
    tenths = rng.choice([1, 2, 3, 4, 6, 7, 8, 9])
    first, second = tenths / 10, (10 - tenths) / 10
    a, b = (hundredths / 100 for hundredths in rng.sample(range(2, 40, 2), 2))
    return Numeric(
        {"first": first, "second": second, "a": a, "b": b},
        first * a + second * b,
        {"unweighted": a + b, "swapped": second * a + first * b},
    )


def new_weights(rng: Random) -> Listed:
    tenths = [rng.randint(1, 9) for _ in range(5)]
    shares, total, hard = [x / 10 for x in tenths], sum(tenths) / 10, sum(x > 5 for x in tenths) / 5
    return Listed(
        {"shares": shares, "total": total},
        [total / 5, 1 - total / 5],
        {"counts": [total, 5 - total], "hard": [hard, 1 - hard]},
    )


def share_out(rng: Random) -> Numeric | None:
    tenths, gap = rng.choice([2, 3, 4, 6, 7, 8]), rng.randint(2, 4)
    first, second, x = tenths / 10, (10 - tenths) / 10, rng.randint(0, 4 * gap) / 4
    ratio = math.exp((x**2 - (x - gap) ** 2) / 2)
    if not 0.02 < ratio < 50:
        return None
    answer = first / (first + second * ratio)
    return Numeric(
        {"first": first, "second": second, "gap": gap, "x": x, "far": gap - x, "ratio": ratio},
        answer,
        {"unweighted": 1 / (1 + ratio), "other": 1 - answer},
        steps={"ratio": Numeric({}, ratio, {"no_half": ratio**2}, lesson="gaussian")},
    )


def refit(rng: Random) -> Numeric:
    x = sorted(rng.sample(range(1, 13), 3))
    shares = rng.choice([[1, 0.8, 0.2], [0.9, 0.7, 0.4], [1, 0.6, 0.4], [0.2, 0.8, 1], [0.5, 0.6, 0.9]])
    weighted = sum(r * one for r, one in zip(shares, x, strict=True))
    mean = weighted / 2  # Each list of shares adds up to 2
    squares = [r * (one - mean) ** 2 for r, one in zip(shares, x, strict=True)]
    return Numeric(
        {"x": x, "shares": shares, "weighted": weighted, "squares": squares},
        sum(squares) / 2,
        {"by_n": sum(squares) / 3, "unweighted": sum((one - mean) ** 2 for one in x) / 3},
        steps={"mean": Numeric({}, mean, {"by_n": weighted / 3, "plain": sum(x) / 3})},
    )


def overall_variance(rng: Random) -> Symbolic:
    gap, within, share = rng.randint(3, 9), rng.randint(2, 6), {"p": (0.1, 0.9)}
    square = gap**2
    return Symbolic(
        {"gap": gap, "within": within, "square": square},
        f"{within}+{square}p(1-p)",
        {"within": f"{within}", "averaged": f"{within}(p^2+(1-p)^2)"},
        symbols=share,
        steps={
            "mean": Symbolic({}, f"{gap}p", {"swapped": f"{gap}(1-p)"}, symbols=share, lesson="expectation"),
            "square": Symbolic({}, f"{within}+{square}p", {"means": f"{square}p"}, symbols=share, lesson="variance"),
        },
    )


def two_coins(rng: Random) -> Numeric:
    a, b, tosses = rng.choice([0.6, 0.7, 0.8]), rng.choice([0.3, 0.4, 0.5]), rng.randint(4, 6)
    heads = sorted(rng.sample(range(1, tosses + 1), 2))
    chances = [[p**h * (1 - p) ** (tosses - h) for p in (a, b)] for h in heads]
    shares = [one / (one + other) for one, other in chances]
    counted = shares[0] * heads[0] + shares[1] * heads[1]
    return Numeric(
        {"a": a, "b": b, "tosses": tosses, "heads": heads, "counted": counted, "total": sum(shares)},
        counted / (tosses * sum(shares)),
        {"all_tosses": counted / (2 * tosses), "pooled": sum(heads) / (2 * tosses)},
        steps={
            "shares": Listed({}, shares, {"likelihoods": [one for one, _ in chances]}, lesson="base-rate"),
            "counted": Numeric({}, counted, {"all": sum(heads)}),
        },
    )


PROBLEMS = by_level([mixture_density, new_weights], [share_out, refit], [overall_variance, two_coins])
