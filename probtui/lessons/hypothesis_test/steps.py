"""A sleeping pill: first six volunteers, whose every grouping can be listed, then a real trial, then many."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from probtui.lessons.hypothesis_test.demo import ALPHA, LESSON, SHUFFLED, Settings, orders
from probtui.math.numerics.arrays import Array, floats
from probtui.math.sampling.histograms import centres
from probtui.math.uncertainty.permutation_test import as_extreme, draw_groups, mean_difference
from probtui.math.uncertainty.repeated_trials import draw_trials, every_split, p_values
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.layers import Bars, Layer, Marks, Note, Role, Rule
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

HOURS = floats([5, 6, 7, 8, 9, 10])
SPLITS = every_split(3)  # The first is the real one
GROUPS = HOURS[SPLITS].reshape(-1, 2, 3)
GAPS = mean_difference(GROUPS)
SEED, TRIALS = LESSON.defaults.seed, 2000


# For the six volunteers, `shuffles` counts the splits that have been gone through.
def six_facts(state: Settings) -> Values:
    (a, b), extreme = GROUPS[state.shuffles - 1], int(as_extreme(GAPS, GAPS[0]).sum())
    split = {"in_a": a, "in_b": b, "a": a.mean(), "b": b.mean(), "gap": GAPS[state.shuffles - 1]}
    return {**split, "real": GAPS[0], "splits": GAPS.size, "extreme": extreme, "exact": extreme / GAPS.size}


def volunteers(state: Settings) -> Plot:
    split, numbers = SPLITS[state.shuffles - 1], six_facts(state)
    rows = np.argsort(split) // 3  # Each volunteer's group in this split
    layers: list[Layer] = [
        Marks(HOURS[:3], rows[:3], label=say("dummy")),
        Marks(HOURS[3:], rows[3:], "diamond", role=Role.FOCUS, label=say("pill")),
        *(
            Note(HOURS[index], rows[index], say(name), role=Role.PRIOR, rows_up=1)
            for index, name in enumerate(("ana", "ben", "cho", "dev", "eva", "fay"))
        ),
        Marks(
            [numbers["a"], numbers["b"]], [-0.25, 0.75], "fulcrum", role=Role.ESTIMATE, label=say("mean"), name="means"
        ),
    ]
    across, upward = Axis(4, 11, say("slept"), whole=True), Axis(-0.5, 1.5, ticks={0: "A", 1: "B"})
    return Plot(across, upward, layers, about=say("about_six", **numbers))


def all_gaps(state: Settings) -> Plot:
    gaps = GAPS[: state.shuffles].round(9)
    storeys = np.tril(gaps[:, None] == gaps).sum(axis=1)
    far = as_extreme(gaps, GAPS[0])
    layers = [
        Marks(gaps, storeys, role=Role.PRIOR, label=say("one_split")),
        Marks(gaps[far], storeys[far], "diamond", role=Role.CONTRAST, label=say("extreme"), name="tails"),
        Rule(x=GAPS[0], role=Role.ESTIMATE, label=say("observed")),
    ]
    return Plot(Axis(-4, 4, "B − A"), Axis(0.5, 5, ticks={}), layers, about=say("about_splits", real=GAPS[0]))


def larger_facts(state: Settings) -> Values:
    a, b = draw_groups(2, state.n, state.effect, state.seed).mean(axis=1)
    return {"a": a, "b": b, "splits": math.comb(2 * state.n, state.n)}


def larger_trial(state: Settings) -> Plot:
    """Laid out as the six volunteers were, before the demo turns the groups upright."""
    scores, numbers = np.sort(draw_groups(2, state.n, state.effect, state.seed)), larger_facts(state)
    lift = 0.17 * (np.arange(state.n) % 2)  # So that close scores do not hide each other
    layers = [
        Marks(scores[0], lift, label=say("dummy")),
        Marks(scores[1], 1 + lift, "diamond", role=Role.FOCUS, label=say("pill")),
        Marks([numbers["a"], numbers["b"]], [-0.2, 0.8], "fulcrum", role=Role.ESTIMATE, label=say("mean")),
    ]
    across, upward = Axis(-3, 3, say("gained"), whole=True), Axis(-0.5, 1.5, ticks={0: "A", 1: "B"})
    return Plot(across, upward, layers, about=say("about_larger", n=state.n, **numbers))


@lru_cache(maxsize=16)
def many_p_values(n: int, effect: float, seed: int) -> Array:
    # A typed n can be huge, and the trials are then fewer.
    return p_values(draw_trials(min(TRIALS, 200_000 // n), n, effect, seed), orders(2 * n, seed))


def trials_facts(state: Settings) -> Values:
    p = many_p_values(state.n, state.effect, state.seed)
    return {"trials": p.size, "rejected": np.mean(p <= ALPHA), "over_half": np.mean(p > 0.5)}


def many_trials(state: Settings) -> Plot:
    p, edges = many_p_values(state.n, state.effect, state.seed), np.linspace(0, 1, 21)
    shares = np.histogram(p - 1e-9, edges)[0] / p.size  # A p of exactly α belongs to the first bar
    layers = [
        Bars(centres(edges), shares, ALPHA, role=Role.PRIOR),
        Bars(centres(edges), shares * (edges[:-1] == 0), ALPHA, role=Role.CONTRAST, label="p ≤ α", name="alarms"),
    ]
    numbers = trials_facts(state)
    upward = Axis(0, 1 if state.effect else 0.15, say("share_of_trials", **numbers))
    return Plot(Axis(0, 1, say("p_axis")), upward, layers, about=say("about_trials", alpha=ALPHA, **numbers))


def one_by_one(end: Settings) -> Iterator[Settings]:
    return (end.replace(shuffles=count) for count in range(1, end.shuffles))


def wandering(end: Settings) -> Iterator[Settings]:
    return (end.replace(shuffles=count) for count in (1, 3, 16, 8, 19, 12))


def piling_up(end: Settings) -> Iterator[Settings]:
    return (end.replace(shuffles=int(count)) for count in SHUFFLED.stops[:-1])


SIX = View(settings={"shuffles": 1}, picture=volunteers, facts=six_facts)
REDEALT = SIX.at(shuffles=6)
MEMBERS = REDEALT.but(show="", about="about_members")
LISTED = SIX.but(picture=all_gaps, show="", about="about_splits").at(shuffles=GAPS.size)
TRIAL = View(settings={"seed": SEED})
USELESS = TRIAL.but(picture=many_trials, facts=trials_facts).at(effect=0)
WORKING = USELESS.at(effect=1)

STEPS = (
    Read("pill", SIX),
    Read("null", MEMBERS.but(motion=wandering, pace=0.7)),
    Check(
        "regroup",
        MEMBERS,
        Amount("gap", {"backwards": lambda v: -v["gap"], "sums": lambda v: 3 * v["gap"]}),
        after=REDEALT,
    ),
    Check(
        "splits",
        REDEALT,
        Amount("splits", {"ordered": lambda v: 6 * v["splits"], "halved": lambda v: v["splits"] / 2}, form="count"),
        after=LISTED.but(motion=one_by_one, pace=0.15),
    ),
    Check(
        "exact",
        LISTED,
        Amount("exact", {"one_side": lambda v: 1 / v["splits"], "zero": lambda v: 0}, form="chance"),
        after=LISTED.but(show=None),
    ),
    Read("larger", TRIAL.but(picture=larger_trial, facts=larger_facts)),
    Read("shuffle", TRIAL.but(show="groups null", about="about_trial", motion=piling_up, pace=0.4)),
    Check(
        "count",
        TRIAL.but(show="null tails"),
        Amount("p_value", {"forgot": lambda v: v["as_extreme"] / v["shuffles"]}, form="chance"),
    ),
    Predict("meaning", TRIAL.but(show="null tails"), Options("p rest unknown", "unknown")),
    Predict(
        "useless",
        TRIAL.but(show="null tails"),
        Options("high even middle", "even"),
        after=USELESS.but(show="", about="about_flat"),
    ),
    Read("alpha", USELESS),
    Predict("power", USELESS, Amount("rejected", form="percent", near=0.08), after=WORKING),
    Do("enough", WORKING.but(controls="n", readouts="found"), lambda v: 0.8 <= v["rejected"] <= 0.9, {"n": "20"}),
    Read("summary", View()),
)
