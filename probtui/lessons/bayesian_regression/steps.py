"""Drilling for a coal seam: a prior over lines, then over curves, and what each borehole pins down."""

from collections.abc import Iterator
from dataclasses import replace

from probtui.lessons.bayesian_regression.demo import Settings, scene
from probtui.math.estimation.gaussian_process import rbf_kernel
from probtui.model.answers import Algebra, Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

# Thirty readings at one place, scattered about 1 with an SD near 0.5
SCATTERED = tuple(1 + side * size / 10 for size in (4, 1, 7, 2, 5, 0, 9, 3, 6, 1, 4, 10, 2, 3, 5) for side in (1, -1))


def seam(state: Settings) -> Plot:
    plot = scene(state).picture
    assert isinstance(plot, Plot)
    return replace(plot, x=replace(plot.x, label=say("along")), y=Axis(-5, 5, say("height")))


def bending_seam(state: Settings) -> Plot:
    return replace(seam(state), y=Axis(-3, 3, say("height")))


def drilling(state: Settings) -> Iterator[Settings]:
    return (state.replace(x=state.x[:count], y=state.y[:count]) for count in range(len(state.x)))


def neighbours(state: Settings) -> Values:
    return {"alike": float(rbf_kernel(0, 1, state.length))}


NO_HOLES = {"x": (), "y": (), "band": "curve", "kernel": "linear", "at": 2, "noise": 1}
LINES = View("curves draws", settings=NO_HOLES, picture=seam, about="about_lines")
PRIOR = LINES.but(show="curves draws band at", about="about_prior")
ONE_HOLE = PRIOR.at(x=(2.0,), y=(3.0,))
HOLES = PRIOR.but(show="curves draws band mean", about="about_holes").at(
    x=(0.0, 2.0, 1.0), y=(0.5, 1.5, 0.75), noise=0.5
)
HEAP = PRIOR.but(show="curves band", about="about_heap", picture=bending_seam).at(
    x=(1.0,) * 30, y=SCATTERED, noise=0.5, at=1
)
CURVES = View("curves draws", settings={**NO_HOLES, "kernel": "rbf"}, picture=bending_seam, about="about_bends")
RISING = CURVES.at(x=(-3.0, -2.0, -1.0, 0.0), y=(0.5, 1.0, 1.5, 2.0), noise=0.2, at=4)
FITTED = RISING.but(show="curves band mean at", about="about_curves")
CONDITIONED = FITTED.but(show="curves band mean draws").at(x=(0.0,), y=(2.0,), noise=0.5)

STEPS = (
    Read("lines", LINES),
    Check(
        "prior",
        LINES.but(show="curves draws at"),
        Amount(lambda v: v["curve_sd"] ** 2, {"unsquared": lambda v: v["at"] + 1, "slope": lambda v: v["at"] ** 2}),
        after=PRIOR.but(lit="band"),
    ),
    Check(
        "one_hole",
        ONE_HOLE.but(show="curves", about="about_hole"),
        Amount(
            "predictive_mean", {"reading": lambda v: v["y"][0], "reversed": lambda v: v["y"][0] - v["predictive_mean"]}
        ),
        after=ONE_HOLE.but(show="curves draws band mean", about="about_holes"),
    ),
    Read("more_holes", HOLES.but(motion=drilling, pace=0.8)),
    Do(
        "waist",
        HOLES.but(show="curves band mean at", controls="at", readouts="curve_here").at(at=-2),
        lambda v: v["curve_sd"] < 0.29,
        {"at": "1"},
    ),
    Predict("next_reading", HEAP, Amount("predictive_sd", near=0.06), after=HEAP.at(band="reading")),
    Check("kernel", LINES, Algebra("x", "2x+1", {"slope": "2x", "added": "x+3"})),
    Read("process", CURVES),
    Do(
        "length",
        CURVES.but(controls="length", readouts="alike", facts=neighbours).at(length=0.5),
        lambda v: 0.85 < v["alike"] < 0.9,
        {"length": "2"},
    ),
    Read("rule", CONDITIONED),
    Read("condition", CONDITIONED),
    Predict(
        "far",
        RISING.but(show="curves at", about="about_rising"),
        Options("rises zero level", "zero"),
        after=FITTED.but(motion=drilling, pace=0.5),
    ),
    Predict(
        "wild",
        FITTED.at(at=-1.5),
        Options("wider narrower same", "same"),
        after=FITTED.at(at=-1.5, y=(1.5, -1.5, 2.0, -1.0)),
    ),
    Read("summary", View("curves band mean", picture=bending_seam, about="about_curves")),
)
