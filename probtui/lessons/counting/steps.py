"""Yuna's music player: every way is listed before it is counted, and repeats come early."""

import itertools
import math
from collections.abc import Callable
from dataclasses import replace

from probtui.lessons.counting.demo import Settings, curve_plot, results
from probtui.lessons.counting.listing import listing_plot
from probtui.math.tables.counting import collision, combinations
from probtui.model.answers import Amount
from probtui.model.axis import Axis
from probtui.model.figures import Crowd, Group, Plot
from probtui.model.layers import Role
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

SONGS = "ABCDE"
GAP = "--"
IN_A_ROW = 4


def runs(state: Settings) -> list[str]:
    return ["".join(run) for run in itertools.product(SONGS[: state.n], repeat=state.k)]


def has_repeat(run: str) -> bool:
    return len(set(run)) < len(run)


def in_rows(entries: list[str]) -> list[list[str]]:
    return [entries[start : start + IN_A_ROW] for start in range(0, len(entries), IN_A_ROW)]


def by_beginning(entries: list[str]) -> list[str]:
    """Runs that differ only in their last song share an entry, which shows the choices multiplying."""
    return [" ".join(alike) for _, alike in itertools.groupby(entries, lambda run: run[:-1])]


def all_runs(marked: Callable[[str], bool] = lambda run: False) -> Callable[[Settings], Plot]:
    def picture(state: Settings) -> Plot:
        entries = runs(state)
        chosen = [run for run in entries if marked(run)]
        about = say("about_marked", runs=entries, marked=chosen) if chosen else say("about_runs", runs=entries)
        rows = in_rows(by_beginning(entries) if len(entries) > 16 else entries)
        return listing_plot(rows, say("plays", **vars(state)), about, chosen)

    return picture


def fresh_runs(state: Settings) -> Plot:
    entries = [GAP if has_repeat(run) else run for run in runs(state)]
    about = say("about_runs", runs=[run for run in entries if run != GAP])
    return listing_plot(in_rows(entries), say("shuffled", **vars(state)), about, quiet=[GAP])


def orders(grouped: bool) -> Callable[[Settings], Plot]:
    """Runs with no repeat: a row for each first song, or a column for each set of songs."""

    def picture(state: Settings) -> Plot:
        songs, fresh = SONGS[: state.n], [run for run in runs(state) if not has_repeat(run)]
        if not grouped:
            rows = in_rows(by_beginning(fresh))
            return listing_plot(rows, say("shuffled", **vars(state)), say("about_orders", **vars(state)))
        sets = ["".join(chosen) for chosen in itertools.combinations(songs, state.k)]
        columns = [[run for run in fresh if set(run) == set(chosen)] for chosen in sets]
        return listing_plot(list(zip(*columns, strict=True)), say("by_set"), say("about_sets", sets=sets), sets)

    return picture


def unplayed(state: Settings) -> Plot:
    return listing_plot([["A/B"] * state.k], say("plays", **vars(state)), say("about_unplayed", k=state.k))


def at_once(_end: Settings) -> list[Settings]:
    """No frames on the way: a list has nothing between one size and the next."""
    return []


def song_facts(state: Settings) -> Values:
    return {"factors": list(range(state.n, state.n - state.k, -1)), "orders": math.factorial(state.k)}


def even_split(state: Settings) -> Values:
    ways = combinations(state.k, state.k // 2)
    return {"ways": ways, "share": ways / state.n**state.k}


def year(state: Settings) -> Crowd:
    """How little of the year the guests can cover, which is what misleads."""
    days = [
        Group(say("taken_days", count=state.k), state.k, Role.FOCUS),
        Group(say("free_days", count=state.n - state.k), state.n - state.k, Role.PRIOR, filled=False),
    ]
    return Crowd(days, title=say("year", n=state.n), about=say("about_year", **vars(state)))


def near_curve(state: Settings) -> Plot:
    """Close enough to see one more draw."""
    plot = curve_plot(state, results(state.n, state.k))
    layers = [replace(one, label=say("some_repeat")) if one.name == "any" else one for one in plot.layers]
    return replace(plot, layers=layers, x=Axis(0, 30, "k", whole=True).holding([state.k]))


def first_above_half(v: Values) -> bool:
    return bool(v["k"] > 0 and collision(v["n"], v["k"] - 1) <= 0.5 < v["collision"])


PAIRS = View(settings={"n": 4, "k": 2}, picture=all_runs(), facts=song_facts)
SHUFFLED = PAIRS.but(picture=fresh_runs)
TRIPLES = PAIRS.but(picture=orders(grouped=False)).at(n=5, k=3)
SETS = TRIPLES.but(picture=orders(grouped=True))
TWO_SONGS = View(settings={"n": 2, "k": 4}, picture=unplayed, facts=even_split)
PARTY = View("curve any here", title="party", about="about_any")
LIBRARY = PARTY.but(picture=near_curve, title="library").at(n=100, k=5)

STEPS = (
    Read("pairs", PAIRS),
    Check(
        "third",
        PAIRS,
        Amount(
            "sequences",
            {"added": lambda v: 4 * 3, "one_more": lambda v: 16 + 4, "swapped": lambda v: 3**4},
            form="count",
        ),
        after=PAIRS.at(k=3).but(motion=at_once),
    ),
    Check(
        "shuffle",
        SHUFFLED,
        Amount(
            "permutations", {"repeats": "sequences", "two": lambda v: 5 * 4, "once": lambda v: 5 * 4 * 4}, form="count"
        ),
        after=TRIPLES.but(motion=at_once),
    ),
    Read("factorial", TRIPLES),
    Check(
        "sets",
        TRIPLES,
        Amount("combinations", {"ordered": "permutations", "by_k": lambda v: v["permutations"] / v["k"]}, form="count"),
        after=SETS,
    ),
    Read("choose", SETS),
    Predict(
        "split",
        TWO_SONGS,
        Amount("share", form="percent", near=0.04),
        after=TWO_SONGS.but(picture=all_runs(lambda run: run.count("A") == 2)),
    ),
    Check(
        "repeat",
        PAIRS.but(picture=all_runs(has_repeat)),
        Amount(
            "collision", {"none": lambda v: 1 - v["collision"], "pairs": lambda v: v["pairs"] / v["n"]}, form="chance"
        ),
        after=TRIPLES.but(motion=at_once),
    ),
    Predict(
        "birthday",
        View(picture=year),
        Amount("collision", form="percent", near=0.08),
        mark="y",
        after=PARTY.but(motion={"k": 1}, pace=0.1),
    ),
    Read("why", PARTY.but(show="curve any here yours", about="")),
    Do("library", LIBRARY.but(controls="k", readouts="repeat_here"), first_above_half, {"k": "13"}),
    Read("summary", PARTY.but(show="curve any here yours", about="")),
)
