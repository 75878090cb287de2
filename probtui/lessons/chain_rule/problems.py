"""Problems: The chain rule."""

import math
from itertools import pairwise
from random import Random

from probtui.model.cell_controls import JointTable
from probtui.model.generators import by_level, one_false
from probtui.model.phrase import say
from probtui.model.problem import Listed, Numeric, Pick, Symbolic


def three_draws(rng: Random) -> Numeric:
    total = rng.randint(6, 18)
    red = rng.randint(3, total - 2)
    reds, totals = [red, red - 1, red - 2], [total, total - 1, total - 2]
    fractions = [f"{top}/{bottom}" for top, bottom in zip(reds, totals, strict=True)]
    return Numeric(
        {"total": total, "red": red, "fractions": fractions},
        math.prod(reds) / math.prod(totals),
        mistakes={
            "replaced": (red / total) ** 3,
            "same_total": math.prod(reds) / total**3,
            "last": reds[2] / totals[2],
        },
    )


def sentence_log(rng: Random) -> Numeric:
    steps = [rng.choice([0.02, 0.05, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.8]) for _ in range(3)]
    logs, product = [math.log(step) for step in steps], math.prod(steps)
    return Numeric(
        {"first": steps[0], "second": steps[1], "third": steps[2], "logs": logs, "product": product},
        sum(logs),
        mistakes={"no_log": product, "multiplied": math.prod(logs), "base_ten": math.log10(product)},
    )


def false_claim(rng: Random) -> Pick | None:
    a, b, c = rng.randint(2, 5) / 10, rng.randint(2, 9) / 10, rng.randint(2, 9) / 10
    p_y, k = rng.choice([0.5, 0.6]), rng.randint(3, 9)
    if not a * b < p_y < a * b + 1 - a - 1e-9:
        return None
    return one_false(
        rng,
        {"a": a, "b": b, "c": c, "p_y": p_y, "k": k},
        assumes=(a * b, a * p_y),
        path=(a * b * c, b * c),
        given=(b * c, a * b * c),
        any_order=(a * b / p_y, b),
        logs_add=(math.log(a) + math.log(b), math.log(a) * math.log(b)),
        saves_room=(k**2, 2 * k),
    )


def other_order(rng: Random) -> Numeric | None:
    p_x, p_y, forward = rng.randrange(10, 51, 10), rng.randrange(25, 71, 5), rng.randint(2, 9) / 10
    both = round(p_x * forward)
    if not both < p_y < 100 - p_x + both:
        return None
    table = JointTable(((both, p_y - both), (p_x - both, 100 - p_x - p_y + both)))
    joint = Numeric({}, both / 100, {"marginals": p_x * p_y / 100**2, "wrong_start": forward * p_y / 100})
    return Numeric(
        {"p_x": p_x / 100, "p_y": p_y / 100, "forward": forward, "both": both / 100},
        both / p_y,
        mistakes={"same": forward, "joint": both / 100, "upside_down": forward * p_y / p_x},
        steps={"joint": joint},
        demo={"table": table, "order": "yx"},
    )


def two_days_on(rng: Random) -> Numeric:
    stay, start = rng.randrange(45, 86, 5) / 100, rng.randrange(5, 41, 5) / 100
    paths = [stay * stay, (1 - stay) * start]
    mistakes = {"last_forks": [stay, start], "wrong_fork": [paths[0], (1 - start) * start]}
    return Numeric(
        {"stay": stay, "start": start, "clear": 1 - stay, "paths": paths},
        sum(paths),
        mistakes={"one_path": paths[0], "one_day": stay},
        steps={"paths": Listed({}, paths, mistakes)},
    )


def growing_urn(rng: Random) -> Symbolic:
    k, (main, other) = rng.randint(2, 8), rng.sample("rb", 2)
    balls = {"r": range(1, 10), "b": range(1, 10)}
    colours = {letter: say(f"problems.growing_urn.labels.{letter}") for letter in balls}
    top, bottom = f"rb({main}+{k})", f"((r+b)(r+b+{k})(r+b+{2 * k}))"
    unchanged = f"{main}^2*{other}/(r+b)^3"
    second = {"same_total": f"({main}+{k})/(r+b)", "unchanged": f"{main}/(r+b)"}
    path = {"unchanged": unchanged, "stopped": f"{top}/((r+b)(r+b+{k})^2)"}
    return Symbolic(
        {"k": k, "both": 2 * k, "main": main, "other": other, "colour": colours[main], "other_colour": colours[other]},
        f"3{top}/{bottom}",
        {"one_order": f"{top}/{bottom}", "six_orders": f"6{top}/{bottom}", "unchanged": f"3{unchanged}"},
        symbols=balls,
        steps={
            "second": Symbolic({}, f"({main}+{k})/(r+b+{k})", second, symbols=balls, lesson="conditional"),
            "path": Symbolic({}, f"{top}/{bottom}", path, symbols=balls),
        },
    )


def read_a_model(rng: Random) -> Numeric:
    share, (a0, a1, b0, b1) = rng.choice([0.2, 0.3, 0.4, 0.6, 0.7, 0.8]), (x / 10 for x in rng.sample(range(1, 10), 4))
    clicks = rng.choice([(0, 1, 0), (0, 1, 1), (1, 0, 0), (1, 0, 1), (1, 1, 0)])
    moves = list(pairwise((0, *clicks)))
    first, second = ([row[last] if x else 1 - row[last] for last, x in moves] for row in ((a0, a1), (b0, b1)))
    products = [math.prod(first), math.prod(second)]
    joints = [share * products[0], (1 - share) * products[1]]
    mixed_first = math.prod(share * one + (1 - share) * other for one, other in zip(first, second, strict=True))
    misread = {"all_ones": [(a0, a1)[last] for last, _ in moves], "no_memory": [a0 if x else 1 - a0 for x in clicks]}
    table = {"a0": a0, "a1": a1, "b0": b0, "b1": b1}
    return Numeric(
        {
            **table,
            "share": share,
            "rest": 1 - share,
            "clicks": clicks,
            "first": first,
            "second": second,
            "joints": joints,
        },
        sum(joints),
        mistakes={"unweighted": sum(products), "likelier": max(joints), "mixed_first": mixed_first},
        steps={"factors": Listed({}, first, misread), "joints": Listed({}, joints, {"no_type": products})},
    )


PROBLEMS = by_level([three_draws, sentence_log, false_claim], [other_order, two_days_on], [growing_urn, read_a_model])
