"""Problems: Marginals."""

import math
from fractions import Fraction
from random import Random

from probtui.lessons.shared_table import OTHER, draw_table, table_numbers
from probtui.math.tables.joint import marginal_x, marginal_y
from probtui.model.cell_controls import JointTable
from probtui.model.generators import by_level, one_false
from probtui.model.problem import Listed, Numeric, Pick, Symbolic


def add_up(rng: Random) -> Numeric:
    table, kept, index = draw_table(rng), rng.choice("xy"), rng.randrange(2)
    joint = table.joint if kept == "x" else table.joint.T
    terms = joint[:, index]
    return Numeric(
        {
            **table_numbers(table),
            "variable": kept.upper(),
            "other": OTHER[kept].upper(),
            "at": index + 1,
            "terms": terms,
        },
        float(marginal_x(joint)[index]),
        mistakes={"wrong_way": float(marginal_y(joint)[index]), "averaged": float(terms.mean())},
        demo={"table": table, "axis": OTHER[kept]},
    )


def rebuild(rng: Random) -> Listed:
    first, second = (5 * share for share in rng.sample(range(3, 20), 2))
    p_x, p_y, excess = first / 100, second / 100, (first + second - 100) / 100
    least, most = max(excess, 0), min(p_x, p_y)
    mistakes = {"product": [p_x * p_y] * 2, "larger": [least, max(p_x, p_y)]}
    if excess:
        mistakes |= {"zero": [0, most]} if excess > 0 else {"negative": [excess, most]}
    rest = f"{-excess:+g}" if excess else ""
    neither = Symbolic({}, f"c{rest}", {"subtracted": f"-c{rest}", "not_both": "1-c"}, symbols={"c": (0.05, 0.5)})
    numbers = {"p_x": p_x, "p_y": p_y, "least": least, "most": most}
    return Listed(numbers, [least, most], mistakes, steps={"neither": neither})


def misleading_peak(rng: Random) -> tuple[JointTable, int, int]:
    """A table whose likeliest column is not the one with the largest cell, and those two columns."""
    lonely, likeliest, third = rng.sample(range(3), 3)
    peak = rng.randint(26, 32)
    columns = {lonely: [peak, rng.randint(2, 7)], likeliest: [rng.randint(20, 25), rng.randint(20, 25)]}
    rest = 100 - sum(map(sum, columns.values()))
    columns[third] = [part := rng.randint(rest // 3, 2 * rest // 3), rest - part]
    top, bottom = zip(*(rng.sample(columns[x], 2) for x in range(3)), strict=True)
    return JointTable((top, bottom)), likeliest + 1, lonely + 1


def false_claim(rng: Random) -> Pick | None:
    table, likeliest, lonely = misleading_peak(rng)
    p_x, p_y = marginal_x(table.joint).tolist(), marginal_y(table.joint).tolist()
    return one_false(
        rng,
        {**table_numbers(table), "p_x": p_x, "column": p_x[2], "row": p_y[0]},
        keeps_x=(p_x[0], p_y[0]),
        keeps_y=(p_y[1], p_x[1]),
        no_average=(p_x[2], p_x[2] / 2),
        same_peak=(likeliest, lonely),
        ceiling=(min(p_x[2], p_y[0]), max(p_x[2], p_y[0])),
    )


def fourth_cell(rng: Random) -> Numeric:
    both, only_late, only_rain = (rng.randint(4, 25) for _ in range(3))
    table = JointTable(((both, only_late), (only_rain, 100 - both - only_late - only_rain)))
    joint = table.joint
    rain, late = float(marginal_x(joint)[0]), float(marginal_y(joint)[0])
    dry_late = Numeric({}, only_late / 100, {"multiplied": (1 - rain) * late, "beside": only_rain / 100})
    return Numeric(
        {"rain": rain, "late": late, "both": both / 100, "only_late": only_late / 100, "dry": 1 - rain},
        float(joint[1, 1]),
        mistakes={"multiplied": (1 - rain) * (1 - late), "twice": 1 - rain - late, "not_both": 1 - both / 100},
        steps={"dry_late": dry_late},
        demo={"table": table},
    )


def from_formula(rng: Random) -> Listed:
    a, b = rng.sample(range(2, 9), 2)
    ys = range(1, rng.randint(2, 4) + 1)
    totals = [sum(a * x + b * y for y in ys) for x in (1, 2, 3)]
    whole, first_row = sum(totals), [a * x + b for x in (1, 2, 3)]
    return Listed(
        {"a": a, "b": b, "ys": list(ys), "first": [a + b * y for y in ys], "totals": totals, "whole": whole},
        [total / whole for total in totals],
        mistakes={"one_row": [cell / whole for cell in first_row], "dropped": [1 / 6, 2 / 6, 3 / 6], "no_c": totals},
        steps={
            "columns": Listed({}, totals, {"once": [a * x + b * sum(ys) for x in (1, 2, 3)]}),
            "constant": Numeric({}, 1 / whole, {"total": whole, "cells": 1 / (3 * len(ys))}, lesson="joint"),
        },
    )


def power(symbol: str, exponent: int) -> str:
    return ("", symbol, f"{symbol}²", f"{symbol}³", f"{symbol}⁴", f"{symbol}⁵", f"{symbol}⁶")[exponent]


def times(factor: Fraction, formula: str) -> str:
    """Their product as it would be written by hand, with no idle 1."""
    top = formula if factor.numerator == 1 and formula else f"{factor.numerator}{formula}"
    return top if factor.denominator == 1 else f"{top}/{factor.denominator}"


def on_a_triangle(rng: Random) -> Symbolic:
    m, n, end = rng.randint(1, 3), rng.randint(0, 2), rng.randint(1, 2)
    degree = m + n + 2
    c = Fraction((n + 1) * degree, end**degree)
    along_y = Symbolic(
        {},
        times(Fraction(1, n + 1), f"c{power('x', degree - 1)}"),
        {"square": times(Fraction(end ** (n + 1), n + 1), f"c{power('x', m)}")},
        symbols={"c": (0.5, 2), "x": (0.1, 0.9)},
    )
    constant = Numeric({}, float(c), {"volume": float(1 / c), "square": (m + 1) * (n + 1) / end**degree})
    factor, top = c / (m + 1), end ** (m + 1)
    written = {"c": str(c), "factor": f"({c})" if c.denominator > 1 else str(c), "volume": str(1 / c)}
    return Symbolic(
        {"m": m, "n": n, "end": end, "shape": power("x", m) + power("y", n), **written},
        times(factor, f"{power('y', n)}({top}-{power('y', m + 1)})"),
        {"square": times(factor * top, power("y", n)), "wrong_side": times(factor, power("y", degree - 1))},
        symbols={"y": (0.1, 0.9)},
        steps={"along_y": along_y, "constant": constant},
    )


def hidden_unit(rng: Random) -> Numeric:
    a, b, w = rng.choice([-2, -1.5, -1, -0.5, 0.5, 1]), rng.choice([-1, -0.5, 0.5, 1]), rng.choice([-2, -1, 1, 1.5, 2])
    weights = [math.exp(a * x + b * z + w * x * z) for x in (0, 1) for z in (0, 1)]
    total, on = sum(weights), weights[2:]
    exponents = [0, b, a, a + b + w]
    return Numeric(
        {"a": a, "b": b, "w": w, "exponents": exponents, "weights": weights, "on": on, "total": total},
        sum(on) / total,
        mistakes={"one_cell": on[1] / total, "wrong_way": sum(weights[1::2]) / total, "dropped": on[0] / (1 + on[0])},
        steps={
            "weights": Listed({}, weights, {"exponents": exponents, "zero": [0, *weights[1:]]}),
            "total": Numeric({}, total, {"inverse": 1 / total, "part": sum(on)}, lesson="joint"),
        },
    )


PROBLEMS = by_level([add_up, false_claim], [rebuild, fourth_cell, from_formula], [on_a_triangle, hidden_unit])
