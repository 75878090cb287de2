"""A game needs loot and waiting times, and the computer has only uniform numbers."""

from dataclasses import replace

import numpy as np

from probtui.lessons.sampling.demo import ACROSS, SHAPES, Settings, scene
from probtui.math.distributions.bounded import Uniform
from probtui.math.moments.summaries import sample_sd
from probtui.math.sampling.histograms import centres, histogram_density
from probtui.math.sampling.seeds import generator
from probtui.model.answers import Algebra, Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Plot, figures_in
from probtui.model.layers import Area, Bars, Layer, Line, Marks, Note, Role, Rule, Segments
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

GEMS = (0.5, 0.3, 0.2)  # The probabilities of 1, 2 and 3
WAIT, AXIS = SHAPES["exponential"], ACROSS["exponential"]
STILL = 1 - float(WAIT.cdf(WAIT.mean))  # The chance that a wait outlasts the mean
EVEN_US = np.linspace(0.05, 0.95, 10)
TARGET_ERROR = 0.02


def uniform_plot(state: Settings) -> Plot:
    edges, sample = np.linspace(0, 1, 11), Uniform().sample(state.n, generator(state.seed))
    heights = histogram_density(sample, edges)
    layers = [
        Bars(centres(edges), heights, 0.1, label=say("draws")),
        Line([-0.1, 0, 0, 1, 1, 1.1], [0, 0, 1, 1, 0, 0], role=Role.TRUTH, label="p(u)"),
    ]
    upward = Axis(0, 2, say("density")).holding(heights)
    return Plot(Axis(-0.1, 1.1, "u"), upward, layers, about=say("about_uniform", n=state.n))


def chest_facts(_state: Settings) -> Values:
    return {"chances": GEMS, "totals": np.cumsum(GEMS), "one": GEMS[0], "two": GEMS[1]}


def chest_plot(state: Settings, shown: int = len(GEMS)) -> Plot:
    """Each stretch of u runs across to its own number of gems. Together their ends make the CDF."""
    totals = np.cumsum([0, *GEMS[:shown]])
    layers: list[Layer] = []
    for gems in range(shown, 0, -1):
        low, high, role = totals[gems - 1], totals[gems], (Role.DATA, Role.CONTRAST, Role.POSTERIOR)[gems - 1]
        layers += [
            Area([0, gems], high, low, faint=True, role=role),
            # Behind the stretch below, so that no gap shows where the two meet in mid-row.
            Area([0, gems - 1], high, totals[max(gems - 2, 0)], faint=True, role=role),
            Note(gems / 2, (low + high) / 2, say("stretch", x=gems, p=GEMS[gems - 1]), role=role),
        ]
    if shown == len(GEMS):
        layers.append(Line([0, 1, 1, 2, 2, 3, 3, 4], np.repeat(totals, 2), role=Role.TRUTH, label="CDF F(x)"))
    upward = Axis(0, 1, "u", ticks={u: say("plain", x=u) for u in [*totals.tolist(), 1]})
    about = say("about_chest" if shown == len(GEMS) else "about_first_stretch", **chest_facts(state))
    return Plot(Axis(0, 4, say("gems"), whole=True), upward, layers, about=about)


def wait_plot(_state: Settings) -> Plot:
    """The waits that outlast the mean, and their own density: the first one again, moved along."""
    x, late = AXIS.grid(), np.linspace(WAIT.mean, AXIS.high, 101)
    tail = WAIT.density(late)
    layers = [
        Line(x, WAIT.density(x), role=Role.TRUTH, label="p(x) = exp(−x)"),
        Rule(x=WAIT.mean, role=Role.PRIOR, label=say("mean_wait")),
        Area(late, tail, label=say("still_waiting"), name="tail"),
        Line(late, tail / STILL, role=Role.ESTIMATE, label=say("rescaled"), name="rescaled"),
    ]
    return Plot(replace(AXIS, label=say("minutes")), Axis(0, 1, say("density")), layers, about=say("about_rescaled"))


def fan_plot(_state: Settings) -> Plot:
    curve, x = AXIS.grid(), np.array([WAIT.quantile(u) for u in EVEN_US])
    layers = [
        Line(curve, WAIT.cdf(curve), role=Role.TRUTH, label="CDF F(x)"),
        Segments(0, EVEN_US, x, EVEN_US, role=Role.FOCUS, name="paths"),
        Segments(x, EVEN_US, x, 0, role=Role.FOCUS, name="paths"),
        Segments(0, EVEN_US, 0.05, EVEN_US, role=Role.FOCUS, label="u"),
        Marks(x, 0, name="landed", label="x"),
    ]
    return Plot(Axis(0, 4, say("minutes")), Axis(0, 1, say("trace")), layers, about=say("about_fan", places=x))


def wait_facts(state: Settings) -> Values:
    return {"still": STILL, "sd": WAIT.sd, "spread": sample_sd(WAIT.sample(state.n, generator(state.seed)))}


def in_minutes(state: Settings, name: str) -> Plot:
    plot = next(one for one in figures_in(scene(state).picture) if isinstance(one, Plot) and one.name == name)
    return replace(plot, x=replace(plot.x, label=say("minutes")))


WAITS = View(settings={"shape": "exponential"}, facts=wait_facts)
DENSITY = WAITS.but(picture=wait_plot, show="", about="about_wait")
TAIL = DENSITY.but(show="tail", about="about_tail")
TRACE = WAITS.but(picture=lambda state: in_minutes(state, "trace"))
FAN = WAITS.but(picture=fan_plot)
# This sample is a typical one, in its spread and in its miss.
PILE = WAITS.at(seed=4).but(picture=lambda state: in_minutes(state, "histogram"))

STEPS = (
    Read("uniform", View(settings={"n": 2000}, picture=uniform_plot, motion={"n": 10}, pace=0.15)),
    Check(
        "chest",
        View(picture=lambda state: chest_plot(state, shown=1), facts=chest_facts),
        Amount(lambda v: v["totals"][1], {"length": "two"}),
        after=View(picture=chest_plot, facts=chest_facts),
    ),
    Read("exponential", DENSITY),
    Predict("overdue", TAIL, Options("due whole half", "whole"), after=WAITS.but(picture=wait_plot)),
    Read("cdf", TAIL),
    Do("trace", TRACE.at(u=0.5).but(controls="u"), lambda v: abs((v["inverse"] or 0) - 2) < 0.1, {"u": "0.86"}),
    Predict("crowd", FAN.but(show="", about="about_even_us"), Options("even steep high", "steep"), after=FAN),
    Read("proof", TRACE.at(u=0.86).but(motion={"u": 0.02}, pace=0.1)),
    Check(
        "solve",
        TRACE.at(u=0.86),
        Algebra("u", "-log(1 - u)", {"sign": "log(1 - u)", "forwards": "1 - exp(-u)", "other_tail": "-log(u)"}),
    ),
    Read("iid", PILE.but(motion={"n": 5}, pace=0.25)),
    Predict("more", PILE, Options("tenth hundredth same", "same"), after=PILE.at(n=10_000).but(pace=0.2)),
    Check(
        "precision",
        PILE,
        Amount(
            lambda v: (v["sd"] / TARGET_ERROR) ** 2,
            {
                "linear": lambda v: v["was_n"] * v["was_standard_error"] / TARGET_ERROR,
                "root": lambda v: v["sd"] / TARGET_ERROR,
            },
            form="count",
        ),
        after=PILE.at(n=2500).but(readouts="means"),
    ),
    Read("summary", WAITS.at(n=2500)),
)
