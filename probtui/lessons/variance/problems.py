"""Problems: Variance."""

from random import Random

import numpy as np

from probtui.math.moments.summaries import expectation, standard_error, variance, variance_of_mean
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.generators import by_level, one_false
from probtui.model.layers import Marks, Role, Rule
from probtui.model.phrase import say
from probtui.model.problem import Estimate, Numeric, Pick, Symbolic


def rescaled(rng: Random) -> Numeric:
    spread, a, b = rng.choice([2, 3, 4, 5, 9]), rng.choice([-4, -3, -2, 2, 3, 5]), rng.randint(1, 9)
    return Numeric(
        {"variance": spread, "a": a, "b": b},
        a**2 * spread,
        mistakes={"unsquared": a * spread, "shifted": a**2 * spread + b, "like_a_mean": a * spread + b},
    )


def batch_noise(rng: Random) -> Numeric:
    sigma, n = rng.choice([0.6, 1.2, 1.5, 2, 3, 5, 6, 8, 12]), rng.choice([4, 9, 16, 25, 36, 64, 100, 400])
    return Numeric(
        {"sigma": sigma, "n": n},
        standard_error(sigma, n),
        mistakes={"by_n": sigma / n, "variance": variance_of_mean(sigma**2, n), "sum": sigma * n**0.5},
        demo={"sigma1": sigma, "n": n},
    )


def sd_by_eye(rng: Random) -> Estimate | None:
    reach = rng.uniform(3, 49)
    times = [round(50 + reach * rng.choice([-1, 1]) * rng.uniform(0.45, 1)) for _ in range(8)]
    equally = np.full(8, 1 / 8)
    mean, sd = expectation(times, equally), variance(times, equally) ** 0.5
    if abs(mean - 50) > reach / 8:
        return None
    figure = Plot(
        Axis(0, 100, ticks={x: str(x) for x in range(0, 101, 10)}),
        Axis(0.5, 8.5, say("problems.sd_by_eye.labels.minutes"), ticks={}),
        [Rule(mean, role=Role.TRUTH, label=say("problems.sd_by_eye.labels.mean")), Marks(times, np.arange(1, 9))],
        about=say("problems.sd_by_eye.labels.about", times=times),
    )
    mistakes = {"range": max(times) - min(times), "variance": sd**2}
    return Estimate({"times": times, "mean": mean}, sd, mistakes, within=2, figure=figure)


def false_claim(rng: Random) -> Pick | None:
    v, w, k = rng.randint(5, 12), rng.randint(2, 4), rng.randint(2, 5)
    return one_false(
        rng,
        {"v": v, "w": w, "k": k},
        shift=(v, v + k),
        scale=(k**2 * w, k * w),
        difference=(v + w, v - w),
        doubled=(4 * v, 2 * v),
        average=(variance_of_mean(v, k), v / k**2),
    )


def from_table(rng: Random) -> Numeric:
    x = sorted(rng.sample(range(7), 3))
    p = rng.choice([[0.25, 0.5, 0.25], [0.5, 0.25, 0.25], [0.2, 0.4, 0.4], [0.2, 0.6, 0.2], [0.5, 0.3, 0.2]])
    mean, square, answer = expectation(x, p), expectation(np.square(x), p), variance(x, p)
    return Numeric(
        {"x": x, "p": p, "mean": mean, "square": square},
        answer,
        mistakes={"uncentred": square, "sd": answer**0.5, "unsquared_mean": square - mean},
        steps={
            "mean": Numeric({}, mean, {"unweighted": sum(x) / 3}, lesson="expectation"),
            "square": Numeric({}, square, {"mean_squared": mean**2}, lesson="expectation"),
        },
    )


def dropout(rng: Random) -> Symbolic:
    value, n, keep = rng.randint(2, 6), rng.randint(2, 9), {"p": (0.1, 0.9)}
    square = value**2
    return Symbolic(
        {"value": value, "square": square, "n": n},
        f"{n * square}(1-p)/p",
        {"one_unit": f"{square}(1-p)/p", "copies": f"{n**2 * square}(1-p)/p", "unscaled": f"{n * square}p(1-p)"},
        symbols=keep,
        steps={
            "mean": Numeric({}, value, {"dropped": 0}, lesson="expectation"),
            "unit": Symbolic({}, f"{square}(1-p)/p", {"uncentred": f"{square}/p"}, symbols=keep),
        },
    )


def best_blend(rng: Random) -> Numeric:
    first, second = rng.sample(range(1, 11), 2)
    a, b, share = first**2, second**2, {"w": (0.1, 0.9)}
    weight = b / (a + b)
    blend = Symbolic(
        {},
        f"{a}w^2+{b}(1-w)^2",
        {"unsquared": f"{a}w+{b}(1-w)", "sds": f"{first}w^2+{second}(1-w)^2"},
        symbols=share,
    )
    return Numeric(
        {"first": first, "second": second, "a": a, "b": b, "weight": weight, "least": a * weight},
        (a * weight) ** 0.5,
        mistakes={"variance": a * weight, "halves": (a + b) ** 0.5 / 2, "better_alone": min(first, second)},
        steps={
            "blend": blend,
            "weight": Numeric({}, weight, {"reversed": 1 - weight, "sds": second / (first + second)}),
        },
    )


PROBLEMS = by_level([rescaled, batch_noise, sd_by_eye, false_claim], [from_table, dropout], [best_blend])
