"""Problems: The Dirichlet distribution."""

import math
from random import Random

from probtui.math.estimation.dirichlet import (
    dirichlet_mean,
    dirichlet_mode,
    dirichlet_posterior,
    multinomial,
    orderings,
)
from probtui.math.numerics.arrays import normalised
from probtui.model.generators import by_level
from probtui.model.problem import Listed, Numeric, Symbolic


def count_chance(rng: Random) -> Numeric:
    theta = rng.sample(rng.choice([[0.5, 0.3, 0.2], [0.6, 0.3, 0.1], [0.4, 0.4, 0.2], [0.7, 0.2, 0.1]]), 3)
    counts = rng.sample(rng.choice([[2, 1, 1], [2, 2, 1], [3, 1, 1], [3, 2, 1]]), 3)
    answer, orders = multinomial(counts, theta), orderings(counts)
    one = answer / orders
    return Numeric(
        {"theta": theta, "counts": counts, "n": sum(counts), "orders": orders, "one": one},
        answer,
        {"one_order": one, "all_distinct": one * math.factorial(sum(counts))},
    )


def next_outcome(rng: Random) -> Listed:
    counts, alpha = rng.sample(range(13), 3), rng.choice([0.5, 1, 2, 3])
    a = dirichlet_posterior(counts, alpha)
    return Listed(
        {"counts": counts, "alpha": alpha, "a": a.tolist(), "total": a.sum()},
        dirichlet_mean(a).tolist(),
        {"raw": normalised(counts).tolist(), "one_alpha": (a / (sum(counts) + alpha)).tolist()},
        demo={"counts": tuple(map(float, counts)), "alpha": alpha},
    )


def posterior_peak(rng: Random) -> Numeric:
    counts, alpha = [rng.randint(1, 12) for _ in range(4)], rng.randint(2, 5)
    a, mode = dirichlet_posterior(counts, alpha), dirichlet_mode(counts, alpha)
    assert mode is not None
    return Numeric(
        {"counts": counts, "alpha": alpha, "first": a[0], "total": a.sum()},
        mode[0],
        {"mean": dirichlet_mean(a)[0], "raw": counts[0] / sum(counts), "beta": (a[0] - 1) / (a.sum() - 2)},
        steps={"posterior": Listed({}, a.tolist(), {"exponents": (a - 1).tolist()})},
        demo={"counts": tuple(map(float, counts)), "alpha": alpha},
    )


def twice_running(rng: Random) -> Numeric:
    counts, alpha = rng.sample(range(8), 3), rng.randint(1, 3)
    a, total = counts[0] + alpha, sum(counts) + 3 * alpha
    first, second = a / total, (a + 1) / (total + 1)
    return Numeric(
        {"counts": counts, "alpha": alpha, "a": a, "total": total, "first": first, "second": second},
        first * second,
        {"squared": first**2, "second": second},
        steps={
            "first": Numeric({}, first, {"raw": counts[0] / sum(counts)}),
            "second": Numeric({}, second, {"unchanged": first, "same_total": (a + 1) / total}),
        },
    )


def data_weight(rng: Random) -> Symbolic:
    size, alpha, n = rng.randint(3, 12), rng.randint(2, 5), {"n": range(5, 40)}
    imagined = size * alpha
    mean = Symbolic(
        {},
        f"(c+{alpha})/(n+{imagined})",
        {"one_alpha": f"(c+{alpha})/(n+{alpha})"},
        symbols={"c": range(5), **n},
    )
    return Symbolic(
        {"size": size, "alpha": alpha, "imagined": imagined},
        f"n/(n+{imagined})",
        {"prior": f"{imagined}/(n+{imagined})", "one_alpha": f"n/(n+{alpha})"},
        symbols=n,
        steps={"mean": mean},
    )


def fair_spinner(rng: Random) -> Numeric:
    size, length, prior = rng.randint(3, 5), rng.randint(4, 5), rng.choice([0.5, 0.6, 0.7, 0.75, 0.8, 0.9])
    spins = [rng.choice([1, 1, 1, 2, 3]) for _ in range(length)]
    tops, bottoms = [spins[:i].count(spin) + 1 for i, spin in enumerate(spins)], list(range(size, size + length))
    fair, unknown = size**-length, math.prod(tops) / math.prod(bottoms)
    best = math.prod(spins.count(spin) / length for spin in spins)

    def posterior(rival: float) -> float:
        return prior * fair / (prior * fair + (1 - prior) * rival)

    numbers = {"size": size, "spins": spins, "prior": prior, "rest": 1 - prior, "length": length}
    return Numeric(
        numbers | {"tops": tops, "bottoms": bottoms, "fair": fair, "unknown": unknown},
        posterior(unknown),
        {"best_fit": posterior(best), "other": 1 - posterior(unknown)},
        steps={
            "fair": Numeric({}, fair, {"one_spin": 1 / size}, lesson="likelihood"),
            "unknown": Numeric({}, unknown, {"best_fit": best, "no_learning": fair}),
        },
    )


PROBLEMS = by_level([count_chance, next_outcome], [posterior_peak, twice_running, data_weight], [fair_spinner])
