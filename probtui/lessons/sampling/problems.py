"""Problems: Sampling."""

import math
from itertools import accumulate
from random import Random
from statistics import NormalDist

from probtui.math.distributions.positive import Exponential
from probtui.math.distributions.real_line import Normal
from probtui.math.moments.summaries import standard_error
from probtui.math.sampling.methods import pick
from probtui.model.axis import Axis
from probtui.model.expression import RAISED
from probtui.model.figures import Plot
from probtui.model.generators import by_level, one_false
from probtui.model.layers import Line, Role, Rule
from probtui.model.phrase import say
from probtui.model.problem import Estimate, Listed, Numeric, Pick, Symbolic

WAIT = Exponential()


def samples_needed(rng: Random) -> Numeric:
    n, factor = rng.choice([20, 25, 30, 40, 50, 80, 100, 400]), rng.choice([2, 3, 4, 5, 6, 10])
    target = rng.choice([0.01, 0.02, 0.05, 0.1])
    return Numeric(
        {"n": n, "factor": factor, "now": round(target * factor, 2), "target": target},
        n * factor**2,
        mistakes={"in_proportion": n * factor, "extra": n * factor**2 - n},
        exact=True,
    )


def draw_a_wait(rng: Random) -> Numeric:
    u, mean = rng.randint(2, 19) / 20, rng.choice([2, 3, 4, 5, 8, 10])
    unit = float(WAIT.quantile(u))
    return Numeric(
        {"u": u, "rest": 1 - u, "mean": mean},
        mean * unit,
        mistakes={
            "forwards": float(WAIT.cdf(u / mean)),
            "other_tail": mean * float(WAIT.quantile(1 - u)),
            "divided": unit / mean,
        },
    )


def draw_by_eye(rng: Random) -> Estimate:
    # Heights where the curve is steep, so that a few rows of text still fix the crossing.
    mu, sigma = rng.randint(8, 32) / 2, rng.choice([1.5, 1.75, 2])
    u = rng.choice([0.2, 0.25, 0.3, 0.7, 0.75, 0.8])
    bell, x = Normal(mu, sigma), Axis(0, 20, "x", ticks={place: str(place) for place in range(0, 21, 2)})
    answer, places = NormalDist(mu, sigma).inv_cdf(u), [round(mu) + offset for offset in (-4, -2, 0, 2, 4)]
    figure = Plot(
        x,
        Axis(0, 1, "F(x)"),
        [Rule(y=u, role=Role.DATA, label="u"), Line(x.grid(81), bell.cdf(x.grid(81)), role=Role.TRUTH, label="F")],
        about=say("problems.draw_by_eye.labels.about", places=places, heights=bell.cdf(places).tolist(), u=u),
    )
    numbers = {"mu": mu, "sigma": sigma, "u": u}
    return Estimate(numbers, answer, {"other_tail": 2 * mu - answer}, within=1, mark="x", figure=figure)


def false_claim(rng: Random) -> Pick | None:
    mean, root, spent = rng.randint(2, 9), rng.choice([10, 20, 30, 50]), rng.choice([0.5, 1.5])
    u, n = rng.choice([0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9]), root**2
    return one_false(
        rng,
        {"mean": mean, "n": n, "spent": spent, "u": u},
        histogram=(mean, standard_error(mean, n)),
        error=(standard_error(mean, n), mean / n),
        overdue=(mean, mean - spent),
        height=(u, 1 - u),
        beyond=(float(WAIT.survival(1)), 0.5),
    )


def draw_from_a_table(rng: Random) -> Listed:
    percents = rng.sample(rng.choice([(5, 10, 20, 25, 40), (10, 15, 20, 25, 30), (5, 10, 15, 30, 40)]), 5)
    totals = list(accumulate(percents))
    # Whole percentages keep a tie exact.
    us = [totals[place] - rng.choice([0, 2, 3] if place < 4 else [2, 3]) for place in rng.sample(range(5), 3)]
    draws = [pick(percents, u) + 1 for u in us]
    mistakes = {"early": [max(x - 1, 1) for x in draws]}
    if set(us) & set(totals):
        mistakes["late"] = [x + (u in totals) for x, u in zip(draws, us, strict=True)]
    table, cdf = {f"p{x}": share / 100 for x, share in enumerate(percents, 1)}, [total / 100 for total in totals]
    routes = {"masses": list(table.values()), "strict": [0, *cdf[:-1]]}
    return Listed(
        {**table, "us": [u / 100 for u in us]},
        draws,
        mistakes,
        steps={"cdf": Listed({}, cdf, routes, lesson="pmf-pdf-cdf")},
    )


def write_a_sampler(rng: Random) -> Symbolic:
    least, k = rng.randint(2, 6), rng.randint(2, 4)
    c, tail = k * least**k, f"({least}/x)^{k}"
    routes = {"tail": tail, "no_start": f"-{tail}"}
    return Symbolic(
        {"least": least, "k": k, "to_k": str(k).translate(RAISED), "steeper": str(k + 1).translate(RAISED)},
        f"{least}/(1-u)^(1/{k})",
        {"other_tail": f"{least}/u^(1/{k})", "forwards": f"1-({least}/u)^{k}", "density": f"({c}/u)^(1/{k + 1})"},
        symbols={"u": (0.05, 0.95)},
        steps={
            "constant": Numeric({}, c, {"area": 1 / c, "height": least ** (k + 1)}, lesson="pmf-pdf-cdf"),
            "cdf": Symbolic({}, f"1-{tail}", routes, symbols={"x": (7.0, 20.0)}, lesson="pmf-pdf-cdf"),
        },
    )


def slowest_worker(rng: Random) -> Numeric:
    n, mean, chance = rng.choice([3, 4, 5, 6, 8, 10]), rng.choice([2, 3, 4, 5, 10, 20]), rng.choice([0.75, 0.8, 0.9])
    each, one = chance ** (1 / n), f"(1-exp(-t/{mean}))"
    alone = mean * float(WAIT.quantile(chance))
    routes = {"one": one, "first": f"1-exp(-{n}t/{mean})"}
    return Numeric(
        {"n": n, "mean": mean, "chance": chance, "late": 1 - each, "to_n": str(n).translate(RAISED)},
        mean * float(WAIT.quantile(each)),
        mistakes={"one": alone, "added": n * alone, "other_tail": -mean * math.log(each)},
        steps={
            "all": Symbolic({}, f"{one}^{n}", routes, symbols={"t": (mean / 2, 3.0 * mean)}, lesson="independence"),
            "late": Numeric({}, 1 - each, {"on_time": each, "whole": 1 - chance, "shared": (1 - chance) / n}),
        },
    )


PROBLEMS = by_level(
    [samples_needed, draw_a_wait, draw_by_eye, false_claim], [draw_from_a_table], [write_a_sampler, slowest_worker]
)
