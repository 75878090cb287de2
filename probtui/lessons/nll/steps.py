"""A florist predicts how long a bouquet lasts: the product dies, so each pays a loss, and their sum is lowered."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from probtui.lessons.nll.demo import NOISES, POINTS, SCALE, Settings, loss_values, losses_plot, race
from probtui.math.distributions.positive import Gamma
from probtui.math.estimation.example_losses import descent, example_losses
from probtui.math.numerics.arrays import floats
from probtui.math.numerics.rational import exact_mean
from probtui.math.sampling.seeds import generator
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Panels, Plot, Sheet
from probtui.model.layers import Area, Line, Marks, Note, Role, Rule, Segments
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

DAYS = Axis(POINTS.low, POINTS.high, say("days"), whole=True)
LIFETIMES = Gamma(2, 1 / 3)
# One fixed run, so that the words about it hold for any seed.
PATH = descent(generator(0).choice(POINTS.default, 100), start=2, rate=0.05)
RECIPES = Sheet(
    (say("model"), say("its_nll"), say("its_name")),
    (
        (say("gaussian"), say("plus_constant", loss="(y − ŷ)² / (2σ²)"), say("mse")),
        (say("laplace"), say("plus_constant", loss="|y − ŷ| / b"), say("mae")),
        (say("categorical"), "−log p(y)", say("cross_entropy")),
    ),
    about=say("about_losses"),
)


def shop_facts(state: Settings) -> Values:
    errors, log_p = floats(state.points) - state.prediction, math.log(state.p)
    return {"sigma": SCALE, "errors": errors, "log_p": log_p, "cost_of_p": -log_p}


def cost_of(error: float) -> float:
    """What an error adds to the Gaussian's least loss."""
    least, paid = example_losses([0, error], 0, NOISES["gaussian"])
    return float(paid - least)


def bell(state: Settings) -> Plot:
    noise, points, y = NOISES[state.model], floats(state.points), DAYS.grid()
    heights = noise.density(points - state.prediction)
    layers = [
        Line(y, noise.density(y - state.prediction), role=Role.CONTRAST),
        Rule(x=state.prediction, role=Role.FOCUS, label="ŷ"),
        Segments(points, 0, points, heights),
        Marks(points, heights, label=say("bouquets")),
    ]
    about = say("about_bell", prediction=state.prediction, heights=heights)
    return Plot(DAYS, Axis(0, 0.25, "p(y|ŷ)"), layers, about=about)


def stems(state: Settings) -> Plot:
    plot = losses_plot(state)
    layers = [replace(one, label=say("bouquets")) if isinstance(one, Marks) else one for one in plot.layers]
    return replace(plot, x=replace(plot.x, label=DAYS.label, whole=True), layers=layers, edits=())


def priced(state: Settings) -> Plot:
    """With each loss written over its stem, which takes the whole width."""
    plot, losses = stems(state), loss_values(state)["losses"]
    notes = [Note(y, loss, say("height", value=loss), rows_up=1) for y, loss in zip(state.points, losses, strict=True)]
    return replace(plot, layers=[*plot.layers, *notes])


def with_sum(state: Settings) -> Panels:
    values, along = loss_values(state), replace(DAYS, label="ŷ")
    sums = example_losses(state.points, along.grid(), NOISES[state.model]).sum(axis=0)
    layers = [
        Line(along.grid(), sums, role=Role.ESTIMATE),
        Marks(state.prediction, values["total_loss"], role=Role.FOCUS),
    ]
    return Panels([stems(state), Plot(along, Axis(10, 30, "NLL"), layers, about=say("about_sum", **values))])


def with_recipes(state: Settings) -> Panels:
    plots = [replace(stems(state.replace(model=model)), title=say(model), y=Axis(0, 6)) for model in NOISES]
    return Panels([Panels(plots, "across"), RECIPES], "down", (3, 1))


def lifetime_facts(_state: Settings) -> Values:
    return {"peak": (LIFETIMES.shape - 1) / LIFETIMES.rate, "median": LIFETIMES.median, "mean": LIFETIMES.mean}


def lifetimes(state: Settings) -> Plot:
    across = Axis(0, 20, DAYS.label)
    y, facts = across.grid(), lifetime_facts(state)
    layers = [
        Area(y, LIFETIMES.density(y), role=Role.TRUTH, faint=True),
        Rule(x=facts["peak"], role=Role.TRUTH, label=say("peak")),
        Rule(x=LIFETIMES.median, role=Role.POSTERIOR, label=say("median")),
        Rule(x=LIFETIMES.mean, role=Role.ESTIMATE, label=say("mean")),
        Marks(LIFETIMES.mean, LIFETIMES.density(LIFETIMES.mean), role=Role.FOCUS, label="ŷ", name="trained"),
    ]
    about = say("about_skewed", **facts)
    return Plot(across, Axis(0, 0.13, say("density")), layers, about=about)


def trail(state: Settings) -> Panels:
    so_far, best = PATH[: PATH.index(state.prediction) + 1], exact_mean(state.points)
    layers = [
        Rule(y=best, role=Role.ESTIMATE, label=say("least")),
        Line(np.arange(len(so_far)), so_far, role=Role.FOCUS),
        Marks(len(so_far) - 1, so_far[-1], role=Role.FOCUS),
    ]
    about = say("about_descent", start=PATH[0], best=best)
    steps = Plot(Axis(0, len(PATH) - 1, say("step_axis")), Axis(0, 8, "ŷ"), layers, about=about)
    return Panels([replace(stems(state), y=Axis(0, 12, say("loss_axis"))), steps])


def descending(end: Settings) -> Iterator[Settings]:
    return (end.replace(prediction=prediction) for prediction in PATH[:-1])


BELL = View(picture=bell, facts=shop_facts)
STORED = View(
    "", picture=lambda state: race(state).picture, facts=shop_facts, title="log_of_product", about="about_stored"
)
PRICED = View(picture=priced, facts=shop_facts, readouts="just_total")
BEST = PRICED.but(picture=with_sum).at(prediction=exact_mean(POINTS.default))
LAPLACE = PRICED.but(readouts="").at(model="laplace", prediction=8)
SKEWED = View("", picture=lifetimes, facts=lifetime_facts, about="about_skewed")
TRAINED = SKEWED.but(show=None)

STEPS = (
    Read("bouquets", BELL),
    Predict("product", BELL, Options("tiny zero error", "zero"), after=STORED.but(motion={"n": 0}, pace=0.1)),
    Check(
        "logs",
        STORED,
        Amount("log_sum", {"sign": "nll", "log_of_sum": lambda v: math.log(v["n"] * v["p"])}),
        after=STORED.but(show=None, about="about_logs", motion={"n": 400}),
    ),
    Read("flip", PRICED.but(readouts="rough_total")),
    Do(
        "lower",
        PRICED.but(controls="prediction"),
        lambda v: abs(v["prediction"] - v["best_prediction"]) < 0.05,
        {"prediction": "6"},
        after=BEST.but(controls="prediction"),
    ),
    Check(
        "square",
        BEST.but(picture=priced, readouts="").at(prediction=5),
        Amount(lambda v: cost_of(6), {"linear": lambda v: 3 * cost_of(2), "no_two": lambda v: 2 * cost_of(6)}),
    ),
    Predict(
        "laplace", LAPLACE, Amount("best_prediction", near=0.3), after=LAPLACE.but(picture=with_sum).at(prediction=5)
    ),
    Read("table", View(settings={"prediction": 6}, picture=with_recipes)),
    Predict("skewed", SKEWED, Options("peak mean median none", "mean"), after=TRAINED),
    Read("any_noise", TRAINED),
    Check(
        "pull",
        PRICED.but(picture=stems, readouts=""),
        Amount(
            lambda v: v["errors"].mean(),
            {"total": lambda v: v["errors"].sum(), "sizes": lambda v: np.abs(v["errors"]).mean()},
        ),
    ),
    Read("descent", View(settings={"prediction": PATH[-1]}, picture=trail, motion=descending, pace=0.06)),
    Read("summary", BEST.but(readouts="")),
)
