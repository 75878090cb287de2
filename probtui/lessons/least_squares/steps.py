"""Quoting for house moves: the best line is the one that no small lift or turn can improve."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np

from probtui.lessons.least_squares.demo import Settings, best_fit, scene
from probtui.math.distributions.positive import Exponential
from probtui.math.estimation.line_fit import least_squares
from probtui.math.moments.pairs import deviation_products
from probtui.math.moments.summaries import centred, sample_mean
from probtui.math.numerics.arrays import Array, floats
from probtui.math.sampling.seeds import generator
from probtui.model.answers import Algebra, Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Plot, figures_in
from probtui.model.layers import Cloud, Line, Marks, Note, Role
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

TONNES, HOURS, BROKEN_LIFT = (1.0, 2.0, 3.0, 4.0, 5.0), (3.0, 2.0, 6.0, 5.0, 9.0), (3.0, 17.0, 6.0, 5.0, 9.0)
LOADS = Axis(0, 6, say("tonnes"), whole=True)
TIMES = Axis(-0.5, 11.5, say("hours"))  # At 80×24, each whole hour is the middle of a row
MOVES, MEAN_DELAY, SEED = 500, 2.5, 0


def job_facts(state: Settings) -> Values:
    x, y = floats(state.x), floats(state.y)
    residuals = np.round(y - (state.slope * x + state.intercept), 9)  # So that a hit is written as 0
    return {
        "residuals": residuals,
        "squares": residuals**2,
        "mean_x": sample_mean(x),
        "mean_y": sample_mean(y),
        "dx": centred(x),
        "dy": centred(y),
        "products": deviation_products(x, y),
        "sxy": deviation_products(x, y).sum(),
        "sxx": deviation_products(x, x).sum(),
        "syy": deviation_products(y, y).sum(),
        "absolute_slope": best_fit(state.x, state.y, "absolute")["best_slope"],
    }


def jobs(state: Settings) -> Plot:
    plot, facts = next(one for one in figures_in(scene(state).picture) if isinstance(one, Plot)), job_facts(state)
    centre = Marks(facts["mean_x"], facts["mean_y"], "diamond", role=Role.TRUTH, label=say("centre"), name="centre")
    sizes = [
        Note(x + 0.17, y, say("signed" if r > 0 else "plain", x=r), "left", role=Role.CONTRAST, name="sizes")
        for x, y, r in zip(state.x, state.y, facts["residuals"], strict=True)
    ]
    return replace(plot, x=LOADS, y=TIMES, layers=[*plot.layers, centre, *sizes])


def jobs_up_to(hours: int) -> Callable[[Settings], Plot]:
    """For steps that leave the plot fewer rows, where two whole hours would share one."""
    return lambda state: replace(jobs(state), y=replace(TIMES, high=hours + 0.5))


def against_the_mean(state: Settings) -> Plot:
    plot = jobs(state)
    layers = [replace(one, label=say("mean_line")) if one.name == "yours" else one for one in plot.layers]
    return replace(plot, layers=layers)


def both_losses(state: Settings) -> Plot:
    """With room for the outlier."""
    ends, layers = LOADS.grid(2), []
    for loss, role, label in (
        ("absolute", Role.POSTERIOR, "absolute_line"),
        ("squared", Role.ESTIMATE, "squares_line"),
    ):
        fit = best_fit(state.x, state.y, loss)
        layers.append(
            Line(ends, fit["best_slope"] * ends + fit["best_intercept"], role=role, label=say(label), name=loss)
        )
    upward = Axis(-0.75, 17.25, say("hours"))
    return Plot(LOADS, upward, [*layers, Marks(state.x, state.y)], about=say("about_outlier"), name="fit")


@cache
def many_moves() -> tuple[Array, Array]:
    """An hour for each tonne, plus an exponential delay."""
    x = LOADS.high * generator(SEED).random(MOVES)
    return x, x + MEAN_DELAY * Exponential().sample(MOVES, generator(SEED, 1))


def delay_facts(_state: Settings) -> Values:
    x, y = many_moves()
    slope, intercept = least_squares(x, y)
    return {"under": float(np.mean(y < slope * x + intercept))}


def delays(_state: Settings) -> Plot:
    (x, y), ends, loads = many_moves(), LOADS.grid(2), floats(TONNES)
    slope, intercept = least_squares(x, y)
    layers = [
        Cloud(x, y),
        Line(ends, slope * ends + intercept, role=Role.ESTIMATE, label=say("squares_line"), name="best"),
        Marks(loads, loads + MEAN_DELAY, "diamond", role=Role.TRUTH, label=say("true_means"), name="best"),
    ]
    return Plot(LOADS, Axis(0, 12, say("hours")), layers, about=say("about_through_means"), name="fit")


def turning(state: Settings) -> list[Settings]:
    """Lines through the point of means, from a level one to this one."""
    facts = job_facts(state)
    slopes = np.linspace(0, state.slope, 15, endpoint=False).tolist()
    return [state.replace(slope=w, intercept=facts["mean_y"] - w * facts["mean_x"]) for w in slopes]


FIRST = {"x": TONNES, "y": HOURS, "slope": 1, "intercept": 3}
JOBS = View("fit yours", settings=FIRST, picture=jobs, facts=job_facts, about="about_jobs")
MISSES = JOBS.but(show="fit yours residuals sizes", about="about_residuals")
BY_HAND = JOBS.but(
    show="fit yours residuals", picture=jobs_up_to(9), controls="slope intercept", readouts="line_here squared_here"
)
BALANCED = MISSES.at(intercept=2)
CENTRED = BALANCED.but(show="fit yours residuals centre", about="about_centre")
TURNED = CENTRED.at(slope=1.5, intercept=0.5)
BEST = JOBS.but(show="fit best centre", about="about_best")
DELAYS = View("fit", picture=delays, facts=delay_facts, about="about_delays")
FITTED = DELAYS.but(show=None, about="")
ROOMY = JOBS.but(show="fit squared", picture=both_losses, about="about_best")

STEPS = (
    Read("jobs", JOBS),
    Check(
        "loss",
        MISSES,
        Amount(
            "total_loss",
            {
                "sizes": lambda v: abs(v["residuals"]).sum(),
                "sum_first": lambda v: v["residuals"].sum() ** 2,
                "mean": lambda v: v["squares"].mean(),
            },
        ),
    ),
    Do(
        "by_hand",
        BY_HAND,
        lambda v: v["total_loss"] < 8.5,
        {"slope": "1.5", "intercept": "0.5"},
        after=BY_HAND.but(show="fit yours best", about="about_best"),
    ),
    Read("lift", BALANCED.but(motion={"intercept": 0}, pace=0.1)),
    Check("intercept", BALANCED, Algebra("w", "5 - 3w", {"sign": "5 + 3w", "swapped": "3 - 5w"}), after=CENTRED),
    Read(
        "turn", TURNED.but(show="fit yours residuals centre sizes", about="about_residuals", motion=turning, pace=0.1)
    ),
    Read("deviations", TURNED),
    Read("solve", TURNED),
    Check(
        "slope",
        JOBS.but(show="fit centre", about="about_points"),
        Amount("best_slope", {"undivided": "sxy", "by_y": lambda v: v["sxy"] / v["syy"]}),
        after=BEST,
    ),
    Check(
        "explained",
        JOBS.but(show="fit yours best", picture=against_the_mean, about="about_level").at(slope=0, intercept=5),
        Amount("r_squared", {"left": lambda v: 1 - v["r_squared"]}, form="chance"),
    ),
    Predict("lopsided", DELAYS, Options("mean thickest median", "mean"), after=FITTED),
    Read("gaussian", BEST.but(show="fit best")),
    Predict(
        "outlier",
        ROOMY,
        Amount("best_slope", near=0.25),
        after=ROOMY.but(show=None, about="").at(y=BROKEN_LIFT),
    ),
    Read("summary", BEST.but(picture=jobs_up_to(10))),
)
