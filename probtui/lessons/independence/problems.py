"""Problems: Independence."""

from random import Random

from probtui.lessons.shared_table import draw_table, table_numbers
from probtui.math.tables.joint import free_parameters, marginal_x, marginal_y, residuals
from probtui.model.cell_controls import JointTable
from probtui.model.generators import by_level, one_false
from probtui.model.problem import Listed, Numeric, Pick, Symbolic


def count_parameters(rng: Random) -> Numeric:
    values, variables = rng.randint(2, 10), rng.randint(3, 9)
    general, separate = free_parameters((values,) * variables)
    return Numeric(
        {"values": values, "variables": variables, "each": values - 1, "general": general},
        separate,
        mistakes={"general": general, "no_sums": values * variables, "one_sum": values * variables - 1},
        exact=True,
    )


def complete_table(rng: Random) -> Numeric | None:
    (left, right), (top, bottom) = rng.sample(range(1, 10), 2), rng.sample(range(1, 7), 2)
    a, b, c, d = top * left, top * right, bottom * left, bottom * right
    if c == b or c + b <= a:  # Rows and columns must look different, and every wrong route must give a weight
        return None
    return Numeric(
        {"a": a, "b": b, "c": c, "first": f"{a:3}  {b:3}", "second": f"{c:3}    ?"},
        d,
        mistakes={"shifted": c + b - a, "repeated": c, "inverted": a * c / b},
        demo={"table": JointTable(((a, b), (c, d)))},
    )


def false_claim(rng: Random) -> Pick | None:
    a, b = (share / 20 for share in rng.sample(range(2, 10), 2))
    return one_false(
        rng,
        {"a": a, "b": b, "not_a": 1 - a, "not_b": 1 - b},
        uniform=((1 - a) * (1 - b), 0.25),
        rows=(b, 1 - b),
        mutual=(a, a * b),
        either=(a + b - a * b, a + b),
        differ=(a * (1 - b) + (1 - a) * b, a * (1 - b)),
    )


def residual_at(rng: Random) -> Numeric:
    table, row, column = draw_table(rng), rng.randrange(2), rng.randrange(3)
    joint = table.joint
    p_x, p_y, gap = marginal_x(joint)[column], marginal_y(joint)[row], float(residuals(joint)[row, column])
    return Numeric(
        {**table_numbers(table), "x": column + 1, "y": row + 1, "cell": joint[row, column], "p_x": p_x, "p_y": p_y},
        gap,
        mistakes={"product": float(p_x * p_y), "sign": -gap, "uniform": float(joint[row, column] - 1 / joint.size)},
        steps={
            "totals": Listed({}, [p_x, p_y], {"swapped": [p_y, p_x], "averaged": [p_x / 2, p_y / 3]}, lesson="marginal")
        },
        demo={"table": table},
    )


def two_words(rng: Random) -> Numeric:
    spam = rng.randint(2, 6) / 10
    free, win = (tenths / 10 for tenths in rng.sample(range(3, 9), 2))
    free_else, win_else = (rng.choice([0.05, 0.1, 0.2]) for _ in range(2))
    rest = 1 - spam
    p_free, p_win = spam * free + rest * free_else, spam * win + rest * win_else
    both = spam * free * win + rest * free_else * win_else
    rates = {"free": free, "win": win, "free_else": free_else, "win_else": win_else}
    return Numeric(
        {**rates, "spam": spam, "rest": rest, "p_free": p_free, "p_win": p_win, "both": both},
        both / p_free,
        mistakes={"independent": p_win, "joint": both, "reversed": both / p_win},
        steps={
            "one": Numeric({}, p_free, {"unweighted": free + free_else, "spam_only": spam * free}, lesson="marginal"),
            "both": Numeric({}, both, {"independent": p_free * p_win, "spam_only": spam * free * win}),
        },
    )


def pump_station(rng: Random) -> Numeric:
    n, pump, motor = rng.randint(2, 4), rng.randrange(55, 86, 5) / 100, rng.randint(85, 97) / 100
    none = (1 - pump) ** n
    fails = 1 - motor * (1 - none)
    return Numeric(
        {"n": n, "pump": pump, "motor": motor, "stuck": 1 - pump, "dead": 1 - motor, "some": 1 - none, "fails": fails},
        (1 - motor) / fails,
        mistakes={"before": 1 - motor, "alone": (1 - motor) * (1 - none) / fails, "reversed": 1},
        steps={
            "some": Numeric({}, 1 - none, {"all": pump**n, "none": none}),
            "fails": Numeric({}, fails, {"added": 1 - motor + none, "both": (1 - motor) * none, "works": 1 - fails}),
        },
    )


def count_a_model(rng: Random) -> Symbolic:
    classes = rng.randint(3, 9)
    # What each later factor is conditioned on, and how many settings that has.
    parents, rows = rng.choice(
        [("y", f"{classes}"), ("xᵢ₋₁", "K"), ("xᵢ₋₁, y", f"{classes}K"), ("x₁, y", f"{classes}K")]
    )
    sizes, start, each = {"K": range(2, 9)}, f"{classes}K-1", f"{rows}(K-1)"
    return Symbolic(
        {"classes": classes, "free": classes - 1, "parents": parents, "rows": rows},
        f"{start}+{each}(n-1)",
        {"shared": f"{start}+{each}", "all_n": f"{start}+{each}n", "general": f"{classes}K^n-1"},
        symbols={**sizes, "n": range(3, 9)},
        steps={
            "start": Symbolic(
                {}, start, {"no_sums": f"{classes}+{classes}K", "one": f"{classes - 2}+K"}, symbols=sizes
            ),
            "each": Symbolic({}, each, {"no_sums": f"{rows}*K", "one_sum": f"{rows}*K-1", "one": "K-1"}, symbols=sizes),
        },
    )


PROBLEMS = by_level(
    [count_parameters, complete_table, false_claim], [residual_at, two_words], [pump_station, count_a_model]
)
