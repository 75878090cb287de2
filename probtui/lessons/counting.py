"""Four ways to count k draws from n things, and how soon a repeat turns up."""

import itertools
import math
from random import Random

import numpy as np

from probtui.math.counting import (
    collision,
    collision_curve,
    combinations,
    hit_chance,
    hit_curve,
    multisets,
    permutations,
    rounded_counts,
    sequences,
)
from probtui.model.axis import Axis
from probtui.model.controls import Number
from probtui.model.figures import Panels, Plot, Sheet
from probtui.model.layers import Line, Marks, Role, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Words, say
from probtui.model.problem import Numeric, Pick
from probtui.model.state import State

MOST_DIGITS = 3990  # Python refuses to print much longer integers
DAYS = 365


K = Number("k", 23, 0, 100, 1, symbol="k", whole=True, limits=(0, 100_000))
CONTROLS = (Number("n", DAYS, 1, 10_000, symbol="n", whole=True, limits=(1, 1e15)), K)


def results(n: int, k: int) -> Values:
    """Counts are exact integers while nᵏ can be printed. Beyond that, the large ones are text such as `1.00e6000`."""
    if k * math.log10(max(n, 2)) <= MOST_DIGITS:
        exact = {count.__name__: count(n, k) for count in (sequences, permutations, multisets, combinations)}
        return {**exact, "collision": collision(n, k), "hit": hit_chance(n, k)}
    counts, repeat, hit = rounded_counts(n, k)
    written = {name: round(c) if c < 10**40 else f"{c:.2e}".replace("+", "") for name, c in counts.items()}
    return {**written, "collision": repeat, "hit": hit}


def listing(n: int, k: int) -> list[list[Words]]:
    """Every way written out, for this case if it is small enough and otherwise for two draws from three."""
    if not (n <= 4 and 1 <= k <= 3 and n**k <= 9):
        n, k = 3, 2
    letters = "ABCD"[:n]
    kinds = {
        "ordered": (itertools.product(letters, repeat=k), itertools.permutations(letters, k)),
        "unordered": (itertools.combinations_with_replacement(letters, k), itertools.combinations(letters, k)),
    }
    rows: list[list[Words]] = [["", "", ""], [say("listing"), f"n = {n}, k = {k}", ""]]
    for name, columns in kinds.items():
        repeating, fresh = (["".join(way) for way in ways] or ["-"] for ways in columns)
        for start in range(0, len(repeating), 3):
            cells = (" ".join(ways[start : start + 3]) for ways in (repeating, fresh))
            rows.append(["" if start else say(name), *cells])
    return rows


def count_table(n: int, k: int, values: Values) -> Sheet:
    count = {name: say("count", count=values[name]) for name in values}
    rows: list[list[Words]] = [
        [say("ordered"), "nᵏ", "n!/(n−k)!"],
        ["", count["sequences"], count["permutations"]],
        [say("unordered"), "C(n+k−1,k)", "C(n,k)"],
        ["", count["multisets"], count["combinations"]],
        *listing(n, k),
    ]
    return Sheet(["", say("repeats"), say("no_repeats")], rows, title=say("ways"), about=say("about_ways", **values))


def scene(state: State) -> Scene:
    n, k = state.n, state.k
    values = {**results(n, k), "pairs": combinations(k, 2)}
    numbers = {**values, "n": n, "k": k}
    across = Axis(0, 100 if max(n, k) > 10 else 10, "k", whole=True).holding([k])
    most = int(across.high)
    draws = np.arange(most + 1)
    layers = [
        Line(draws, collision_curve(n, most), role=Role.TRUTH, label=say("any_repeat")),
        Line(draws, hit_curve(n, most), role=Role.PRIOR, label=say("one_value")),
        Segments(k, 0, k, values["collision"], role=Role.FOCUS, dashed=True),
        Marks(k, values["collision"], role=Role.FOCUS),
    ]
    plot = Plot(across, Axis(0, 1), layers, title=say("birthdays"), about=say("about_curve", **numbers), edits=("k",))
    # Rounding reaches 1 long before a repeat is certain.
    result = "nearly_certain" if k <= n and values["collision"] > 0.99999 else "result"
    readouts = [say(key, **numbers) for key in ("collision_here", result, "pigeonhole" if k > n else "pairs")]
    return Scene(Panels([plot, count_table(n, k, values)]), values, readouts)


def facts() -> Values:
    return {"birthday": collision(DAYS, 23), "yours": hit_chance(DAYS, 23), "pairs": combinations(23, 2)}


def committee(rng: Random) -> Numeric:
    n, k = rng.randint(6, 12), rng.randint(2, 4)
    return Numeric(
        {"n": n, "k": k, "factors": list(range(n, n - k, -1)), "orders": math.factorial(k)},
        combinations(n, k),
        mistakes={"ordered": permutations(n, k), "sequences": sequences(n, k), "repeats": multisets(n, k)},
        exact=True,
        demo={"n": n, "k": k},
    )


def repeat_chance(rng: Random) -> Numeric:
    n, k = rng.choice([6, 8, 10, 12, 20]), rng.randint(3, 4)
    chance = collision(n, k)
    return Numeric(
        {"n": n, "k": k, "factors": list(range(n, n - k, -1)), "all": sequences(n, k), "fresh": permutations(n, k)},
        chance,
        mistakes={"none": 1 - chance, "pairs": combinations(k, 2) / n, "first": hit_chance(n, k - 1)},
        demo={"n": n, "k": k},
    )


def which_count(rng: Random) -> Pick:
    n, k = rng.randint(5, 9), rng.randint(3, 4)
    counts = {count.__name__: count(n, k) for count in (sequences, permutations, combinations, multisets)}
    answer = rng.choice(list(counts))
    story = say(f"story_{answer}", n=n, k=k)
    return Pick({"n": n, "k": k, "story": story, **counts}, answer, list(counts), demo={"n": n, "k": k})


LESSON = Lesson(
    "counting",
    CONTROLS,
    scene,
    challenges=(
        Challenge(
            "nearly_sure",
            lambda state, values: (
                state.n == DAYS and collision(DAYS, max(state.k - 1, 0)) < 0.99 <= values["collision"]
            ),
            {"k": "57"},
        ),
        Challenge(
            "twice_the_draws",
            lambda state, values: state.k == 46 and abs(values["collision"] - 0.5) < 0.02,
            {"k": "46", "n": "1500"},
        ),
        Challenge("pigeonhole", lambda state, values: state.k == state.n + 1 > 2, {"n": "20", "k": "21"}),
    ),
    problems={"committee": committee, "repeat_chance": repeat_chance, "which_count": which_count},
    source=(sequences, permutations, combinations, multisets, collision),
    facts=facts,
    playback=sweep(K),
)
