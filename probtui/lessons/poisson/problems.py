"""Problems: Poisson arrivals."""

import math
from random import Random

from probtui.math.distributions.discrete import Geometric
from probtui.math.sampling.arrivals import count_chance
from probtui.math.tables.counting import combinations
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.generators import by_level
from probtui.model.layers import Segments
from probtui.model.phrase import say
from probtui.model.problem import Estimate, Numeric, Symbolic


def count(rng: Random) -> Numeric:
    rate, duration, k = rng.choice([0.5, 0.8, 1.2, 1.5, 2]), rng.randint(2, 4), rng.randint(2, 6)
    mean = rate * duration
    answer = count_chance(mean, k)
    return Numeric(
        {"rate": rate, "duration": duration, "k": k, "mean": mean},
        answer,
        mistakes={"one_hour": count_chance(rate, k), "no_factorial": answer * math.factorial(k)},
        demo={"rate": rate, "duration": duration, "k": k},
    )


def rate_by_eye(rng: Random) -> Estimate:
    hours, size = rng.choice([2, 2, 3]), rng.randint(5, 20)
    # In separate columns of a small screen, so that each can be counted.
    times = [round(hours * place / 60, 2) for place in sorted(rng.sample(range(1, 60), size))]
    figure = Plot(
        Axis(0, hours, say("hours"), whole=True),
        Axis(0, 1, ticks={}),
        [Segments(times, 0, times, 0.6)],
        about=say("problems.rate_by_eye.labels.about", times=times, hours=hours),
    )
    numbers = {"times": times, "hours": hours, "size": size}
    return Estimate(numbers, size / hours, {"count": size, "gap": hours / size}, within=0.3, figure=figure)


def quiet_line(rng: Random) -> Numeric:
    rate, waited, more = rng.choice([2, 3, 4, 6, 9, 12]), rng.choice([10, 15, 20, 30]), rng.choice([5, 10, 15, 20])
    mean = rate * more / 60
    quiet = count_chance(mean, 0)
    return Numeric(
        {"rate": rate, "waited": waited, "more": more, "mean": mean, "quiet": quiet},
        1 - quiet,
        mistakes={"quiet": quiet, "overdue": 1 - count_chance(rate * (waited + more) / 60, 0)},
        steps={"mean": Numeric({}, mean, {"units": rate * more})},
    )


def retries(rng: Random) -> Numeric:
    mean, tries = rng.choice([2.5, 4, 5, 8, 10, 20, 25]), rng.randint(3, 12)
    p = 1 / mean
    wait = Geometric(p)
    failing = float(wait.survival(tries))
    return Numeric(
        {"mean": mean, "tries": tries, "q": 1 - p, "failing": failing},
        1 - failing,
        mistakes={"exactly": float(wait.density(tries)), "added": tries * p},
        steps={
            "chance": Numeric({}, p, {"failure": 1 - p}),
            "failing": Numeric({}, failing, {"one_short": float(wait.survival(tries - 1))}),
        },
    )


def third_order(rng: Random) -> Numeric | None:
    phone, web, minutes = rng.randint(2, 8), rng.randint(4, 12), rng.choice([6, 12, 15, 20, 30])
    mean = (phone + web) * minutes / 60
    if not 1 <= mean <= 5:
        return None
    terms = [count_chance(mean, k) for k in range(4)]
    fewer = sum(terms[:3])
    return Numeric(
        {"phone": phone, "web": web, "minutes": minutes, "mean": mean, "fewer": fewer},
        1 - fewer,
        mistakes={"exactly": terms[3], "more": 1 - sum(terms), "late": fewer},
        steps={
            "mean": Numeric({}, mean, {"hour": phone + web}),
            "fewer": Numeric({}, fewer, {"no_zero": fewer - terms[0], "three_too": sum(terms)}),
        },
    )


def whose(rng: Random) -> Symbolic:
    k, rest = rng.randint(2, 5), rng.randint(2, 5)
    n, rates = k + rest, {"a": (0.5, 3.0), "b": (0.5, 3.0)}
    powers, orders = f"a^{k}b^{rest}", math.factorial(k) * math.factorial(rest)
    joint, total = f"{powers}exp(-a-b)/{orders}", f"(a+b)^{n}exp(-a-b)"
    return Symbolic(
        {"n": n, "k": k, "rest": rest},
        f"{combinations(n, k)}{powers}/(a+b)^{n}",
        {"joint": joint, "one_order": f"{powers}/(a+b)^{n}"},
        symbols=rates,
        steps={
            "joint": Symbolic({}, joint, {"no_factorials": f"{powers}exp(-a-b)"}, symbols=rates),
            "total": Symbolic({}, f"{total}/{math.factorial(n)}", {"no_factorial": total}, symbols=rates),
        },
    )


PROBLEMS = by_level([count, rate_by_eye], [quiet_line, retries], [third_order, whose])
