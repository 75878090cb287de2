"""Watching for meteors: chance makes clumps, and one rate fixes both the counts and the gaps."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from probtui.lessons.poisson.demo import CLOCK, Settings
from probtui.lessons.poisson.pictures import PAGE, arrivals, count_plot, gap_plot, memory_plot, strokes, timeline
from probtui.math.distributions.discrete import Geometric
from probtui.math.distributions.galton import bin_chance
from probtui.math.distributions.positive import Exponential
from probtui.math.sampling.arrivals import count_chance, gap_around
from probtui.math.sampling.seeds import generator
from probtui.model.answers import Algebra, Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.layers import Area, Marks, Role
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

MINUTES = 60
# Nights that have the expected 18 meteors. In the first, none hides a line between hours.
NIGHT_SEED, LOG_SEED = 339, 54
STEP_OUT = 4.7  # The hour at which Dalia's brother comes out


def night(state: Settings) -> Plot:
    """With a head on each stroke, to tell it from the lines between hours."""
    plot = timeline(state.rate, state.duration, state.watched, state.seed)
    heads = Marks(arrivals(state.rate, state.watched * state.duration, state.seed), 0.49)
    return replace(plot, layers=[*plot.layers, heads], title=say("meteors"))


def two_logs(state: Settings) -> Plot:
    """The invented log is what people draw: even gaps, a little disturbed."""
    real = arrivals(state.rate, PAGE, state.seed)
    invented = (np.arange(real.size) + generator(state.seed, 1).uniform(0.25, 0.75, real.size)) * PAGE / real.size
    layers = [strokes(invented, 0.6, 0.9, Role.CONTRAST), strokes(real, 0.1, 0.4)]
    gaps = {name: np.diff(times * MINUTES).round() for name, times in (("first", invented), ("second", real))}
    upward = Axis(0, 1, ticks={0.75: say("first_log"), 0.25: say("second_log")})
    return Plot(Axis(0, PAGE, say("hours"), whole=True), upward, layers, about=say("about_logs", **gaps))


def caught(state: Settings) -> Plot:
    times = arrivals(state.rate, PAGE, state.seed)
    after = int(np.searchsorted(times, STEP_OUT))
    layers = [
        Area(times[after - 1 : after + 1], 0.49, role=Role.FOCUS, faint=True, label=say("his_gap")),
        strokes(times, 0, 0.49),
        Marks(STEP_OUT, 0.65, "down", role=Role.FOCUS, label=say("steps_out")),
    ]
    return Plot(Axis(0, PAGE, say("hours"), whole=True), Axis(0, 1, ticks={}), layers, about=say("about_caught"))


def exact(state: Settings) -> Plot:
    return count_plot(state.rate * state.duration, state.k)


def gaps(state: Settings) -> Plot:
    return gap_plot(state.rate / MINUTES, MINUTES * arrivals(state.rate, state.watched, state.seed), say("minutes"))


def first_minute(state: Settings) -> Plot:
    return memory_plot(state.p, state.waited, say("minute"))


def watching(end: Settings) -> Iterator[Settings]:
    return (end.replace(watched=time) for time in CLOCK if time < end.watched)


def hourly(end: Settings) -> Iterator[Settings]:
    return (state for state in watching(end) if state.watched >= PAGE)


def sky_facts(state: Settings) -> Values:
    rate, (gap, around) = state.rate, gap_around(state.rate / MINUTES)
    wait, slot = Exponential(1 / gap), Geometric(state.p)
    return {
        "gap": gap,
        "around": around,
        "short": wait.between(0, 10),
        "middling": wait.between(15, 25),
        "by_minute": bin_chance(MINUTES, rate / MINUTES, 0),
        "by_second": bin_chance(MINUTES**2, rate / MINUTES**2, 0),
        "q": 1 - state.p,
        "five_quiet": float(slot.survival(5)),
        "mean_slots": slot.mean,
    }


NIGHT = View(settings={"watched": PAGE, "seed": NIGHT_SEED}, picture=night, facts=sky_facts)
SLOTS = View("counts", settings={"view": "slots", "slots": MINUTES}, facts=sky_facts, about="about_slots")
TALLY = View(
    "counts chosen", settings={"k": 3, "seed": NIGHT_SEED}, facts=sky_facts, title="meteors", about="about_tally"
)
EXACT = View(settings={"k": 0}, picture=exact, facts=sky_facts)
GAPS = View("gaps", picture=gaps, facts=sky_facts, about="about_gaps_seen")
FIRST = View(
    "memory", settings={"view": "memory", "waited": 0}, picture=first_minute, facts=sky_facts, about="about_first"
)

STEPS = (
    Predict("clumps", NIGHT.but(picture=two_logs).at(seed=LOG_SEED), Options("first second", "second")),
    Read("sky", NIGHT.but(motion=watching, pace=0.12)),
    Predict("usual", NIGHT.at(k=3), Amount("probability", form="percent"), after=TALLY.but(motion=watching, pace=0.06)),
    Check(
        "minutes",
        NIGHT,
        Amount(lambda v: v["rate"] / MINUTES, {"one_meteor": lambda _: 1 / MINUTES, "gap": "gap"}),
        after=SLOTS,
    ),
    Read("none", SLOTS.but(show="counts chosen").at(k=0)),
    Read("formula", SLOTS.but(show=None, about="").at(slots=1000).but(motion={"slots": 3}, pace=0.3)),
    Check(
        "window",
        NIGHT,
        Amount("probability", {"hour": lambda v: count_chance(v["rate"], 0), "some": lambda v: 1 - v["none"]}),
        after=EXACT.at(duration=2 / 3),
    ),
    Do(
        "promise",
        EXACT.but(controls="duration", readouts="empty", relabel={"duration": {"caption": "watch"}}).at(duration=0.5),
        lambda v: v["none"] < 0.01 <= count_chance(v["rate"] * (v["duration"] - 0.1), 0),
        {"duration": "1.6"},
    ),
    Check(
        "spread",
        EXACT.but(show="counts", about="about_hump").at(duration=12),
        Amount(lambda v: v["variance"] ** 0.5, {"variance": "variance", "hour": lambda v: v["rate"] ** 0.5}),
    ),
    Predict(
        "gaps",
        NIGHT,
        Options("short middling same", "short"),
        after=GAPS.but(show=None, about="", motion=hourly, pace=0.1),
    ),
    Check("first", FIRST, Algebra("p", "p(1-p)^3", {"any_minute": "4p(1-p)^3", "alone": "p", "four": "p(1-p)^4"})),
    Read(
        "memory", FIRST.at(waited=10).but(show="memory afresh", about="about_memory", motion={"waited": 0}, pace=0.25)
    ),
    Predict("caught", NIGHT.but(picture=caught), Amount("around")),
    Read("summary", NIGHT.but(motion=watching, pace=0.12)),
)
