"""A sea wall that is almost never topped: simulate worse seas, then count each flood for less."""

from dataclasses import replace

import numpy as np

from probtui.lessons.importance_sampling.demo import Settings, densities_plot, ratios_of_runs, runs_plot, weights_plot
from probtui.math.sampling.importance import TARGET, effective_size, relative_error
from probtui.model.answers import Amount, Options
from probtui.model.figures import BarList, BarSeries, Panels, Plot
from probtui.model.layers import Note, Role
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

REAL, RIGGED, COUNTS = np.array([0.9, 0.09, 0.01]), np.array([0.25, 0.25, 0.5]), np.array([27, 25, 48])
UNEVEN = np.array([6, 1, 1, 1, 1])


def sea(state: Settings) -> Plot:
    plot = densities_plot(state)
    wall = Note(state.threshold, plot.y.high, say("wall"), role=Role.CONTRAST)
    return replace(plot, x=replace(plot.x, label=say("metres")), layers=[*plot.layers, wall])


def sea_and_weights(state: Settings) -> Panels:
    return Panels([sea(state), weights_plot(state)])


def sea_and_runs(state: Settings) -> Panels:
    return Panels([sea(state), runs_plot(state)])


def sea_facts(state: Settings) -> Values:
    chance = float(TARGET.survival(state.threshold))
    return {
        "years": round(1 / chance),
        "none": (1 - chance) ** state.n,
        "poor": int(np.sum(ratios_of_runs(state) < 0.1)),
    }


def gain_facts(state: Settings) -> Values:
    plain, weighted = (relative_error(q, state.threshold, state.n) for q in (TARGET, state.proposal))
    assert plain and weighted
    return {"gain": round(plain / weighted)}


def kinds(_state: Settings) -> BarList:
    weights = REAL / RIGGED
    series = [
        BarSeries(say("target"), REAL, Role.TRUTH, 1),
        BarSeries(say("proposal"), RIGGED, Role.FOCUS, 1),
        BarSeries(say("weight"), weights, Role.POSTERIOR, name="asked", asked=[2]),
        BarSeries(say("weight"), weights, Role.POSTERIOR, name="weights"),
        BarSeries(say("years_drawn"), COUNTS, name="counts"),
    ]
    return BarList([say(kind) for kind in ("calm", "rough", "flood")], series, about=say("about_kinds"))


def kind_facts(_state: Settings) -> Values:
    return {"p": REAL[2], "q": RIGGED[2], "w": REAL[2] / RIGGED[2], "floods": COUNTS[2], "total": COUNTS.sum()}


def uneven(_state: Settings) -> BarList:
    names = [say("draw", i=i) for i in range(1, UNEVEN.size + 1)]
    return BarList(names, [BarSeries(say("weight"), UNEVEN, Role.POSTERIOR)], about=say("about_uneven", w=UNEVEN))


def uneven_facts(_state: Settings) -> Values:
    return {"sum": UNEVEN.sum(), "squares": np.sum(UNEVEN**2), "worth": effective_size(np.log(UNEVEN))}


# The words describe these very draws, so the seed is pinned.
SEA = View(settings={"shift": 0, "seed": 0}, picture=sea, facts=sea_facts)
WALL = SEA.but(show="densities", about="about_wall")
KINDS = View("asked", picture=kinds, facts=kind_facts, about="about_kinds")
WEIGHTED = KINDS.but(show="weights")
WEIGHTS = SEA.but(picture=sea_and_weights).at(shift=3)
RUNS = WEIGHTS.but(picture=sea_and_runs)
NARROW = WEIGHTS.at(shift=3.3, width=0.2)

STEPS = (
    Read("wall", WALL),
    Predict(
        "plain",
        WALL,
        Options("close zero high", "zero"),
        after=WALL.but(show="densities draws", about="about_plain", motion={"n": 1}, pace=0.12),
    ),
    Do(
        "rig",
        SEA.but(controls="shift", readouts="flood_chance"),
        lambda v: abs(v["hit_chance"] - 0.5) < 0.01,
        {"shift": "3"},
    ),
    Check("weight", KINDS, Amount("w", {"upside_down": lambda v: 1 / v["w"]}), after=WEIGHTED),
    Check(
        "estimate",
        KINDS.but(show="weights counts"),
        Amount(
            lambda v: v["floods"] * v["w"] / v["total"],
            {"unweighted": lambda v: v["floods"] / v["total"], "sum": lambda v: v["floods"] * v["w"], "floods": "w"},
        ),
    ),
    Read("why", WEIGHTED),
    Read("method", WEIGHTS.but(motion={"n": 1}, pace=0.15)),
    Check(
        "gain",
        RUNS.but(facts=gain_facts),
        Amount(lambda v: v["n"] * v["gain"] ** 2, {"unsquared": lambda v: v["n"] * v["gain"]}),
    ),
    Predict("further", RUNS, Options("better high low", "low"), after=RUNS.at(shift=7)),
    Check(
        "effective",
        View(picture=uneven, facts=uneven_facts),
        Amount("worth", {"count": lambda _: UNEVEN.size, "unsquared": lambda v: v["sum"] / v["squares"]}),
    ),
    Read("warning", WEIGHTS.at(shift=7)),
    Predict("narrow", NARROW.at(width=1), Options("smaller infinite same", "infinite"), after=NARROW),
    Do(
        "widen",
        NARROW.but(controls="width", readouts="spread"),
        lambda v: v["relative_error"] != np.inf and v["width"] <= 0.75,
        {"width": "0.75"},
    ),
    Read("summary", SEA.at(shift=3)),
)
