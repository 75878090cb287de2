"""Waiting for a bus: deviations become squares, and squares add."""

from dataclasses import replace

from probtui.lessons.variance.demo import Settings, bell, five_values, scene, squares_plot
from probtui.math.moments.summaries import sd_of_sum
from probtui.model.answers import Algebra, Amount
from probtui.model.axis import Axis
from probtui.model.figures import Plot, figures_in
from probtui.model.layers import Role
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


def trip(state: Settings) -> Plot:
    plot = next(one for one in figures_in(scene(state).picture) if isinstance(one, Plot) and one.name == "widths")
    legs = (("bus", state.sigma1, Role.DATA), ("train", state.sigma2, Role.CONTRAST))
    layers = [layer for name, sigma, role in legs for layer in bell(sigma, plot.x, plot.y, role, say(name))]
    whole = bell(trip_facts(state)["total"], plot.x, plot.y, Role.ESTIMATE, say("whole_trip"))
    layers += [replace(layer, name="total") for layer in whole]
    return replace(plot, x=replace(plot.x, label=say("delay")), y=Axis(0, 0.3, plot.y.label), layers=layers)


WAITS = View("squares values", settings={"sigma1": SD_OF_WAIT}, picture=waits, facts=wait_facts, about="about_waits")
SQUARES = WAITS.but(show="squares values each areas", about="about_each")
MEAN_SQUARE = WAITS.but(show="squares values each areas mean_square mean_area", about="about_mean_square")
UNLABELLED = MEAN_SQUARE.but(show="squares values each mean_square", about="about_squares")
HALVED = MEAN_SQUARE.but(show="squares values each mean_square mean_area", about="about_squares").at(sigma1=1)
TRIP = View("widths", settings={"sigma1": 1.5, "sigma2": 2}, picture=trip, facts=trip_facts, about="about_legs")
MEANS = View("means", settings={"n": 4}, title="mean_delay")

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
    Read("shortcut", View("")),
    Check("coin", View(""), Algebra("p", "p - p^2", {"mean": "p", "no_spread": "0"})),
    Read("sums", View("")),
    Predict("trip", TRIP, Amount("total", near=0.3), after=TRIP.but(show=None, lit="total", about="about_trip")),
    Read("averages", MEANS.but(motion={"n": 1}, pace=0.35)),
    Do(
        "quarter",
        MEANS.but(controls="n", readouts="error"),
        lambda v: v["standard_error"] == v["sigma1"] / 4,
        {"n": "16"},
    ),
    Read("summary", View()),
)
