"""Problems: Slopes and areas."""

from random import Random

import numpy as np

from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.generators import by_level
from probtui.model.layers import Line, Marks, Role
from probtui.model.phrase import say
from probtui.model.problem import Estimate, Listed, Numeric, Symbolic

ANY_X = {"x": (0.5, 3.0)}


def sigma_sum(rng: Random) -> Numeric:
    n, a, b = rng.randint(3, 5), rng.randint(2, 7), rng.randint(1, 9)
    terms = [a * i + b for i in range(1, n + 1)]
    mistakes = {"last": terms[-1], "once": sum(terms) - (n - 1) * b, "short": sum(terms[:-1])}
    return Numeric({"n": n, "a": a, "b": b, "terms": terms}, sum(terms), mistakes, exact=True)


def slope_by_eye(rng: Random) -> Estimate:
    slope, at = rng.choice([-1, 1]) * rng.randint(10, 50) / 10, rng.choice([0.5, 1, 1.5])
    left, right, x = 5 - slope, 5 + slope, np.linspace(0, 2, 41)
    line = left + slope * x
    layers = [
        Line(x, line + rng.choice([-3, 3]) * (x - at) ** 2, role=Role.TRUTH),
        Line(x, line, role=Role.ESTIMATE, label=say("tangent")),
        Marks(at, left + slope * at, role=Role.FOCUS),
    ]
    about = say("problems.slope_by_eye.labels.about", left=left, right=right)
    figure = Plot(Axis(0, 2, "x"), Axis(0, 10, "f(x)", ticks={y: str(y) for y in range(0, 11, 2)}), layers, about=about)
    numbers = {"at": at, "left": left, "right": right}
    return Estimate(numbers, slope, {"sign": -slope, "rise": 2 * slope}, within=0.5, figure=figure)


def area_under(rng: Random) -> Numeric:
    p, q, a = rng.randint(1, 4), rng.randint(1, 5), rng.randint(1, 2)
    b = a + rng.randint(1, 3)
    start, end = (p * x**3 + q * x**2 for x in (a, b))
    square, linear = 3 * p, 2 * q
    mistakes = {"derivative": f"{2 * square}x+{linear}", "undivided": f"{square}x^3+{linear}x^2"}
    return Numeric(
        {"square": square, "linear": linear, "a": a, "b": b, "start": start, "end": end},
        end - start,
        {"from_zero": end, "heights": square * (b**2 - a**2) + linear * (b - a)},
        steps={"undo": Symbolic({}, f"{p}x^3+{q}x^2".removeprefix("1").replace("+1x", "+x"), mistakes, symbols=ANY_X)},
    )


def uphill_step(rng: Random) -> Listed:
    p, q, x, y, rate = (
        rng.randint(2, 5),
        rng.randint(2, 5),
        rng.randint(1, 4),
        rng.randint(1, 4),
        rng.choice([0.1, 0.05]),
    )
    along_x, along_y = p * y - 2 * x, p * x - 2 * q * y
    return Listed(
        {"p": p, "q": q, "x": x, "y": y, "rate": rate, "along_x": along_x, "along_y": along_y},
        [x + rate * along_x, y + rate * along_y],
        {"downhill": [x - rate * along_x, y - rate * along_y], "step_only": [rate * along_x, rate * along_y]},
        steps={"gradient": Listed({}, [along_x, along_y], {"no_cross": [-2 * x, -2 * q * y]})},
    )


def fullest_tank(rng: Random) -> Numeric:
    k, time, start = rng.choice([3, 6, 9]), rng.randint(2, 6), 10 * rng.randint(1, 9)
    inflow = k * time**2
    gain = inflow * time - k * time**3 // 3
    return Numeric(
        {"inflow": inflow, "k": k, "start": start, "time": time, "third": k // 3, "gain": gain},
        start + gain,
        {"gain_only": gain, "no_leak": start + inflow * time},
        steps={
            "time": Numeric({}, time, {"squared": time**2}),
            "gain": Numeric({}, gain, {"straight": inflow * time / 2}),
        },
    )


def best_weight(rng: Random) -> Numeric:
    (x1, x2), y1, y2 = sorted(rng.sample(range(2, 7), 2)), rng.randint(1, 9), rng.randint(3, 12)
    squares, cross = x1**2 + x2**2, x1 * y1 + x2 * y2
    inner = {"inner": f"{2 * (x1 + x2)}w-{2 * (y1 + y2)}"}
    return Numeric(
        {"x1": x1, "x2": x2, "y1": y1, "y2": y2, "squares": squares, "cross": cross, "rest": y1**2 + y2**2},
        cross / squares,
        {"totals": (y1 + y2) / (x1 + x2), "inverted": squares / cross},
        steps={"slope": Symbolic({}, f"{2 * squares}w-{2 * cross}", inner, symbols={"w": (0.5, 3.0)})},
    )


PROBLEMS = by_level([sigma_sum, slope_by_eye], [area_under, uphill_step], [fullest_tank, best_weight])
