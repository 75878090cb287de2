"""Problems: PMF, PDF and CDF."""

from fractions import Fraction
from itertools import accumulate
from random import Random

from probtui.lessons.random_shares import split_total
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.generators import by_level, one_false
from probtui.model.layers import Line, Role
from probtui.model.phrase import say
from probtui.model.problem import Estimate, Numeric, Pick, Symbolic


def height_times_width(rng: Random) -> Numeric:
    length = rng.choice([0.1, 0.2, 0.4, 0.5, 2, 4, 5, 8])
    a, b = (round(length * twentieths / 20, 3) for twentieths in sorted(rng.sample(range(1, 20), 2)))
    return Numeric(
        {"length": length, "a": a, "b": b, "density": 1 / length},
        (b - a) / length,
        mistakes={"height": 1 / length, "width": b - a, "from_zero": b / length},
        demo={"shape": "narrow", "a": a, "b": b} if length == 0.1 else {},
    )


def both_ends(rng: Random) -> Numeric:
    cdf = [total / 100 for total in accumulate(split_total(rng, 100, 5, unit=rng.choice([2, 5])))]
    a, b = sorted(rng.sample(range(2, 6), 2))
    before, at_a, before_b, at_b = cdf[a - 2], cdf[a - 1], cdf[b - 2], cdf[b - 1]
    table = {f"f{x}": level for x, level in enumerate(cdf, 1)}
    return Numeric(
        {**table, "a": a, "b": b, "previous": a - 1, "before": before, "at_b": at_b},
        at_b - before,
        mistakes={"without_a": at_b - at_a, "without_b": before_b - before, "only_b": at_b},
    )


def median_by_eye(rng: Random) -> Estimate:
    # The line is steep where it passes a half, so that a row of the plot hides only a few minutes.
    start, low, high = rng.randint(4, 82), rng.choice([0.1, 0.2, 0.3]), rng.choice([0.8, 0.9])
    width = rng.randint(10, 15)
    x, levels = [0, start, start + width, 100], [0, low, high, 1]
    median = start + width * (0.5 - low) / (high - low)
    points = [f"({at}, {level})" for at, level in zip(x, levels, strict=True)]
    figure = Plot(
        Axis(0, 100, ticks={at: str(at) for at in range(0, 101, 10)}),
        Axis(0, 1, say("problems.median_by_eye.labels.minutes"), ticks={0: "0", 0.5: "0.5", 1: "1"}),
        [Line(x, levels, role=Role.TRUTH)],
        about=say("problems.median_by_eye.labels.about", points=points),
    )
    return Estimate({"x": x, "levels": levels}, median, {"middle": 50}, within=4, mark="x", figure=figure)


def false_claim(rng: Random) -> Pick | None:
    length = rng.choice([4, 5, 8, 10, 20, 25, 40])
    a, width, density = rng.randint(2, length - 1), rng.choice([0.2, 0.5]), 1 / length
    return one_false(
        rng,
        {"length": length, "a": a, "b": a + width, "width": width, "far": length + a, "density": density},
        point=(0, density),
        bin=(density * width, density),
        beyond=(1, 0),
        slope=(density, a / length),
        unit=(60 / length, density),
    )


def with_the_jump(rng: Random) -> Numeric:
    length = rng.choice([5, 8, 10, 16, 20])
    below = rng.randint(1, length - 2)
    above = length - below
    b = rng.randint(1, above - 1)
    atom, area = below / length, b / length
    return Numeric(
        {"low": -below, "below": below, "high": above, "b": b, "atom": atom, "area": area, "length": length},
        atom + area,
        mistakes={"no_jump": area, "rescaled": b / above},
        steps={
            "atom": Numeric({}, atom, {"continuous": 0, "height": 1 / length} if below > 1 else {"continuous": 0}),
            "area": Numeric({}, area, {"rescaled": b / above, "width": b}),
        },
    )


def battery_life(rng: Random) -> Numeric:
    length, power = rng.randint(4, 10), rng.randint(1, 2)
    a, b = sorted(rng.sample(range(1, length), 2))
    up, top = power + 1, power + 2
    whole = Fraction(length**top, up * top)
    area = f"{length}x^{up}/{up}-x^{top}/{top}"
    shape, within = "x" if power == 1 else "x²", {"x": (0.5, length - 0.5)}
    at_a, at_b = (float(Fraction(top * length * x**up - up * x**top, length**top)) for x in (a, b))
    cdf = Symbolic(
        {},
        f"({top * length}x^{up}-{up}x^{top})/{length**top}",
        {"no_constant": area, "density": f"{up * top}x^{power}*({length}-x)/{length**top}"},
        symbols=within,
    )
    numbers = {"length": length, "power": power, "shape": shape, "a": a, "b": b, "up": up, "top": top}
    return Numeric(
        numbers | {"whole": str(whole), "c": str(1 / whole), "past_a": 1 - at_a, "past_b": 1 - at_b},
        (1 - at_b) / (1 - at_a),
        mistakes={"unconditional": 1 - at_b, "fails": (at_b - at_a) / (1 - at_a), "wrong_side": at_a / at_b},
        steps={
            "constant": Numeric({}, float(1 / whole), {"area": float(whole), "flat": 1 / length}),
            "cdf": cdf,
        },
    )


def crystal_size(rng: Random) -> Symbolic:
    length, (power, size) = rng.randint(2, 12), rng.choice([(2, "face"), (3, "volume")])
    y, cdf = {"y": (0.5, 3.5)}, f"y^(1/{power})/{length}"
    numbers = {"length": length, "power": power, "raised": "X²" if power == 2 else "X³", "most": length**power}
    return Symbolic(
        numbers | {"size": say(f"problems.crystal_size.labels.{size}")},
        f"y^(-{power - 1}/{power})/{power * length}",
        {"cdf": cdf, "flat": f"1/{length**power}", "unchanged": f"1/{length}"},
        symbols=y,
        steps={"cdf": Symbolic({}, cdf, {"flat": f"y/{length**power}", "raised": f"y^{power}/{length}"}, symbols=y)},
    )


PROBLEMS = by_level(
    [height_times_width, both_ends, median_by_eye, false_claim], [with_the_jump], [battery_life, crystal_size]
)
