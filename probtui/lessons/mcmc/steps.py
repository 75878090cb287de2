"""A lost goat: balancing two crowds gives the rule by which one walker explores her posterior."""

import math
from collections.abc import Iterator

import numpy as np

from probtui.lessons.mcmc.demo import BOX, SINGLY, N, Settings, hills_plot, stem, walk
from probtui.math.sampling.methods import TWO_HUMPS_AREA, acceptance_probability, two_humps
from probtui.model.answers import Amount, Options
from probtui.model.figures import Plot
from probtui.model.layers import Area, Layer, Note, Role
from probtui.model.lesson import Values
from probtui.model.phrase import Words, say
from probtui.model.step import Check, Do, Predict, Read, View

SEED = 14  # Its first proposal is uphill, and within ten the walker has met a refusal and reached the other hump
UNKNOWNS = 10
WEST, EAST = 100, 200  # Walkers on each peak
# On either side of the taller hump, where f is 1.6 and 0.4.
HERE, THERE = 2 - math.sqrt(math.log(2 / 1.6)), 2 + math.sqrt(math.log(2 / 0.4))


def valley(_: Settings) -> Plot:
    x = np.linspace(-5, 5, 241)
    area = Area(x, two_humps(x), faint=True, role=Role.TRUTH, label=say("area"), name="area")
    return hills_plot([area], say("about_valley"), say("valley"))


def dart_facts(_: Settings) -> Values:
    rate = TWO_HUMPS_AREA / BOX
    return {"unknowns": UNKNOWNS, "rate": rate, "millions": 1 / rate**UNKNOWNS / 1e6}


def labelled(x: float, role: Role, label: Words, text: Words) -> list[Layer]:
    return [*stem(x, role, "dot", label, ""), Note(x, two_humps(x), text, role=role, rows_up=1)]


def crowd_facts(_: Settings) -> Values:
    return {"west": WEST, "east": EAST, "low": round(two_humps(-2.0), 3), "high": round(two_humps(2.0), 3)}


def crowds(state: Settings) -> Plot:
    peaks = ((-2.0, WEST), (2.0, EAST))
    layers = [layer for x, count in peaks for layer in labelled(x, Role.FOCUS, "", say("walkers", count=count))]
    return hills_plot(layers, say("about_crowds", **crowd_facts(state)))


def slope_facts(_: Settings) -> Values:
    old, new = round(two_humps(HERE), 3), round(two_humps(THERE), 3)
    return {"old": old, "new": new, "chance": acceptance_probability(old, new)}


def downhill(state: Settings) -> Plot:
    numbers = slope_facts(state)
    here = labelled(HERE, Role.FOCUS, say("walker"), say("plain", x=numbers["old"]))
    there = labelled(THERE, Role.POSTERIOR, say("proposal"), say("plain", x=numbers["new"]))
    return hills_plot([*here, *there], say("about_downhill", **numbers))


def walk_facts(state: Settings) -> Values:
    return {"furthest": walk(state.n, state.step, state.seed)[0].max()}


def run_facts(state: Settings) -> Values:
    return {"run": N.default, "run_rate": walk(N.default, state.step, state.seed)[1]["acceptance_rate"]}


def speeding_up(end: Settings) -> Iterator[Settings]:
    return (end.replace(n=int(n)) for n in N.stops if SINGLY / 3 <= n < end.n)


def dart_by_dart(end: Settings) -> Iterator[Settings]:
    return (end.replace(n=n) for n in range(5, end.n, 5))


def step_by_step(end: Settings) -> Iterator[Settings]:
    return (end.replace(n=n) for n in range(1, end.n))


VALLEY = View("hills", picture=valley, about="about_valley")
DARTS = View("darts", settings={"method": "rejection", "n": 150, "seed": SEED}, facts=dart_facts)
WALKER = View("hills walker proposal", settings={"n": 1, "seed": SEED}, about="about_first")
CROWDS = View(picture=crowds, facts=crowd_facts)
DOWNHILL = View(picture=downhill, facts=slope_facts)
WALK = View(settings={"seed": SEED}, facts=walk_facts)
TRACE = WALK.at(view="trace")
TINY = WALK.at(step=0.1)

STEPS = (
    Read("goat", VALLEY),
    Read("evidence", VALLEY.but(show=None)),
    Read("reject", DARTS.but(motion=dart_by_dart, pace=0.08)),
    Predict("darts", DARTS, Options("fifty thousands millions", "millions")),
    Read("propose", WALKER),
    Check(
        "balance",
        CROWDS,
        Amount(
            lambda v: v["west"] / v["east"],
            {"none": lambda v: 0, "all": lambda v: 1, "share": lambda v: v["west"] / (v["west"] + v["east"])},
            form="chance",
        ),
    ),
    Check(
        "accept",
        DOWNHILL,
        Amount(
            "chance",
            {"upside_down": lambda v: 1, "share": lambda v: v["new"] / (v["old"] + v["new"])},
            form="chance",
        ),
    ),
    Predict("refusal", DOWNHILL, Options("nothing again proposal", "again"), after=CROWDS),
    Do(
        "cross",
        WALK.at(n=1).but(show="hills walker proposal visits", controls="n", readouts="rate"),
        lambda v: v["furthest"] > 1 and v["n"] <= SINGLY,
        {"n": "9"},
    ),
    Read("chain", WALK.at(n=5000).but(motion=speeding_up, pace=0.2)),
    Read("trace", TRACE.at(n=100).but(motion=step_by_step, pace=0.08)),
    Predict(
        "tiny",
        TINY.at(n=30).but(show="hills walker proposal visits", facts=run_facts, motion=step_by_step, pace=0.1),
        Amount("sample_above_zero", form="percent", near=0.1),
        after=TINY,
    ),
    Do(
        "tune",
        TRACE.at(step=0.1).but(show="trace", controls="step", readouts="rate crossed"),
        lambda v: v["crossings"] >= 80,
        {"step": "3"},
    ),
    Read("summary", View()),
)
