"""Serving times at a ticket counter are lopsided, yet their daily means make a bell."""

from dataclasses import replace

import numpy as np

from probtui.lessons.clt.demo import STANDARD, Settings, scene, simulate
from probtui.math.moments.summaries import standard_error
from probtui.math.sampling.averages import exponential_z_density, exponential_z_tail
from probtui.math.sampling.histograms import centres, histogram_density
from probtui.math.sampling.limit_theorems import SOURCES, standardised
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Grid, Plot, figures_in
from probtui.model.layers import Area, Bars, Line, Role, Rule
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

SERVING = SOURCES["exponential"]
MU = SIGMA = 1  # Of a serving time, in minutes
FACES = np.arange(1, 7)
PAIRS = (FACES[:, None] + FACES) / 2
SLOW_DAY, DEADLINE, FAR, DAYS = 1.3, 110, 3, 10_000


def counter_facts(state: Settings) -> Values:
    late = float(standardised(DEADLINE / state.n, MU, SIGMA, state.n))
    within = round(STANDARD.between(-1, 1), 2)
    return {
        "mu": MU,
        "sigma": SIGMA,
        "slow": SLOW_DAY,
        "z": float(standardised(SLOW_DAY, MU, SIGMA, state.n)),
        "deadline": DEADLINE,
        "pace": DEADLINE / state.n,
        "late": late,
        "within": within,
        "by_bell": (1 - within) / 2,
        "exact": exponential_z_tail(late, state.n),
        "far": FAR,
        "days": DAYS,
        "bell_days": DAYS * float(STANDARD.survival(FAR)),
        "true_days": round(DAYS * exponential_z_tail(FAR, state.n)),
    }


def one_day(state: Settings) -> Plot:
    plot = next(one for one in figures_in(scene(state).picture) if isinstance(one, Plot))
    return replace(plot, x=replace(plot.x, label=say("minutes")), title=say("density"))


def daily_means(state: Settings) -> Plot:
    """On the source's own axis, before any standardising."""
    means = simulate(state.source, state.n, state.repeats, state.seed)[1]
    across = Axis(0, 3, say("minutes"))
    edges, x = across.grid(37), across.grid()
    layers = [
        Bars(centres(edges), histogram_density(means, edges), edges[1], label=say("means", n=state.n), name="means"),
        Line(x, SERVING.density(x), role=Role.TRUTH, label=say("one_time")),
        Rule(x=MU, role=Role.TRUTH, label="μ"),
    ]
    about = say("about_means", n=state.n, repeats=state.repeats, error=standard_error(SIGMA, state.n))
    return Plot(across, Axis(0, 2.5, say("density")), layers, about=about)


def dice_grid(_state: Settings) -> Grid:
    faces = [str(face) for face in FACES]
    return Grid(PAIRS, faces, faces, say("first_die"), say("second_die"), title=say("pairs"), about=say("about_pairs"))


def dice_bars(_state: Settings) -> Plot:
    means, counts = np.unique(PAIRS, return_counts=True)
    across = Axis(0.5, 6.5, say("two_dice"), ticks={mean: say("plain", x=mean) for mean in means.tolist()})
    layers = [Bars(means, counts, 0.35)]
    return Plot(across, Axis(0, 6, say("ways"), whole=True), layers, about=say("about_ways", counts=counts))


def queue_plot(state: Settings) -> Plot:
    across, late = Axis(-4, 4, "z"), np.linspace(counter_facts(state)["late"], 4, 61)
    z = across.grid()
    layers = [
        Line(z, STANDARD.density(z), role=Role.TRUTH, label="N(0, 1)"),
        Area(late, STANDARD.density(late), role=Role.CONTRAST, label=say("late"), name="late"),
    ]
    return Plot(across, Axis(0, 0.4, say("density")), layers, about=say("about_late", **counter_facts(state)))


def tail_plot(state: Settings) -> Plot:
    across = Axis(2.5, 5, "z")
    z, far = across.grid(), np.linspace(FAR, across.high, 81)
    truth = say("means", n=state.n)
    layers = [
        Area(far, exponential_z_density(far, state.n), faint=True, name="true"),
        Area(far, STANDARD.density(far), faint=True, role=Role.TRUTH),
        Line(z, STANDARD.density(z), role=Role.TRUTH, label="N(0, 1)"),
        Line(z, exponential_z_density(z, state.n), label=truth, name="true"),
    ]
    return Plot(across, Axis(0, 0.02, say("far_tail")), layers, about=say("about_tail", **counter_facts(state)))


COUNTER = View(settings={"n": 25}, facts=counter_facts)
DAILY = COUNTER.but(picture=daily_means)
ZOOMED = COUNTER.but(show="means", about="about_zoomed")
BELL = ZOOMED.but(show="means gaussian", about="about_bell")
QUEUE = COUNTER.at(n=100).but(picture=queue_plot)
TAIL = COUNTER.at(n=30).but(picture=tail_plot)

STEPS = (
    Read("counter", COUNTER.but(picture=one_day, motion={"n": 1}, pace=0.15)),
    Predict(
        "shape",
        DAILY.at(n=1).but(show="", about="about_one_time"),
        Options("same narrow bell", "bell"),
        after=DAILY.but(pace=0.25),
    ),
    Read("sampling_distribution", DAILY.but(motion={"repeats": 10}, pace=0.12)),
    Check(
        "dice",
        View(picture=dice_grid),
        Amount(lambda _: np.mean(PAIRS == 3.5), {"kinds": lambda _: 1 / np.unique(PAIRS).size}, form="chance"),
        after=View(picture=dice_bars),
    ),
    Check(
        "standardise",
        DAILY,
        Amount("z", {"one_draw": lambda v: SLOW_DAY - MU, "no_root": lambda v: (SLOW_DAY - MU) * v["n"]}),
        after=ZOOMED,
    ),
    Read("theorem", BELL.at(n=100).but(controls="n", motion={"n": 1}, pace=0.3)),
    Predict(
        "repeats",
        BELL.at(n=2, repeats=50).but(about="about_ragged"),
        Options("bell lopsided narrow", "lopsided"),
        after=BELL.at(n=2, repeats=5000).but(about="about_lopsided", pace=0.15),
    ),
    Do(
        "sources",
        BELL.at(n=100, source="coin").but(show="source means gaussian first", controls="source", about="about_any"),
        lambda v: v["standard_error"] is None,
        {"source": "cauchy"},
    ),
    Check(
        "queue",
        QUEUE.but(show="", about="about_gaussian"),
        Amount("by_bell", {"both": lambda v: 1 - v["within"], "on_time": lambda v: 1 - v["by_bell"]}, form="percent"),
        after=QUEUE,
    ),
    Predict("tail", TAIL.but(show="", about="about_bell_tail"), Amount("true_days", form="count"), after=TAIL),
    Read("summary", BELL.at(n=100).but(show="source means gaussian first")),
)
