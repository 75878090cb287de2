"""Waiting for a bus: deviations become squares, and squares add."""

from dataclasses import replace
from itertools import product

import numpy as np

from probtui.lessons.variance.demo import Settings, bell, five_values, scene, squares_plot
from probtui.math.moments.summaries import sd_of_sum
from probtui.model.answers import Algebra, Amount
from probtui.model.axis import Axis
from probtui.model.figures import Plot, Sheet, figures_in
from probtui.model.layers import Role, Segments
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

MEAN_WAIT, SD_OF_WAIT = 10, 2


def waits(state: Settings) -> Plot:
    return squares_plot(state.sigma1, MEAN_WAIT, SD_OF_WAIT, say("minutes"))


def wait_facts(state: Settings) -> Values:
    values = five_values(state.sigma1, MEAN_WAIT)
    deviations = values - MEAN_WAIT
    return {"waits": values, "mean": MEAN_WAIT, "deviations": deviations, "squares": deviations**2}


def trip_facts(state: Settings) -> Values:
    total = sd_of_sum(state.sigma1, state.sigma2)
    return {"total": total, "total_variance": total**2}


def plot_named(name: str, state: Settings) -> Plot:
    return next(one for one in figures_in(scene(state).picture) if isinstance(one, Plot) and one.name == name)


def trip(state: Settings) -> Plot:
    plot = plot_named("widths", state)
    legs = (("bus", state.sigma1, Role.DATA), ("train", state.sigma2, Role.CONTRAST))
    layers = [layer for name, sigma, role in legs for layer in bell(sigma, plot.x, plot.y, role, say(name))]
    # Named so that they can go once the third curve comes: three spans tangle
    layers = [replace(layer, name="spans") if isinstance(layer, Segments) else layer for layer in layers]
    whole = bell(trip_facts(state)["total"], plot.x, plot.y, Role.ESTIMATE, say("whole_trip"))
    layers += [replace(layer, name="total") for layer in whole]
    return replace(plot, x=replace(plot.x, label=say("delay")), y=Axis(0, 0.3, plot.y.label), layers=layers)


def pairs(state: Settings) -> Sheet:
    """The simplest independent delays with these standard deviations: each is one σ early or one σ late."""
    a, b = np.array(list(product((-state.sigma1, state.sigma1), (-state.sigma2, state.sigma2)))).T
    table = np.column_stack([a, b, (a + b) ** 2, a**2, b**2, a * b])
    names = map(say, ("both_early", "train_late", "bus_late", "both_late", "column_mean"))
    means = table.mean(axis=0)
    rows = [[name, *row] for name, row in zip(names, [*table.tolist(), means.tolist()], strict=True)]
    about = say("about_pairs", **vars(state), products=a * b, whole=means[2], bus=means[3], train=means[4])
    header = ["", "A", "B", "(A + B)²", "A²", "B²", "AB"]
    return Sheet(header, rows, lit=len(rows) - 1, title=say("pairs_title"), about=about)


def days(state: Settings) -> Plot:
    plot = plot_named("means", state)
    names = {Role.DATA: say("one_day"), Role.ESTIMATE: say("mean_delay", n=state.n)}
    layers = [replace(layer, label=names[layer.role]) if layer.label else layer for layer in plot.layers]
    return replace(plot, x=replace(plot.x, label=say("delay")), layers=layers, title=say("density"))


WAITS = View("squares values", settings={"sigma1": SD_OF_WAIT}, picture=waits, facts=wait_facts, about="about_waits")
SQUARES = WAITS.but(show="squares values each areas", about="about_each")
MEAN_SQUARE = WAITS.but(show="squares values each areas mean_square mean_area", about="about_mean_square")
UNLABELLED = MEAN_SQUARE.but(show="squares values each mean_square", about="about_squares")
HALVED = MEAN_SQUARE.but(show="squares values each mean_square mean_area", about="about_squares").at(sigma1=1)
TRIP = View("widths spans", settings={"sigma1": 1.5, "sigma2": 2}, picture=trip, facts=trip_facts, about="about_legs")
PAIRS = View(settings=TRIP.settings, picture=pairs, facts=lambda state: {"product": state.sigma1 * state.sigma2})
MEANS = View(settings={"n": 4}, picture=days)

STEPS = (
    Read("waits", WAITS),
    Predict(
        "cancel",
        WAITS,
        Amount(lambda v: v["deviations"].mean(), near=0.2),
        after=WAITS.but(show="squares values deviations", lit="deviations"),
    ),
    Check(
        "mean_square",
        SQUARES,
        Amount("variance1", {"sum": lambda v: v["squares"].sum(), "four": lambda v: v["squares"].sum() / 4}),
        after=MEAN_SQUARE.but(lit="mean_square"),
    ),
    Read("definition", MEAN_SQUARE.but(lit="mean_square")),
    Predict("halve", UNLABELLED, Amount("variance1"), after=HALVED),
    Check("coin", View(""), Algebra("p", "p - p^2", {"mean": "p", "no_spread": "0"})),
    Predict(
        "trip", TRIP, Amount("total", near=0.3), after=TRIP.but(show="widths total", lit="total", about="about_trip")
    ),
    Read("sums", PAIRS),
    Read("cross", PAIRS),
    Read("averages", MEANS.but(motion={"n": 1}, pace=0.35)),
    Do(
        "quarter",
        MEANS.but(controls="n", readouts="average_sd", relabel={"n": {"caption": "days"}}),
        lambda v: v["standard_error"] == v["sigma1"] / 4,
        {"n": "16"},
    ),
    Read("summary", MEAN_SQUARE),
)
