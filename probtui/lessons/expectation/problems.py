"""Problems: Expectation."""

from random import Random

import numpy as np

from probtui.lessons.random_shares import split_total
from probtui.math.moments.summaries import expectation
from probtui.math.numerics.arrays import Array
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.generators import by_level, one_false
from probtui.model.layers import Bars, Role
from probtui.model.phrase import say
from probtui.model.problem import Estimate, Listed, Numeric, Pick, Symbolic


def spinner(rng: Random, sides: int) -> tuple[tuple[float, ...], Array]:
    """Weights that total 20, and their probabilities."""
    weights = np.array(split_total(rng, 20, sides))
    return tuple(map(float, weights)), weights / 20


def loaded_die(rng: Random) -> Numeric:
    weights, p = spinner(rng, 4)
    faces = np.arange(1, 5)
    answer = expectation(faces, p)
    return Numeric(
        {"p": p.tolist(), "terms": (faces * p).tolist()},
        answer,
        mistakes={"unweighted": float(faces.mean()), "divided": answer / 4},
        demo={"weights": weights},
    )


def mean_square(rng: Random) -> Numeric:
    weights, p = spinner(rng, 3)
    faces = np.arange(1, 4)
    return Numeric(
        {"p": p.tolist(), "terms": (faces**2 * p).tolist()},
        expectation(faces**2, p),
        mistakes={"squared_mean": expectation(faces, p) ** 2, "squared_p": expectation(faces**2, p**2)},
        demo={"weights": weights, "f": "square"},
    )


def balance_by_eye(rng: Random) -> Estimate:
    # The tallest bar is at one end, so that neither it nor the plain average is near the balance point.
    p = rng.choice([[0.6, 0.3, 0.1], [0.6, 0.2, 0.2], [0.6, 0.1, 0.3], [0.5, 0.4, 0.1], [0.5, 0.3, 0.2]])
    span = rng.randint(5, 8)
    start = rng.randint(0, 14 - span)
    x = [start, start + rng.randint(2, span - 1), start + span]
    tallest = start
    if rng.random() < 0.5:
        x, p, tallest = [14 - one for one in x[::-1]], p[::-1], 14 - start
    figure = Plot(
        Axis(-0.5, 14.5, "x", ticks={one: str(one) for one in range(15)}),
        Axis(0, 0.6, "P(x)", ticks={0: "0", 0.3: "0.3", 0.6: "0.6"}),
        [Bars(x, p, role=Role.TRUTH)],
        about=say("problems.balance_by_eye.labels.about", x=x, p=p),
    )
    numbers = {"x": x, "p": p, "terms": [f"{share}×{one}" for one, share in zip(x, p, strict=True)]}
    mistakes = {"tallest": tallest, "unweighted": sum(x) / 3}
    return Estimate(numbers, expectation(x, p), mistakes, within=0.5, mark="x", figure=figure)


def false_claim(rng: Random) -> Pick | None:
    x, p = (
        np.array(sorted(rng.sample([1, 2, 4, 5, 8], 3))),
        rng.sample(rng.choice([[0.5, 0.3, 0.2], [0.6, 0.3, 0.1]]), 3),
    )
    mean, a, b = expectation(x, p), rng.randint(2, 5), rng.randint(2, 9)
    return one_false(
        rng,
        {"x": x.tolist(), "p": p, "mean": mean, "a": a, "b": b, "top": int(x[2])},
        most_likely=(mean, int(x[np.argmax(p)])),
        linear=(a * mean + b, a * (mean + b)),
        indicator=(p[2], p[2] * x[2]),
        reciprocal=(expectation(1 / x, p), 1 / mean),
        product=(expectation(x * (10 - x), p), mean * (10 - mean)),
    )


def linearity(rng: Random) -> Numeric:
    total, draws, a, b = rng.choice([10, 20, 25]), rng.randint(3, 6), rng.randint(2, 5), rng.randint(2, 9)
    red, black = rng.sample(range(2, total // 2), 2)
    mean_x, mean_y = draws * red / total, draws * black / total
    numbers = {"total": total, "red": red, "black": black, "draws": draws, "a": a, "b": b}
    return Numeric(
        {**numbers, "mean_x": mean_x, "mean_y": mean_y},
        a * mean_x - mean_y + b,
        mistakes={"no_constant": a * mean_x - mean_y, "added": a * mean_x + mean_y + b},
        steps={
            "second": Numeric(
                {}, red / total, {"after_red": (red - 1) / (total - 1), "after_other": red / (total - 1)}
            ),
            "means": Listed({}, [mean_x, mean_y], {"one_draw": [red / total, black / total]}),
        },
    )


def busy_servers(rng: Random) -> Symbolic:
    m, kind, requests = rng.randint(3, 12), rng.choice(["some", "single"]), {"n": range(2, 15)}
    miss = f"({m - 1}/{m})"
    if kind == "some":
        one, answer, slips = f"1-{miss}^n", f"{m}(1-{miss}^n)", {"idle": f"{miss}^n", "added": f"n/{m}"}
    else:
        one, answer = f"(n/{m}){miss}^(n-1)", f"n{miss}^(n-1)"
        slips = {"one_order": f"{miss}^(n-1)/{m}", "added": f"n/{m}"}
    words = {name: say(f"problems.busy_servers.labels.{kind}{end}") for name, end in (("load", ""), ("why", "_why"))}
    return Symbolic(
        {"m": m, "others": m - 1, "kind": kind, **words},
        answer,
        {"one_server": one, "by_requests": f"n({one})"},
        symbols=requests,
        steps={
            "idle": Symbolic({}, f"{miss}^n", {"one_request": miss, "added": f"1-n/{m}"}, symbols=requests),
            "indicator": Symbolic({}, one, slips, symbols=requests),
        },
    )


def soup_sold(rng: Random) -> Numeric:
    most = rng.choice([10, 12, 15, 20, 24, 25, 30, 40])
    made = rng.randint(most // 5 + 1, 3 * most // 4)
    c, out = 2 / most**2, (1 - made / most) ** 2
    part = c * (most * made**2 / 2 - made**3 / 3)
    return Numeric(
        {"most": most, "made": made, "area": most**2 / 2, "rest": most - made, "out": out, "part": part},
        part + made * out,
        mistakes={"mean_first": min(most / 3, made), "no_sell_out": part},
        steps={
            "constant": Numeric({}, c, {"flat": 1 / most, "area": 1 / c}, lesson="pmf-pdf-cdf"),
            "out": Numeric({}, out, {"flat": 1 - made / most, "below": 1 - out}, lesson="pmf-pdf-cdf"),
            "part": Numeric({}, part, {"no_x": 1 - out, "whole": most / 3}),
        },
    )


PROBLEMS = by_level([loaded_die, mean_square, balance_by_eye, false_claim], [linearity], [busy_servers, soup_sold])
