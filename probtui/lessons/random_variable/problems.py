"""Problems: Random variables."""

import math
from itertools import product
from random import Random

from probtui.lessons.random_shares import split_total
from probtui.math.tables.counting import combinations
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.generators import by_level, one_false
from probtui.model.layers import Area, Line, Role
from probtui.model.phrase import say
from probtui.model.problem import Estimate, Listed, Numeric, Pick, Symbolic

DICE = (6, 8, 10, 12, 20)


def die_between(rng: Random) -> Numeric:
    sides = rng.choice(DICE)
    a = rng.randint(1, sides - 2)
    b = rng.randint(a + 2, sides)
    count = b - a + 1
    return Numeric(
        {"sides": sides, "a": a, "b": b, "count": count},
        count / sides,
        mistakes={"one_end": (count - 1) / sides, "no_ends": (count - 2) / sides},
        demo={"example": "die", "a": a, "b": b} if sides == 6 else {},
    )


def find_continuous(rng: Random) -> Listed:
    length, unit = rng.randint(4, 20), rng.choice([0.1, 0.2, 0.5])
    t, share = round(unit * rng.randrange(1, round(length / unit)), 1), unit / length
    return Listed(
        {"length": length, "unit": unit, "t": t, "low": t - unit / 2, "high": t + unit / 2, "share": share},
        [0, share],
        mistakes={"both_discrete": [share, share], "both_continuous": [0, 0], "width": [0, unit]},
    )


def area_by_eye(rng: Random) -> Estimate | None:
    peak, wanted, within = rng.randrange(10, 55, 5), rng.uniform(0.03, 0.97), 0.06

    def height(x: float) -> float:
        return min(x / peak, (60 - x) / (60 - peak))

    def area_to(x: int) -> float:
        return x * height(x) / 60 if x <= peak else 1 - (60 - x) * height(x) / 60

    # The share is drawn first, so that no one guess is often right.
    cut = min(range(1, 60), key=lambda x: abs(area_to(x) - wanted))
    a, b = rng.choice([(0, cut), (cut, 60)])
    share = area_to(b) - area_to(a)
    routes = {"width": (b - a) / 60, "unshaded": 1 - share}
    mistakes = {name: value for name, value in routes.items() if abs(value - share) > 1.6 * within}
    if not mistakes:
        return None
    corners = sorted({a, min(max(peak, a), b), b})
    figure = Plot(
        Axis(0, 60, ticks={x: str(x) for x in range(0, 61, 10)}),
        Axis(0, 1, say("problems.area_by_eye.labels.minutes"), ticks={}),
        [Area(corners, [height(x) for x in corners], role=Role.FOCUS), Line([0, peak, 60], [0, 1, 0], role=Role.TRUTH)],
        about=say("problems.area_by_eye.labels.about", peak=peak, a=a, b=b),
    )
    # The cut takes a similar triangle off one side of the peak.
    start, end, base = (0, peak, cut) if cut <= peak else (peak, 60, 60 - cut)
    piece = "corner" if (a == 0) == (cut <= peak) else "rest"
    side, shaded = end - start, say(f"problems.area_by_eye.labels.{piece}", share=share)
    working = {"start": start, "end": end, "side": side, "cut": cut, "base": base, "corner": base**2 / (60 * side)}
    return Estimate(
        {"peak": peak, "a": a, "b": b, **working, "shaded": shaded}, share, mistakes, within=within, figure=figure
    )


def false_claim(rng: Random) -> Pick | None:
    cats, dogs, birds, fish = (count + 1 for count in split_total(rng, 16, 4))
    low, gap = rng.randint(0, 4), rng.randint(1, 3)
    scores = {name: low + place * gap for place, name in enumerate(("cat", "dog", "bird", "top"))}
    return one_false(
        rng,
        {"cats": cats, "dogs": dogs, "birds": birds, "fish": fish, "gap": gap, **scores},
        value=(cats / 20, 1 / 4),
        event=(birds + fish, 2),
        ends=((dogs + birds) / 20, (cats + dogs + birds) / 20),
        merged=((cats + birds) / 20, birds / 20),
        other=(1 - fish / 20, 3 / 4),
    )


def two_dice(rng: Random) -> Numeric | None:
    sides, name = rng.choice((4, *DICE[:-1])), rng.choice(["total", "larger"])
    rule, values = (sum, range(2, 2 * sides + 1)) if name == "total" else (max, range(1, sides + 1))
    x, outcomes = rng.choice(values), sides**2
    pairs = [pair for pair in product(range(1, sides + 1), repeat=2) if rule(pair) == x]
    if len(pairs) > 11:  # Too many to list
        return None
    unordered = sum(first <= second for first, second in pairs)
    numbers = {"sides": sides, "rule": say(name), "x": x, "count": len(pairs), "outcomes": outcomes}
    return Numeric(
        numbers | {"pairs": [f"({first},{second})" for first, second in pairs]},
        len(pairs) / outcomes,
        mistakes={"values": 1 / len(values), "order": unordered / outcomes},
        steps={"count": Numeric({}, len(pairs), {"order": unordered}, exact=True)},
    )


def net_score(rng: Random) -> Numeric | None:
    n, gain, loss = rng.randint(5, 9), rng.randint(2, 5), rng.randint(1, 3)
    least = rng.randint(n // 2 + 1, n - 1)
    target = (gain + loss) * least - loss * n - rng.randrange(gain + loss)
    if target < 1:
        return None
    terms = [combinations(n, heads) for heads in range(least, n + 1)]
    ways, runs = sum(terms), 2**n
    numbers = {"n": n, "gain": gain, "loss": loss, "target": target}
    return Numeric(
        numbers | {"least": least, "terms": terms, "ways": ways, "runs": runs},
        ways / runs,
        mistakes={"values": len(terms) / (n + 1), "exactly": terms[0] / runs},
        steps={
            "least": Numeric({}, least, {"no_loss": math.ceil(target / gain)}, exact=True),
            "ways": Numeric({}, ways, {"exactly": terms[0], "values": len(terms)}, exact=True),
        },
    )


def first_or_last(rng: Random) -> Symbolic:
    k, end = rng.randint(2, 9), rng.choice(["last", "first"])
    symbols = {"x": range(2, 8), "n": range(10, 20)}
    # How many of one server's times are on the same side of x as all must be: with x itself, and without.
    closed, opened = ("x", "(x-1)") if end == "last" else ("(n-x+1)", "(n-x)")
    wide, narrow = f"({closed}/n)^{k}", f"({opened}/n)^{k}"
    signs = {"weak": "≤", "strict": "<"} if end == "last" else {"weak": "≥", "strict": ">"}
    return Symbolic(
        {"k": k, "end": say(f"problems.first_or_last.labels.{end}"), **signs},
        f"{wide}-{narrow}",
        {"even": "1/n", "range": wide, "ties": f"{k}*{closed}^{k - 1}/n^{k}", "no_ties": f"{k}*{opened}^{k - 1}/n^{k}"},
        symbols=symbols,
        steps={
            "wide": Symbolic({}, wide, {"one": f"{closed}/n", "without": narrow}, symbols=symbols, lesson="events"),
            "narrow": Symbolic({}, narrow, {"continuous": wide}, symbols=symbols),
        },
    )


PROBLEMS = by_level([die_between, find_continuous, area_by_eye, false_claim], [two_dice, net_score], [first_or_last])
