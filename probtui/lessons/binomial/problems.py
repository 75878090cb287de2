"""Problems: The binomial distribution."""

from random import Random

import numpy as np

from probtui.math.distributions.galton import bin_chance, route_chance
from probtui.math.distributions.real_line import Normal
from probtui.math.tables.counting import combinations
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.generators import by_level
from probtui.model.layers import Bars, Role
from probtui.model.phrase import say
from probtui.model.problem import Estimate, Listed, Numeric, Symbolic

# Trials and chances whose count has a whole mean and a round standard deviation.
ROUND_BELLS = ((100, 0.5), (400, 0.5), (100, 0.2), (100, 0.8), (625, 0.2), (625, 0.8), (150, 0.4), (600, 0.6))


def exactly(rng: Random) -> Numeric:
    n, p = rng.randint(5, 9), rng.choice([0.2, 0.3, 0.4, 0.6, 0.7, 0.8])
    k = rng.randint(2, n - 2)
    ways, route = combinations(n, k), route_chance(n, p, k)
    return Numeric(
        {"n": n, "p": p, "k": k, "rest": n - k, "q": 1 - p, "ways": ways, "route": route},
        bin_chance(n, p, k),
        mistakes={"one_order": route, "no_failures": ways * p**k, "swapped": bin_chance(n, 1 - p, k)},
        demo={"n": n, "p": p, "k": k},
    )


def chance_by_eye(rng: Random) -> Estimate:
    n, p = rng.choice([20, 24, 30]), rng.randint(6, 94) / 100
    mass = np.array([bin_chance(n, p, k) for k in range(n + 1)])
    tallest = int(mass.argmax())
    figure = Plot(
        Axis(-0.5, n + 0.5, "k", whole=True),
        Axis(0, 1.05 * mass.max(), "P(X = k)"),
        [Bars(np.arange(n + 1), mass, 1, role=Role.TRUTH)],
        about=say("problems.chance_by_eye.labels.about", n=n, tallest=tallest),
    )
    return Estimate({"n": n, "mean": n * p}, p, {"failures": 1 - p, "mean": n * p}, within=0.05, figure=figure)


def at_least_two(rng: Random) -> Numeric:
    n, p = rng.randint(8, 25), rng.choice([0.02, 0.04, 0.05, 0.08, 0.1])
    none, one = bin_chance(n, p, 0), bin_chance(n, p, 1)
    return Numeric(
        {"n": n, "p": p, "q": 1 - p, "rest": n - 1, "none": none, "one": one},
        1 - none - one,
        mistakes={"at_least_one": 1 - none, "exactly": bin_chance(n, p, 2), "opposite": none + one},
        steps={
            "none": Numeric({}, none, {"one_item": 1 - p}),
            "one": Numeric({}, one, {"one_order": route_chance(n, p, 1)}),
        },
        demo={"n": n, "p": p, "k": 1},
    )


def from_the_spread(rng: Random) -> Listed:
    n, p = rng.randrange(20, 201, 10), rng.choice([0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9])
    mean, q = round(n * p), round(1 - p, 1)
    return Listed(
        {"mean": mean, "variance": round(mean * q, 1), "n": n, "p": p},
        [n, p],
        {"swapped": [mean / q, q], "reversed": [p, n]},
        steps={"failure": Numeric({}, q, {"inverted": 1 / q})},
        demo={"n": n, "p": p, "k": mean},
    )


def by_the_bell(rng: Random) -> Numeric:
    n, p = rng.choice(ROUND_BELLS)
    mean, sd = round(n * p), round((n * p * (1 - p)) ** 0.5)
    k = mean + rng.randint(2, 2 * sd)
    z = [(k + shift - mean) / sd for shift in (-0.5, 0, 0.5)]
    areas = Normal().cdf(z).round(4).tolist()
    return Numeric(
        {"n": n, "p": p, "k": k, "mean": mean, "sd": sd, "z": z, "areas": areas, "edge": k - 0.5, "area": areas[0]},
        1 - areas[0],
        mistakes={"uncorrected": 1 - areas[1], "wrong_side": 1 - areas[2], "below": areas[0]},
        steps={
            "sd": Numeric({}, sd, {"variance": sd**2}, lesson="variance"),
            "z": Numeric({}, z[0], {"uncorrected": z[1], "wrong_side": z[2]}),
        },
    )


def series(rng: Random) -> Symbolic:
    wins = rng.randint(3, 7)
    losses, chance = rng.randint(1, wins - 1), {"p": (0.1, 0.9)}
    games = wins + losses
    ways, lost = combinations(games - 1, losses), f"(1-p)^{losses}" if losses > 1 else "(1-p)"
    before = f"p^{wins - 1}{lost}"
    return Symbolic(
        {"wins": wins, "games": games, "earlier_wins": wins - 1, "earlier": games - 1},
        f"{ways}p^{wins}{lost}",
        {"any_order": f"{combinations(games, wins)}p^{wins}{lost}", "one_order": f"p^{wins}{lost}"},
        symbols=chance,
        steps={"before": Symbolic({}, f"{ways}{before}", {"one_order": before}, symbols=chance)},
    )


PROBLEMS = by_level([exactly, chance_by_eye], [at_least_two, from_the_spread, by_the_bell], [series])
