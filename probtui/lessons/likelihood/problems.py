"""Problems: Likelihood."""

import math
from random import Random

from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.generators import by_level, one_false
from probtui.model.layers import Marks
from probtui.model.phrase import say
from probtui.model.problem import Estimate, Listed, Numeric, Pick, Symbolic


def coin_sequence(rng: Random) -> Numeric:
    theta, heads, tails = rng.randint(2, 18) / 20, rng.randint(1, 3), rng.randint(1, 3)
    tosses, other = rng.sample("H" * heads + "T" * tails, heads + tails), round(1 - theta, 2)
    factors = [theta if toss == "H" else other for toss in tosses]
    answer = math.prod(factors)
    return Numeric(
        {"theta": theta, "other": other, "tosses": tosses, "factors": factors},
        answer,
        mistakes={"added": sum(factors), "any_order": math.comb(len(tosses), heads) * answer, "heads": theta**heads},
    )


def peak_by_eye(rng: Random) -> Estimate:
    centre, reach = rng.uniform(17, 83), rng.uniform(34, 48)
    side = 1 if centre < 50 else -1
    # One far reading draws the mean clear of the median.
    offsets = [*(rng.uniform(-5, 5) for _ in range(4)), reach]
    readings = rng.sample([round(centre + side * (offset - reach / 5)) for offset in offsets], 5)
    figure = Plot(
        Axis(0, 100, ticks={x: str(x) for x in range(0, 101, 10)}),
        Axis(0.5, 5.5, say("problems.peak_by_eye.labels.readings"), ticks={}),
        [Marks(readings, range(1, 6))],
        about=say("problems.peak_by_eye.labels.about", readings=readings),
    )
    mistakes = {"median": sorted(readings)[2], "midrange": (min(readings) + max(readings)) / 2}
    return Estimate({"readings": readings}, sum(readings) / 5, mistakes, within=4, mark="x", figure=figure)


def predict_copies(rng: Random) -> Numeric:
    n, copies, width = rng.randint(3, 8), rng.randint(3, 9), rng.randint(4, 30) / 10
    return Numeric(
        {"n": n, "copies": copies, "total": n * copies, "width": width},
        width / math.sqrt(copies),
        mistakes={"same": width, "no_root": width / copies, "all_readings": width / math.sqrt(n * copies)},
    )


def false_claim(rng: Random) -> Pick | None:
    n, low, times, sigma = rng.randint(3, 5), rng.randint(1, 3) / 10, rng.randint(2, 3), rng.randint(1, 6) / 20
    labels = "problems.false_claim.labels"
    return one_false(
        rng,
        {"n": n, "low": low, "high": low * times, "times": times, "sigma": sigma},
        product=(low**n, n * low),
        ratio=(times**n, times),
        area=(1 / (n + 1), 1),
        meaning=(say(f"{labels}.of_data", low=low), say(f"{labels}.of_theta", low=low)),
        above_one=(1 / (sigma * math.sqrt(math.tau)), 1),
    )


def compare_means(rng: Random) -> Numeric:
    points, sigma = sorted(rng.sample(range(-3, 5), 3)), rng.choice([0.5, 1, 2, 3])
    first, second = means = rng.sample(range(-2, 4), 2)
    squares = [[(x - mu) ** 2 for x in points] for mu in means]
    sums = [sum(row) for row in squares]
    gap = (sums[1] - sums[0]) / (2 * sigma**2)
    slips = {
        "unsquared": [sum(abs(x - mu) for x in points) for mu in means],
        "squared_sum": [sum(x - mu for x in points) ** 2 for mu in means],
    }
    working = {"first_squares": squares[0], "second_squares": squares[1], "first_sum": sums[0], "second_sum": sums[1]}
    return Numeric(
        {"points": points, "sigma": sigma, "first": first, "second": second, **working},
        gap,
        mistakes={"sign": -gap, "no_half": 2 * gap},
        steps={"squares": Listed({}, sums, slips)},
        demo={"points": tuple(map(float, points)), "sigma": sigma, "mu": first},
    )


def two_sensors(rng: Random) -> Symbolic:
    first, second = rng.sample(range(2, 10), 2)
    a, b, readings = first**2, second**2, {"x": (10.0, 30.0), "y": (10.0, 30.0)}
    squares = Symbolic(
        {},
        f"(x-μ)^2/{2 * a}+(y-μ)^2/{2 * b}",
        {"sds": f"(x-μ)^2/{2 * first}+(y-μ)^2/{2 * second}", "no_half": f"(x-μ)^2/{a}+(y-μ)^2/{b}"},
        symbols={**readings, "μ": (10, 30)},
    )
    linear = Symbolic({}, f"x/{a}+y/{b}", {"no_two": f"x/{2 * a}+y/{2 * b}", "sign": f"-x/{a}-y/{b}"}, symbols=readings)
    common = math.gcd(a, b)
    on_x, on_y = (weight // common if weight > common else "" for weight in (b, a))
    return Symbolic(
        {"first": first, "second": second, "a": a, "b": b},
        f"({on_x}x+{on_y}y)/{(a + b) // common}",
        {"mean": "(x+y)/2", "sds": f"({second}x+{first}y)/{first + second}", "reversed": f"({a}x+{b}y)/{a + b}"},
        symbols=readings,
        steps={"squares": squares, "linear": linear},
    )


def rival_rates(rng: Random) -> Symbolic:
    low, gap, days = rng.randint(2, 6), rng.randint(2, 6), {"n": range(2, 30)}
    high = low + gap
    log_ratio = f"log({high}/{low})"
    day = Symbolic(
        {},
        f"x*{log_ratio}-{gap}",
        {"no_exp": f"x*{log_ratio}", "sign": f"x*{log_ratio}+{gap}"},
        symbols={"x": range(12)},
    )
    total = Symbolic(
        {},
        f"s*{log_ratio}-{gap}n",
        {"once": f"s*{log_ratio}-{gap}", "twice": f"n*(s*{log_ratio}-{gap})"},
        symbols={**days, "s": range(10, 200)},
    )
    return Symbolic(
        {"low": low, "high": high},
        f"{gap}n/{log_ratio}",
        {"halfway": f"{low + high}n/2", "one_day": f"{gap}/{log_ratio}"},
        symbols=days,
        steps={"day": day, "total": total},
    )


PROBLEMS = by_level(
    [coin_sequence, peak_by_eye, predict_copies, false_claim], [compare_means], [two_sensors, rival_rates]
)
