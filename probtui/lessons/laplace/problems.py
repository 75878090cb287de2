"""Problems: The Laplace."""

import math
from random import Random

from probtui.math.distributions.heavy_tails import both_tails
from probtui.math.distributions.real_line import Laplace
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.generators import by_level, one_false
from probtui.model.layers import Marks
from probtui.model.phrase import say
from probtui.model.problem import Estimate, Listed, Numeric, Pick, Symbolic

SCALES = (0.5, 1.5, 2, 2.5, 3, 4, 5)  # Not 1, at which b, b² and 1/b are alike


def far_error(rng: Random) -> Numeric | None:
    b, x = rng.choice(SCALES), rng.randint(1, 24) / 2
    if x > 5 * b:
        return None
    laplace = Laplace(0, b)
    answer = both_tails(laplace, x)
    return Numeric(
        {"b": b, "x": x},
        answer,
        mistakes={"one_tail": answer / 2, "inside": 1 - answer, "density": float(laplace.density(x))},
        demo={"b": b, "x": x},
    )


def match_variance(rng: Random) -> Numeric:
    variance = rng.randint(3, 99)
    b = math.sqrt(variance / 2)
    return Numeric(
        {"variance": variance},
        b,
        mistakes={"sigma": math.sqrt(variance), "no_root": variance / 2, "halved_sigma": math.sqrt(variance) / 2},
        demo={"b": b},
    )


def least_error_by_eye(rng: Random) -> Estimate:
    median = rng.randint(16, 84)
    side, room = (1, 100 - median) if median < 50 else (-1, median)
    # No other dot is near enough to the median to pass for it.
    offsets = [0, *(-gap for gap in rng.sample(range(5, 15, 2), 3)), rng.randint(5, 14)]
    offsets += rng.sample(range(28, room - 1), 2)
    readings = rng.sample([median + side * offset for offset in offsets], 7)
    figure = Plot(
        Axis(0, 100, ticks={x: str(x) for x in range(0, 101, 10)}),
        Axis(0.5, 7.5, say("problems.least_error_by_eye.labels.readings"), ticks={}),
        [Marks(readings, range(1, 8))],
        about=say("problems.least_error_by_eye.labels.about", readings=readings),
    )
    mistakes = {"mean": sum(readings) / 7, "midrange": (min(readings) + max(readings)) / 2}
    return Estimate({"readings": readings}, median, mistakes, within=3, mark="x", figure=figure)


def false_claim(rng: Random) -> Pick | None:
    b, near, step, sigmas = rng.randint(2, 6), rng.randint(2, 6), rng.randint(2, 9), rng.choice([1, 1, 4, 5])
    points = [*sorted(rng.sample(range(1, 10), 4)), rng.randint(20, 40)]
    far, variance = near + step, 2 * b**2
    return one_false(
        rng,
        {"b": b, "near": near, "far": far, "sigmas": sigmas, "points": points},
        b_is_sigma=(math.sqrt(variance), b),
        peak=(1 / (2 * b), 1 / b),
        straight=(step / b, (far**2 - near**2) / (2 * variance)),
        tails=("<", ">") if sigmas == 1 else (">", "<"),
        median=(points[2], sum(points) / 5),
    )


def predict_pull(rng: Random) -> Listed:
    b = rng.choice(SCALES)
    x, variance = b * rng.randint(3, 12), 2 * b**2
    return Listed(
        {"b": b, "x": x, "variance": variance},
        [x / variance, 1 / b],
        mistakes={
            "heights": [x**2 / (2 * variance), x / b],
            "b_is_sigma": [x / b**2, 1 / b],
            "both_grow": [x / variance, x / b],
        },
        steps={"variance": Numeric({}, variance, {"b_is_sigma": b**2, "sd": math.sqrt(variance)})},
        demo={"b": b, "x": x},
    )


def lopsided_tails(rng: Random) -> Symbolic:
    late, early, symbols = rng.randint(5, 10), rng.randint(2, 4), {"t": (0.5, 12.0)}
    total, right, left = late + early, f"exp(-t/{late})", f"exp(-t/{early})"
    one_side = f"{late}{right}/{total}"
    slips = {"half": f"{right}/2", "density": f"{right}/{total}"}
    return Symbolic(
        {"late": late, "early": early, "total": total},
        f"({late}{right}+{early}{left})/{total}",
        {"one_tail": one_side, "doubled": f"2*{one_side}", "halves": f"({right}+{left})/2"},
        symbols=symbols,
        steps={
            "constant": Numeric(
                {}, 1 / total, {"symmetric": 1 / (2 * late), "one_side": 1 / late, "area": total}, lesson="pmf-pdf-cdf"
            ),
            "late": Symbolic({}, one_side, slips, symbols=symbols),
        },
    )


def tilted_loss(rng: Random) -> Numeric:
    # nτ is never whole, so one value alone is best.
    n, tau = rng.choice([5, 7]), rng.choice([0.1, 0.25, 0.3, 0.7, 0.75, 0.9])
    sales = rng.sample(range(10, 40), n)
    ordered, rank = sorted(sales), math.floor(n * tau)
    best, median = ordered[rank], ordered[n // 2]
    above, below = sum(y - best for y in ordered[rank:]), sum(best - y for y in ordered[:rank])
    slips = {"equal_votes": f"2k-{n}", "swapped": f"k-{n * (1 - tau):g}"}
    working = {"rest": 1 - tau, "rank": rank + 1, "above": above, "below": below}
    return Numeric(
        {"sales": sales, "tau": tau, "n": n, **working},
        tau * above + (1 - tau) * below,
        mistakes={
            "median": sum(max(tau * (y - median), (1 - tau) * (median - y)) for y in sales),
            "place": best,
            "unweighted": above + below,
        },
        steps={
            "slope": Symbolic({}, f"k-{n * tau:g}", slips, symbols={"k": range(1, n)}),
            "best": Numeric({}, best, {"median": median, "mirrored": ordered[-1 - rank]}),
        },
    )


PROBLEMS = by_level(
    [far_error, match_variance, least_error_by_eye, false_claim], [predict_pull], [lopsided_tails, tilted_loss]
)
