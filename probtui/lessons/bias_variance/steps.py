"""Measuring the tide: the same curve every day, new waves, and a new fit."""

from dataclasses import replace

from probtui.lessons.bias_variance.demo import Settings, errors_plot, fits_plot, scene
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.layers import Marks, Note, Role, Rule
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

TRUE_HEIGHT, FORECASTS = 5, (1, 3)
TYPICAL_DAY = 99  # A seed whose training error is below the test error at every degree, as it is on average


def tide(state: Settings) -> Plot:
    plot = fits_plot(state, {**scene(state).values, **vars(state)})
    return replace(plot, x=replace(plot.x, label=say("time")), y=Axis(-2, 2, say("height")))


def valley(state: Settings) -> Plot:
    """The floor is lowered so that bias² and variance, once past each other, do not share a row and its colour."""
    plot = errors_plot(state)
    names = [
        Note(10.5, 0, say("bias"), rows_up=1, role=Role.CONTRAST),
        Note(7.3, 0.2, say("variance"), "left", role=Role.PRIOR),
    ]
    return replace(plot, y=replace(plot.y, low=-0.04), layers=[*plot.layers, *(names if state.view == "parts" else [])])


def one_moment(_state: Settings) -> Plot:
    middle = sum(FORECASTS) / 2
    layers = [
        Rule(x=TRUE_HEIGHT, role=Role.TRUTH, label=say("truth")),
        Marks(FORECASTS, 0, role=Role.ESTIMATE, label=say("forecasts")),
        Rule(x=middle, role=Role.CONTRAST, label=say("mean_forecast"), name="mean"),
        Note((middle + TRUE_HEIGHT) / 2, 0.5, say("off_by", gap=TRUE_HEIGHT - middle), role=Role.CONTRAST, name="mean"),
    ]
    return Plot(Axis(0, 6, say("centimetres"), whole=True), Axis(-1, 1, ticks={}), layers, about=say("about_moment"))


TIDE = View("curves points", settings={"samples": 1, "seed": TYPICAL_DAY}, picture=tide, about="about_tide")
LINE = TIDE.but(show="curves points fit", about="about_fit")
WIGGLE = LINE.at(degree=9)
WIGGLES = WIGGLE.but(show="curves fits", about="about_scatter").at(samples=6)
LINES = WIGGLES.but(show="curves fits mean", about="about_fits").at(degree=1)
MOMENT = View("", picture=one_moment, about="about_moment")
VALLEY = View(picture=valley)

STEPS = (
    Read("tide", TIDE),
    Read("line", LINE.but(readouts="training_here")),
    Predict("flexible", LINE, Amount("training_error", near=0.005), after=WIGGLE.but(pace=0.3)),
    Predict("tomorrow", WIGGLE, Options("curve alike line", "line")),
    Read("variance", WIGGLES.but(motion={"samples": 1}, pace=0.6)),
    Predict(
        "mean_fit",
        WIGGLES,
        Options("wild tide flat", "tide"),
        after=WIGGLES.but(show="curves fits mean", lit="mean", about="about_fits"),
    ),
    Read("bias", LINES.but(motion={"samples": 1}, pace=0.4)),
    Check(
        "moment",
        MOMENT,
        Amount(
            lambda _: sum((x - TRUE_HEIGHT) ** 2 for x in FORECASTS) / 2,
            {"of_mean": lambda _: 9, "sum": lambda _: 20},
        ),
        after=MOMENT.but(show="mean"),
    ),
    Read("derive", MOMENT.but(show="mean")),
    Do(
        "valley",
        VALLEY.but(controls="degree", readouts="added").at(degree=0),
        lambda v: v["test_error"] < 0.14,
        {"degree": "3"},
    ),
    Predict(
        "more_data",
        LINES.but(show="curves fits points"),
        Amount("test_error", near=0.04),
        after=LINES.but(show="curves fits points").at(n=100),
    ),
    Do(
        "ridge",
        WIGGLES.but(show="curves fits mean", about="about_fits", controls="strength", readouts="added"),
        lambda v: v["test_error"] < 0.17,
        {"strength": "0.01"},
    ),
    # The words describe this sample's curves, so it is pinned
    Read("validation", VALLEY.at(view="errors", samples=1, seed=TYPICAL_DAY, degree=3)),
    Read("summary", VALLEY.at(degree=3)),
)
