"""Problems: Conditioning."""

from random import Random

from probtui.lessons.shared_table import OTHER, draw_table, event_name, table_numbers
from probtui.math.tables.joint import factorise, marginal_x, marginal_y
from probtui.model.axis import Axis
from probtui.model.cell_controls import JointTable
from probtui.model.figures import Plot
from probtui.model.generators import by_level, one_false
from probtui.model.layers import Bars
from probtui.model.phrase import say
from probtui.model.problem import Estimate, Listed, Numeric, Pick, Symbolic, are_apart


def from_table(rng: Random) -> Numeric | None:
    table, given, row, column = draw_table(rng), rng.choice("xy"), rng.randrange(2), rng.randrange(3)
    joint, other = table.joint, OTHER[given]
    cell, place = float(joint[row, column]), {"x": column, "y": row}
    kept = (joint[:, column] if given == "x" else joint[row]).tolist()
    if kept.count(cell) > 1:  # The wrong cell would score too
        return None
    totals = {"x": float(marginal_x(joint)[column]), "y": float(marginal_y(joint)[row])}
    names = {"known": event_name(table, given, place[given]), "asked": event_name(table, other, place[other])}
    return Numeric(
        {**table_numbers(table), **names, "cell": cell, "evidence": totals[given]},
        cell / totals[given],
        mistakes={"joint": cell, "reversed": cell / totals[other], "marginal": totals[other]},
        demo={"table": table, "given": given, "at": place[given] + 1},
    )


def from_counts(rng: Random) -> Numeric:
    total, spam, linked = rng.choice([200, 250, 400, 500]), rng.randrange(40, 91, 5), rng.randrange(40, 101, 5)
    both = rng.randint(10, 38)
    table = JointTable(((both, spam - both), (linked - both, total - spam - linked + both)))
    return Numeric(
        {"total": total, "spam": spam, "linked": linked, "both": both},
        both / linked,
        mistakes={"joint": both / total, "reversed": both / spam, "marginal": spam / total},
        demo={"table": table, "given": "x", "at": 1},
    )


def slice_by_eye(rng: Random) -> Estimate:
    weights, least = [rng.randint(1, 6) for _ in range(6)], rng.randint(2, 6)
    cells, part, evidence = [weight / 100 for weight in weights], sum(weights[least - 1 :]) / 100, sum(weights) / 100
    figure = Plot(
        Axis(0.4, 6.6, "y", whole=True),
        Axis(0, 0.06, "P(X=1, y)", ticks={height / 100: f"{height / 100:g}" for height in range(0, 7, 2)}),
        [Bars(range(1, 7), cells)],
        about=say("problems.slice_by_eye.labels.about", cells=cells),
    )
    numbers = {"cells": cells, "least": least, "part": part, "evidence": evidence}
    return Estimate(numbers, part / evidence, {"joint": part}, within=0.06, figure=figure)


def false_claim(rng: Random) -> Pick | None:
    table = draw_table(rng)
    (p_x, given_x), p_y = factorise(table.joint), marginal_y(table.joint)
    if not are_apart(given_x[0, 1], p_y[0]):
        return None
    ways = [say(f"problems.false_claim.labels.{way}") for way in ("above", "below")]
    right, wrong = ways if given_x[0, 1] > p_y[0] else ways[::-1]
    numbers = {"row": p_y[1], "column": p_x[2], "across": given_x[0].tolist(), "after": given_x[0, 1], "before": p_y[0]}
    return one_false(
        rng,
        {**table_numbers(table), **numbers},
        symmetric=(table.joint[1, 0] / p_y[1], given_x[1, 0]),
        rescaled=(given_x[1, 2], table.joint[1, 2]),
        sums_to_one=(1, p_x[2]),
        sums_over_x=(given_x[0].sum(), 1),
        either_way=(right, wrong),
    )


def predict_scaling(rng: Random) -> Listed:
    table, at, factor = draw_table(rng), rng.randint(1, 3), rng.choice([2, 3, 4, 5, 10])
    cells = table.joint[:, at - 1].tolist()
    before, share = sum(cells), cells[0] / sum(cells)
    grown = factor * before
    total = 1 - before + grown
    numbers = {"before": before, "rest": 1 - before, "grown": grown, "total": total, "top": factor * cells[0]}
    return Listed(
        {**table_numbers(table), **numbers, "at": at, "factor": factor, "after": grown / total, "share": share},
        [grown / total, share],
        mistakes={
            "scaled": [grown / total, factor * share],
            "nothing": [before, share],
            "unnormalised": [grown, share],
            "joint": [grown / total, factor * cells[0] / total],
        },
        steps={"total": Numeric({}, total, {"everything": factor, "twice": 1 + grown}, lesson="joint")},
        demo={"table": table, "given": "x", "at": at},
    )


def at_least_one(rng: Random) -> Numeric:
    n = rng.randint(6, 16)
    least = rng.randint(3, n - 1)
    low, high = least - 1, n - least + 1
    left = n**2 - low**2
    return Numeric(
        {"n": n, "least": least, "low": low, "high": high, "left": left},
        high / left,
        mistakes={"other_spin": 1 / n, "joint": high / n**2, "every_double": n / left},
        steps={
            "left": Numeric({}, left, {"twice": 2 * high * n, "first": high * n}, exact=True, lesson="events"),
            "doubles": Numeric({}, high, {"every_double": n, "above": high - 1}, exact=True),
        },
    )


def density_slice(rng: Random) -> Numeric | None:
    k, at, end = rng.randint(2, 6), rng.randint(1, 4), rng.choice([3, 4, 5, 6])
    if len({k, at, end}) < 3:  # So that each can be told from the others in the working
        return None
    wait = rng.randint(1, end - 1)
    area, tail = (at * (end - start) + k * (end**2 - start**2) / 2 for start in (0, wait))
    density = Symbolic({}, f"({at}+{k}y)/{area:g}", {"unscaled": f"{at}+{k}y"}, symbols={"y": (0.1, 2.9)})
    return Numeric(
        {"k": k, "at": at, "end": end, "wait": wait, "area": area, "tail": tail},
        tail / area,
        mistakes={"below": 1 - tail / area, "flat": 1 - wait / end, "height": (at + k * wait) / area},
        steps={
            "area": Numeric(
                {}, area, {"constant": at + k * end**2 / 2, "unhalved": at * end + k * end**2}, lesson="marginal"
            ),
            "density": density,
        },
    )


PROBLEMS = by_level(
    [from_table, from_counts, slice_by_eye, false_claim], [predict_scaling], [at_least_one, density_slice]
)
