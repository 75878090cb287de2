"""A fairground wheel: the long-run average is a weighted sum, the sum is a balance point, and sums split."""

from dataclasses import replace

import numpy as np

from probtui.lessons.expectation.demo import Settings, beam, height_axis, scene
from probtui.math.moments.summaries import expectation
from probtui.math.moments.tents import Tents
from probtui.math.numerics.arrays import Array, normalised
from probtui.math.sampling.methods import invert
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Grid, Margin, Plot, figures_in
from probtui.model.layers import Area, Bars, Layer, Line, Marks, Note, Role
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

SLICES = np.array([1, 1, 1, 2, 1, 6, 6, 2, 2, 1])  # The prizes, in order round the wheel
PRIZES, COUNTS = np.unique(SLICES, return_counts=True)
WEIGHTS = tuple(map(float, np.bincount(SLICES)[1:]))
WAITS = (8.0, 4.0, 2.0, 2.0, 1.0, 1.0, 1.0, 1.0)
SPINS, COATS, FACTOR, BONUS = 100, 50, 10, 5
TILT = 0.02  # How far the beam drops for each minute along it


def paid(state: Settings) -> Array:
    return PRIZES**2 if state.f == "square" else PRIZES


def prize_plot(prizes: Array, pivot: float | None = None) -> Plot:
    """The wheel's three bars, on a beam if there is a pivot."""
    chances, reach = normalised(COUNTS), float(prizes[-1] - prizes[0])
    across = Axis(
        prizes[0] - reach / 8, prizes[-1] + reach / 5, say("coins"), ticks={x: str(x) for x in prizes.tolist()}
    )
    upward = Axis(0 if pivot is None else -0.12, 0.6, say("probability"), ticks={})
    layers: list[Layer] = [Bars(prizes, chances, min(reach / 10, 2), role=Role.TRUTH)]
    layers += [Note(x, p, f"{p:g}", rows_up=1, role=Role.TRUTH) for x, p in zip(prizes, chances, strict=True)]
    if pivot is not None:
        layers += beam(across, upward, pivot, say("pivot"))
    about = say("about_prizes", prizes=prizes, chances=chances)
    return Plot(across, upward, layers, about=about)


def wheel(state: Settings) -> Plot:
    return prize_plot(paid(state))


def balanced_wheel(state: Settings) -> Plot:
    return prize_plot(paid(state), expectation(paid(state), normalised(COUNTS)))


def wheel_facts(_state: Settings) -> Values:
    chances = normalised(COUNTS)
    return {
        "spins": SPINS,
        "winnings": SPINS * chances * PRIZES,
        "factor": FACTOR,
        "bonus": BONUS,
        "gala_mean": expectation(FACTOR * PRIZES + BONUS, chances),
    }


def spins(state: Settings) -> Plot:
    plot = next(one for one in figures_in(scene(state).picture) if isinstance(one, Plot) and one.name == "settling")
    return replace(plot, x=replace(plot.x, label=say("spins")), y=Axis(1, 4, say("average_prize")))


def queue_facts(state: Settings) -> Values:
    waits = Tents(normalised(state.weights))
    return {"median": invert(waits.cdf, 0.5, 0, waits.end), "longest": waits.end}


def queue(state: Settings, is_at_median: bool = True, tilt: float = 0.0) -> Plot:
    """The density as a board on a beam, in two halves of equal area."""
    waits, facts = Tents(normalised(state.weights)), queue_facts(state)
    median, label = facts["median"], say("at_median" if is_at_median else "at_mean")
    pivot = median if is_at_median else waits.mean
    across, upward = Axis(0, waits.end, say("minutes")), replace(height_axis(0.45, say("density")), ticks={})
    layers: list[Layer] = [] if tilt else beam(across, upward, pivot, label)
    for low, high, role, inside in ((0, median, Role.DATA, 1.2), (median, waits.end, Role.CONTRAST, 2.6)):
        x = np.linspace(low, high, 71)
        top = waits.density(x)
        layers.append(Note(inside, 0.07, "50%", role=role))
        if tilt:  # A fill cannot stand on a slope, so each half is outlined
            x, top = np.r_[low, x, high, low], np.r_[0, top, 0, 0]
            layers.append(Line(x, top + tilt * (pivot - x), role=role))
        else:
            layers.append(Area(x, top, role=role))
    if tilt:
        layers.append(Marks(pivot, -0.04, "fulcrum", role=Role.TRUTH, label=label))
        upward = replace(upward, low=tilt * (pivot - waits.end))
    return Plot(across, upward, layers, about=say("about_queue", **facts))


def both_pointers() -> Array:
    """P(x, y), with a row for each y, for pointers at opposite sides of the wheel."""
    mine, opposite = (slices[:, None] == PRIZES for slices in (SLICES, np.roll(SLICES, SLICES.size // 2)))
    return normalised(opposite.T.astype(float) @ mine)


def pointers(_state: Settings) -> Grid:
    joint, names = both_pointers(), [str(prize) for prize in PRIZES]
    bottom, side = Margin("P(x)", joint.sum(axis=0)), Margin("P(y)", joint.sum(axis=1))
    about = say("about_pointers", first=joint[0], second=joint[1], third=joint[2])
    return Grid(joint, names, names, bottom=bottom, side=side, title="P(x, y)", about=about)


def pointer_facts(_state: Settings) -> Values:
    totals, joint = PRIZES + PRIZES[:, None], both_pointers()
    return {"total_mean": expectation(totals, joint)}


WHEEL = View(settings={"weights": WEIGHTS}, picture=wheel, facts=wheel_facts)
BALANCED = WHEEL.but(picture=balanced_wheel)
SPINNING = WHEEL.but(show="settling", picture=spins, about="about_spins").at(n=10_000, seed=0)
QUEUE = View(settings={"weights": WAITS, "variable": "density"}, picture=queue, facts=queue_facts, about="about_queue")
POINTERS = WHEEL.but(picture=pointers, facts=pointer_facts)

STEPS = (
    Read("wheel", WHEEL),
    Predict(
        "long_run",
        WHEEL,
        Amount("expectation", near=0.2),
        mark="y",
        after=SPINNING.but(motion={"n": 1}, pace=0.12),
    ),
    Check(
        "hundred",
        WHEEL,
        Amount(
            lambda v: v["winnings"].sum(),
            {"unweighted": lambda v: SPINS * PRIZES.mean(), "per_spin": "expectation"},
            form="count",
        ),
    ),
    Read("definition", BALANCED),
    Do(
        "fair",
        View("balance fulcrum", settings=WHEEL.settings, controls="weights", readouts="mean_here", about="about_beam"),
        lambda v: v["expectation"] == 2,
        {"weights": "8,3,0,0,0,2"},
    ),
    Predict(
        "queue",
        QUEUE,
        Options("level short long", "long"),
        after=QUEUE.but(picture=lambda state: queue(state, tilt=TILT), about="about_tipped"),
    ),
    Read("density", QUEUE.but(picture=lambda state: queue(state, is_at_median=False), about="about_level")),
    Predict("square", BALANCED, Amount("expectation", near=0.8), mark="x", after=BALANCED.at(f="square")),
    Check(
        "gala",
        BALANCED,
        Amount(
            "gala_mean",
            {
                "no_bonus": lambda v: FACTOR * v["expectation"],
                "each_bar": lambda v: FACTOR * v["expectation"] + PRIZES.size * BONUS,
                "scaled_bonus": lambda v: FACTOR * (v["expectation"] + BONUS),
            },
        ),
    ),
    Predict("pointers", POINTERS, Options("less same more", "same")),
    Read("linearity", POINTERS),
    Predict(
        "coats",
        View("", facts=lambda _state: {"guests": COATS}),
        Amount(lambda v: v["guests"] * expectation([1, 0], [1 / v["guests"], 1 - 1 / v["guests"]]), near=0.2),
    ),
    Read("summary", View("balance fulcrum settling target", settings=SPINNING.settings, about="about_both")),
)
