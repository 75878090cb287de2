"""Problems: Importance sampling."""

from random import Random

import numpy as np

from probtui.math.numerics.arrays import floats
from probtui.math.sampling.importance import effective_size, self_normalised
from probtui.model.generators import by_level
from probtui.model.problem import Listed, Numeric, Symbolic

PROPOSALS = ([0.25, 0.25, 0.5], [0.2, 0.4, 0.4], [0.5, 0.25, 0.25], [0.1, 0.4, 0.5], [0.4, 0.1, 0.5], [0.5, 0.3, 0.2])


def three_weights(rng: Random) -> Listed:
    rare, middle = rng.randint(1, 9), 5 * rng.randint(2, 7)
    p, q = floats([100 - middle - rare, middle, rare]) / 100, floats(rng.choice(PROPOSALS))
    mistakes = {"upside_down": (q / p).tolist(), "product": (p * q).tolist()}
    return Listed({"p": p.tolist(), "q": q.tolist()}, (p / q).tolist(), mistakes)


def effective_draws(rng: Random) -> Numeric | None:
    weights = [rng.randint(1, 3) for _ in range(3)] + [rng.randint(4, 15)]
    rng.shuffle(weights)
    total, squares, size = sum(weights), sum(w**2 for w in weights), effective_size(np.log(weights))
    mistakes = {"unsquared": total / squares, "upside_down": squares / total**2, "count": len(weights)}
    return Numeric({"w": weights, "total": total, "squares": squares}, size, mistakes) if size else None


def logged_clicks(rng: Random) -> Numeric:
    old, new, n = rng.choice([0.2, 0.5, 0.6, 0.75]), rng.choice([0.1, 0.3, 0.4, 0.8, 0.9]), rng.choice([500, 1000])
    a, b = rng.randint(12, 40), rng.randint(5, 30)
    wa, wb = new / old, (1 - new) / (1 - old)
    total = a * wa + b * wb
    return Numeric(
        {"old": old, "new": new, "n": n, "a": a, "b": b, "wa": wa, "wb": wb, "total": total},
        total / n,
        {"unweighted": (a + b) / n, "by_clicks": total / (a + b)},
        steps={
            "weights": Listed({}, [wa, wb], {"upside_down": [1 / wa, 1 / wb]}),
            "total": Numeric({}, total, {"swapped": a * wb + b * wa}),
        },
    )


def unknown_constant(rng: Random) -> Numeric:
    x, heights = sorted(rng.sample(range(1, 9), 3)), [rng.randint(1, 6) for _ in range(3)]
    q = [rng.choice([0.1, 0.2, 0.25]) for _ in range(3)]
    weights = floats(heights) / q
    top = float(weights @ x)
    return Numeric(
        {"x": x, "h": heights, "q": q, "top": top, "total": float(weights.sum())},
        self_normalised(np.log(weights), x),
        {"by_n": top / 3, "unweighted": sum(x) / 3},
        steps={
            "weights": Listed({}, weights.tolist(), {"upside_down": (1 / weights).tolist()}),
            "top": Numeric({}, top, {"no_values": float(weights.sum())}),
        },
    )


def exponential_weights(rng: Random) -> Symbolic:
    a, rate = rng.randint(2, 16), {"λ": (0.5, 3.0)}
    square = f"{a**2}/(λ({2 * a}-λ))"
    weight = Symbolic(
        {}, f"({a}/λ)exp((λ-{a})x)", {"upside_down": f"(λ/{a})exp(({a}-λ)x)"}, symbols={**rate, "x": (0.05, 0.5)}
    )
    return Symbolic(
        {"a": a, "twice": 2 * a, "square": a**2},
        f"{square}-1",
        {"uncentred": square, "plain": "1/λ^2"},
        symbols=rate,
        steps={"weight": weight, "square": Symbolic({}, square, {"mean_squared": "1"}, symbols=rate)},
    )


def rare_fault(rng: Random) -> Numeric:
    p, q = rng.choice([0.001, 0.002, 0.004, 0.005]), rng.choice([0.04, 0.05, 0.1, 0.2, 0.25, 0.4])
    share, weight = rng.choice([0.01, 0.02, 0.025, 0.05, 0.1]), p / q
    relative = (1 - q) / q
    return Numeric(
        {"p": p, "q": q, "share": share, "weight": weight, "relative": relative},
        relative / share**2,
        {"plain": (1 - p) / p / share**2, "unsquared": relative / share},
        steps={
            "weight": Numeric({}, weight, {"upside_down": q / p}),
            "relative": Numeric({}, relative, {"uncentred": 1 / q}, lesson="variance"),
        },
    )


PROBLEMS = by_level(
    [three_weights, effective_draws], [logged_clicks, unknown_constant], [exponential_weights, rare_fault]
)
