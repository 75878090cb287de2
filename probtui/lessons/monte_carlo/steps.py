"""A glazier prices a curved window from a few heights, measured at random."""

import numpy as np

from probtui.lessons.monte_carlo.demo import STEMS, Settings, reference_for, simulate
from probtui.math.moments.summaries import expectation, sample_mean, standard_error
from probtui.math.numerics.arrays import Array
from probtui.math.numerics.quadrature import Integral
from probtui.math.sampling.histograms import centres
from probtui.math.sampling.monte_carlo import uniform_points
from probtui.math.sampling.seeds import generator
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.expression import parse_formula
from probtui.model.figures import Plot, Sheet
from probtui.model.layers import Area, Bars, Layer, Line, Marks, Note, Role, Rule, Segments
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

SPIRE = parse_formula("exp(-1000*x^2)")
COSTS, YEARS = np.array([0, 100, 700]), np.array([192, 6, 2])  # What the simulated storms did
INPUTS, GRID, DRAWS = 10, 10, 2500
WIDEST = 0.5  # The largest σ that a value between 0 and 1 can have
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def places(state: Settings) -> Array:
    return uniform_points(state.a, state.b, state.n, generator(state.seed))


def window_facts(state: Settings) -> Values:
    x, width, exact = places(state), state.b - state.a, reference_for(state.f, state.a, state.b)
    assert isinstance(exact, Integral)
    measured = state.f(np.sort(x[:STEMS])).round(1)  # As they are written on the picture
    return {
        "width": width,
        "height": sample_mean(state.f(x)),
        "measured": measured,
        "mean_measured": sample_mean(measured),
        "middle": sample_mean(x),
        "shortcut": width * float(state.f(np.array([sample_mean(x)]))[0]),
        "area": exact.value,
        "sigma": exact.sd,
        "error": standard_error(exact.sd, state.n),
        "too_low": int(np.count_nonzero(simulate(state)[1][:, -1] < exact.value)),
    }


def window_plot(state: Settings) -> Plot:
    a, b, facts = state.a, state.b, window_facts(state)
    curve, x = np.linspace(a, b, 401), np.sort(places(state)[:STEMS])
    sides, middle = [a, a, b, b], facts["middle"]
    mean, at_middle = (np.array([0, top, top, 0]) for top in (facts["height"], facts["shortcut"] / facts["width"]))
    layers: list[Layer] = [
        Area(curve, state.f(curve), faint=True, role=Role.TRUTH, label=say("glass")),
        Line(curve, state.f(curve), role=Role.TRUTH, label="f(x)"),
        Segments(x, 0, x, state.f(x), label=say("heights"), name="stems"),
        Line(sides, mean, role=Role.ESTIMATE, label=say("mean_height"), name="mean"),
        Line(sides, at_middle, role=Role.CONTRAST, label=say("shortcut"), name="shortcut"),
        Marks(middle, at_middle[1], role=Role.CONTRAST, name="shortcut"),
    ]
    for place, height in zip(x[:4].tolist(), facts["measured"].tolist(), strict=False):
        layers.append(Note(place + 0.04, 0.2, say("plain", x=height), "left", name="numbers"))
    return Plot(Axis(-1.25, 1.25, say("metres")), Axis(0, 1.1, say("height")), layers, about=say("about_window"))


def spire_plot(state: Settings) -> Plot:
    """Dots would hide one another near 0. A bin is as wide as the true area, so the first holds the low runs."""
    facts = window_facts(state)
    edges = facts["area"] * np.arange(15)
    counts, _ = np.histogram(simulate(state)[1][:, -1], edges)
    layers = [
        Bars(centres(edges), counts, facts["area"], role=Role.ESTIMATE),
        Rule(x=facts["area"], role=Role.TRUTH, label=say("truth")),
    ]
    across, upward = Axis(0, edges[-1], say("area")), Axis(0, 80, say("runs"))
    return Plot(across, upward, layers, about=say("about_low", too_low=facts["too_low"], repeats=state.repeats))


def storm_facts(_state: Settings) -> Values:
    years = int(YEARS.sum())
    cost = expectation(COSTS, YEARS / years)
    return {"years": years, "counts": YEARS, "costs": COSTS, "cost": cost, "total": COSTS @ YEARS}


def storms(state: Settings) -> Sheet:
    kinds = map(say, ("whole", "cracked", "shattered"))
    rows = list(zip(kinds, COSTS.tolist(), YEARS.tolist(), strict=True))
    return Sheet([say("outcome"), say("cost"), say("years")], rows, about=say("about_storms", **storm_facts(state)))


def input_facts(_state: Settings) -> Values:
    error = standard_error(WIDEST, DRAWS)
    return {"inputs": INPUTS, "grid": GRID, "points": GRID**INPUTS, "draws": DRAWS, "widest": WIDEST, "goal": error}


def cost_plot(state: Settings) -> Plot:
    inputs = np.arange(1, INPUTS + 1)
    layers = [
        Line(inputs, float(GRID) ** inputs, role=Role.CONTRAST, label=say("grid", grid=GRID)),
        Marks(1, DRAWS, role=Role.ESTIMATE, label=say("random")),
        Line(inputs, np.full(INPUTS, DRAWS), role=Role.ESTIMATE, name="flat"),
    ]
    ticks = {10.0**power: "10" + str(power).translate(RAISED) for power in range(2, INPUTS + 1, 4)}
    across, upward = Axis(1, INPUTS, say("inputs"), whole=True), Axis(10, 1e10, say("points"), log=True, ticks=ticks)
    return Plot(across, upward, layers, about=say("about_cost", **input_facts(state)))


# With this seed the first four heights stand well apart, and their mean is round.
WINDOW = View("", settings={"seed": 221, "n": 4}, picture=window_plot, facts=window_facts, about="about_window")
FOUR = WINDOW.but(show="stems numbers mean", about="about_mean_height")
MANY = FOUR.but(show="stems mean").at(n=30)
RUNS = View("runs", facts=window_facts, title="areas")
NEEDLE = WINDOW.at(f=SPIRE, n=5, repeats=100).but(about="about_spire")
COST = View(picture=cost_plot, facts=input_facts)

STEPS = (
    Read("window", WINDOW),
    Check(
        "four",
        FOUR.but(show="stems numbers", about="about_four"),
        Amount(
            lambda v: v["width"] * v["mean_measured"],
            {"no_width": "mean_measured", "sum": lambda v: v["measured"].sum()},
        ),
        after=FOUR,
    ),
    Read("why", FOUR.but(lit="mean")),
    Read("method", MANY.but(controls="n", readouts="one_estimate", motion={"n": 4}, pace=0.3)),
    Predict(
        "shortcut",
        MANY.but(show="stems", about="about_stems"),
        Options("same large small", "large"),
        after=MANY.but(show="mean shortcut", about="about_shortcut"),
    ),
    Read("runs", RUNS.but(motion={"repeats": 1}, pace=0.2)),
    Read("scatter", RUNS),
    Read("error", RUNS.at(n=100).but(show="error", title="", motion={"n": 1}, pace=0.12)),
    Do("enough", RUNS.but(controls="n", readouts="one_error"), lambda v: round(v["error"], 3) == 0.02, {"n": "400"}),
    Check(
        "pooled",
        RUNS.at(n=100, repeats=16),
        Amount(
            lambda v: standard_error(round(v["error"], 2), v["repeats"]),
            {"one_run": lambda v: round(v["error"], 2), "no_root": lambda v: round(v["error"], 2) / v["repeats"]},
        ),
    ),
    Predict(
        "spire",
        NEEDLE,
        Options("few half most", "most"),
        after=NEEDLE.but(picture=spire_plot, about=""),
    ),
    Check(
        "storms",
        View(picture=storms, facts=storm_facts),
        Amount("cost", {"damaged": lambda v: v["total"] / YEARS[1:].sum(), "kinds": lambda v: v["costs"].mean()}),
    ),
    Predict("inputs", COST.but(show="", about="about_grid"), Options("same tenfold grid", "same"), after=COST),
    Read("summary", View()),
)
