"""Four ways to count k draws from n things, and how soon a repeat turns up."""

import itertools
import math

import numpy as np

from probtui.math.tables.counting import (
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
from probtui.model.controls import Whole
from probtui.model.figures import Panels, Plot, Sheet
from probtui.model.layers import Line, Marks, Role, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Words, say
from probtui.model.state import State

MOST_DIGITS = 3990  # Python refuses to print much longer integers
DAYS = 365


K = Whole(23, 0, 100, 1, symbol="k", limits=(0, 100_000))


class Settings(State):
    n = Whole(DAYS, 1, 10_000, symbol="n", limits=(1, 1e15))
    k = K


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
    header: list[Words] = ["", say("repeats"), say("no_repeats")]
    return Sheet(header, rows, title=say("ways"), about=say("about_ways", **values), name="ways")


def curve_plot(state: Settings, values: Values) -> Plot:
    n, k = state.n, state.k
    across = Axis(0, 100 if max(n, k) > 10 else 10, "k", whole=True).holding([k])
    most = int(across.high)
    draws = np.arange(most + 1)
    layers = [
        Line(draws, collision_curve(n, most), role=Role.TRUTH, label=say("any_repeat"), name="any"),
        Line(draws, hit_curve(n, most), role=Role.PRIOR, label=say("one_value"), name="yours"),
        Segments(k, 0, k, values["collision"], role=Role.FOCUS, dashed=True, name="here"),
        Marks(k, values["collision"], role=Role.FOCUS, name="here"),
    ]
    about = say("about_curve", n=n, k=k, **values)
    return Plot(across, Axis(0, 1), layers, title=say("birthdays"), about=about, edits=("k",), name="curve")


def scene(state: Settings) -> Scene:
    n, k = state.n, state.k
    values = {**results(n, k), "pairs": combinations(k, 2)}
    numbers = {**values, "n": n, "k": k}
    # Rounding reaches 1 long before a repeat is certain.
    result = "nearly_certain" if k <= n and values["collision"] > 0.99999 else "result"
    readouts = [say(key, **numbers) for key in ("collision_here", result, "pigeonhole" if k > n else "pairs")]
    return Scene(Panels([curve_plot(state, values), count_table(n, k, values)]), values, readouts)


def facts() -> Values:
    return {"birthday": collision(DAYS, 23), "yours": hit_chance(DAYS, 23), "pairs": combinations(23, 2)}


LESSON = Lesson(
    "counting",
    Settings,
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
    source=(sequences, permutations, combinations, multisets, collision),
    facts=facts,
    playback=sweep(K),
)
