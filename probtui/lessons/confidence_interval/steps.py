"""Weighing peaches: the sample mean is near μ, so μ is near the sample mean."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from probtui.lessons.confidence_interval.demo import POPULATION, Settings, coverage_plot, intervals_plot, simulate
from probtui.math.distributions.real_line import Normal
from probtui.math.moments.summaries import sample_sd, standard_error
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.limit_theorems import sample_blocks
from probtui.math.uncertainty.mean_intervals import covers, critical_t, critical_z
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Layer, Line, Marks, Role, Rule, Segments
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

MU = POPULATION.mu
SEED, JOON = 1272, 8  # With this seed the first sample is Hana's, and only the eighth of twenty misses
MANY = 4000
PLUMS = {"n": 16, "mean": 50, "s": 8}


def first_sample(state: Settings) -> Array:
    return np.sort(next(sample_blocks(POPULATION, state.n, 1, state.seed))[0])


def with_sigma(state: Settings) -> tuple[Array, Array, Array]:
    """The means, margins and hits when σ is known."""
    means, z = simulate(state.n, state.repeats, state.seed)[0], critical_z(state.level)
    errors = np.full(means.size, standard_error(POPULATION.sigma, state.n))
    return means, z * errors, covers(means, errors, z, MU)


def orchard_facts(state: Settings) -> Values:
    means, margins, hits = with_sigma(state)
    low, high = means[-1] - margins[-1], means[-1] + margins[-1]
    return {
        "error": standard_error(POPULATION.sigma, state.n),
        "multiplier": critical_z(state.level),
        "margin": margins[-1],
        "low": low,
        "high": high,
        "inside": POPULATION.between(low, high),
        "held": int(hits.sum()),
        "share_held": hits.mean(),
    }


def plum_facts(state: Settings) -> Values:
    t, error = round(critical_t(state.level, PLUMS["n"]), 2), standard_error(PLUMS["s"], PLUMS["n"])
    ends = {"low": PLUMS["mean"] - t * error, "high": PLUMS["mean"] + t * error}
    return {**PLUMS, **ends, "t": t, "error": error, "margin": t * error}


def weighed(state: Settings) -> Plot:
    grams = first_sample(state)
    places = grams.round()
    storeys = np.arange(places.size) - np.searchsorted(places, places) + 0.5
    layers = [Marks(places, storeys, label=say("peach")), Rule(x=grams.mean(), role=Role.ESTIMATE, label="x̄")]
    about = say("about_weighed", n=state.n, least=grams[0], most=grams[-1], sample_mean=grams.mean())
    return Plot(Axis(140, 200, say("grams")), Axis(0, 8, ticks={}), layers, title=say("hana", n=state.n), about=about)


def latest_interval(state: Settings, height: float) -> list[Layer]:
    mean, margin, holds = (part[-1] for part in with_sigma(state))
    role, ends = Role.DATA if holds else Role.CONTRAST, mean + margin * np.array([-1, 1])
    return [
        Segments(ends[0], height, ends[1], height, role=role, label=say("interval"), name="interval"),
        Marks(ends, height, "tick", role=role, name="interval"),
        Marks(mean, height, role=Role.ESTIMATE, label="x̄", name="interval"),
    ]


def bell_of_means(state: Settings) -> Plot:
    numbers, across = orchard_facts(state), Axis(160, 180, say("grams"))
    bell, middle = Normal(MU, numbers["error"]), MU + numbers["margin"] * np.linspace(-1, 1, 61)
    label = say("middle", level=state.level)
    layers = [
        Area(middle, bell.density(middle), faint=True, role=Role.ESTIMATE, label=label, name="middle"),
        Line(across.grid(), bell.density(across.grid()), role=Role.ESTIMATE, name="middle"),
        Rule(x=MU, role=Role.TRUTH, label=say("truth")),
        *latest_interval(state, 0.235),
    ]
    about = say("about_interval", mu=MU, **numbers)
    return Plot(across, Axis(0, 0.25, ticks={}), layers, title=say("where_means_land"), about=about)


def whole_crop(state: Settings) -> Plot:
    numbers, across = orchard_facts(state), Axis(140, 200, say("grams"))
    x, inside = across.grid(), np.linspace(numbers["low"], numbers["high"], 21)
    layers = [
        Area(inside, POPULATION.density(inside), faint=True, name="crop"),
        Line(x, POPULATION.density(x), role=Role.TRUTH, label=say("all_peaches"), name="crop"),
        *latest_interval(state, 0.02),
    ]
    return Plot(across, Axis(0, 0.05, ticks={}), layers, about=say("about_crop", **numbers))


def counting(plot: Plot, label: str) -> Plot:
    """The demo counts samples, and the story counts pickers."""
    return replace(plot, x=replace(plot.x, label=say(label)))


def pickers(state: Settings) -> Panels:
    means, margins, hits = with_sigma(state)
    latest, so_far = intervals_plot(means, margins, hits, 10 if state.n > 3 else 40), coverage_plot(hits, state.level)
    return Panels([counting(latest, "picker"), counting(so_far, "pickers")], "across", (2, 1))


def with_s(state: Settings, multiplier: float) -> Plot:
    means, errors = simulate(state.n, state.repeats, state.seed)
    return counting(intervals_plot(means, multiplier * errors, covers(means, errors, multiplier, MU), 40), "picker")


def one_by_one(end: Settings) -> Iterator[Settings]:
    return (end.replace(repeats=count) for count in range(1, end.repeats))


def other_samples(end: Settings) -> Iterator[Settings]:
    return (end.replace(repeats=count) for count in range(JOON + 2, 1, -1))


HANA = View(settings={"n": 25, "repeats": 1, "seed": SEED}, picture=weighed, facts=orchard_facts)
BELL = HANA.but(picture=bell_of_means)
CROP = HANA.but(picture=whole_crop)
PICKERS = HANA.but(picture=pickers, show="intervals").at(repeats=20)
LONG_RUN = PICKERS.but(show=None).at(repeats=MANY)
FEW = PICKERS.at(n=3, repeats=MANY)

STEPS = (
    Read("peaches", HANA),
    Check(
        "error",
        HANA,
        Amount(
            "error",
            {"one": "sigma", "no_root": lambda v: v["sigma"] / v["n"], "variance": lambda v: v["error"] ** 2},
        ),
    ),
    Read("near", BELL.but(show="middle", about="about_bell")),
    Read("turn_round", BELL.but(motion=other_samples, pace=0.6)),
    Predict(
        "single",
        CROP.but(show="interval", about="about_hanas"),
        Amount("inside", form="percent", near=0.1),
        after=CROP,
    ),
    Read("pickers", PICKERS.but(motion=one_by_one, pace=0.2)),
    Check("this_one", BELL.at(repeats=JOON), Options("level rest none", "none")),
    Predict("more", LONG_RUN, Options("same half quarter", "same"), after=LONG_RUN.at(n=100)),
    Do(
        "cheaper",
        PICKERS.but(controls="level", readouts="margin held"),
        lambda v: 2.8 <= v["margin"] <= 3,
        {"level": "0.86"},
    ),
    Read("own_spread", HANA.but(facts=lambda state: {"s": sample_sd(first_sample(state))})),
    Predict(
        "guessed_sigma",
        FEW,
        Amount("coverage_with_z", form="percent", near=0.05),
        after=FEW.but(picture=lambda state: with_s(state, critical_z(state.level))),
    ),
    Read("student", FEW.but(picture=lambda state: with_s(state, critical_t(state.level, state.n)))),
    Check(
        "plums",
        View("", facts=plum_facts),
        Amount(
            "high",
            {
                "margin": "margin",
                "one": lambda v: v["mean"] + v["t"] * v["s"],
                "no_root": lambda v: v["mean"] + v["t"] * v["s"] / v["n"],
                "no_t": lambda v: v["mean"] + v["error"],
            },
        ),
    ),
    Read("summary", View()),
)
