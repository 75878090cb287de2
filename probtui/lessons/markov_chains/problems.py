"""Problems: Markov chains."""

from random import Random

import numpy as np

from probtui.lessons.markov_chains.transitions import Moves
from probtui.lessons.random_shares import split_total
from probtui.math.numerics.arrays import Array, normalised
from probtui.math.tables.markov import after_steps, balance
from probtui.model.generators import by_level
from probtui.model.problem import Listed, Numeric, Symbolic


def draw_moves(rng: Random) -> Moves:
    return Moves(tuple(split_total(rng, 10, 3) for _ in range(3)))


def rows_of(matrix: Array) -> dict[str, list[float]]:
    return dict(zip(("first", "second", "third"), matrix.tolist(), strict=True))


def one_path(rng: Random) -> Numeric:
    matrix, (middle, end) = draw_moves(rng).joint, rng.choice([(1, 2), (2, 1)])
    factors = [matrix[0, middle], matrix[middle, middle], matrix[middle, end]]
    return Numeric(
        {**rows_of(matrix), "middle": middle + 1, "end": end + 1, "factors": factors},
        float(np.prod(factors)),
        mistakes={
            "columns": matrix[middle, 0] * factors[1] * matrix[end, middle],
            "no_stay": factors[0] * factors[2],
        },
    )


def one_step(rng: Random) -> Listed:
    matrix, now = draw_moves(rng).joint, normalised(split_total(rng, 10, 3))
    return Listed(
        {**rows_of(matrix), "now": now.tolist(), "terms": (now * matrix[:, 0]).tolist()},
        after_steps(now, matrix, 1).tolist(),
        {"rows": (matrix @ now).tolist(), "stayers": (now * matrix.diagonal()).tolist()},
    )


def three_days(rng: Random) -> Numeric:
    a, b = rng.randint(1, 12) * 5, rng.randint(1, 12) * 5
    moves = Moves(((100 - a, a), (b, 100 - b)))
    second, third = (float(after_steps(np.eye(2)[0], moves.joint, n)[0]) for n in (2, 3))
    stay = 1 - a / 100
    return Numeric(
        {"a": a / 100, "b": b / 100, "stay": stay, "second": second, "other": 1 - second},
        third,
        mistakes={"never_left": stay**3, "no_return": second * stay},
        steps={"second": Numeric({}, second, {"never_left": stay**2}, lesson="marginal")},
        demo={"transitions": moves, "steps": 3},
    )


def three_in_line(rng: Random) -> Listed:
    a, b, c, d = (rng.randint(1, 5) for _ in range(4))
    moves = Moves(((10 - a, a, 0), (b, 10 - b - c, c), (0, d, 10 - d)))
    second, third = a / b, a * c / (b * d)
    return Listed(
        {
            "a": a / 10,
            "b": b / 10,
            "c": c / 10,
            "d": d / 10,
            "second": second,
            "third": third,
            "total": 1 + second + third,
        },
        balance(moves.joint).tolist(),
        {"unscaled": [1, second, third], "inverted": normalised([1, 1 / second, 1 / third]).tolist()},
        steps={
            "second": Numeric({}, second, {"inverted": 1 / second}),
            "third": Numeric({}, third, {"one_link": c / d}),
        },
        demo={"transitions": moves},
    )


def noisy_copies(rng: Random) -> Symbolic:
    flip, sure, count = rng.choice([5, 10, 15, 20, 30]), rng.choice([70, 80, 90, 100]), {"n": range(1, 7)}
    f, kept, gap, unflipped = flip / 100, (100 - 2 * flip) / 100, (sure - 50) / 100, (100 - flip) / 100
    return Symbolic(
        {"flip": f, "sure": sure / 100, "kept": kept, "gap": gap, "unflipped": unflipped},
        f"0.5+{gap}*{kept}^n",
        {"never_flipped": f"{sure / 100}*{unflipped}^n", "gap_only": f"{gap}*{kept}^n"},
        symbols=count,
        steps={
            "update": Symbolic({}, f"{f}+{kept}p", {"no_return": f"{unflipped}p"}, symbols={"p": (0.1, 0.9)}),
            "factor": Numeric({}, kept, {"one_way": unflipped}),
        },
    )


def deuce(rng: Random) -> Numeric:
    first, second = rng.randint(7, 17) * 5 / 100, rng.randint(4, 12) * 5 / 100
    win, lose = first * second, (1 - first) * (1 - second)
    return Numeric(
        {"first": first, "second": second, "win": win, "level": 1 - win - lose},
        win / (win + lose),
        mistakes={"at_once": win, "one_return": win * (2 - win - lose)},
        steps={
            "win": Numeric({}, win, {"either": 1 - lose}, lesson="events"),
            "level": Numeric({}, 1 - win - lose, {"one_order": first * (1 - second)}, lesson="events"),
        },
    )


PROBLEMS = by_level([one_path, one_step], [three_days, three_in_line], [noisy_copies, deuce])
