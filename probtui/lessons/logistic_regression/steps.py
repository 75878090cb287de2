"""A handball team's half-time leads: a sigmoid is fitted by hand, then by its gradient, then to data with no upset."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from probtui.lessons.logistic_regression.demo import Settings, X, Y, curve_plot, loss_plot, results, training
from probtui.math.estimation.logistic import log_loss, log_odds, prediction_error, sigmoid
from probtui.math.numerics.arrays import log_spaced
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Layer, Line, Marks, Note, Role
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

NO_COMEBACK = tuple(float(lead > 0) for lead in X)
PATIENCE, LONG_RUN = 20, 2000  # Numbers of steps
LEAD = 3  # The match that the steps single out
SHOWN, ASKED = (0.5, 0.8), 0.1  # The probabilities at which a win's slope is given, and asked for


def numbers_of(state: Settings) -> Values:
    return {**results(state), **vars(state)}


def matches(state: Settings) -> Plot:
    plot = curve_plot(state, numbers_of(state))
    names = {"labels": say("result"), "sigmoid": say("chance"), "errors": say("gap")}
    layers = [replace(layer, label=names[layer.name]) for layer in plot.layers]
    for x, y, loss in zip(state.x, state.y, match_facts(state)["losses"], strict=True):
        layers.append(Note(x + 0.15, y, say("cost", loss=loss), align="left", role=Role.CONTRAST, name="costs"))
    layers.append(Marks(LEAD, 1, "diamond", role=Role.FOCUS, name="chosen"))
    return replace(plot, x=replace(plot.x, label=say("lead"), whole=True), layers=layers)


def match_facts(state: Settings) -> Values:
    now = results(state)
    losses = log_loss(now["fitted_w"] * np.array(state.x) + now["fitted_b"], state.y)
    z = state.w * LEAD + state.b
    return {
        "losses": losses,
        "lead": LEAD,
        "odds": math.exp(z),
        "chance": float(sigmoid(z)),
        "error": float(prediction_error(z, 1)),
        "slope_w": now["gradient"][0],
        "slope_b": now["gradient"][1],
    }


def one_win(_state: Settings) -> Plot:
    across = Axis(-4, 4, say("logit"))
    layers: list[Layer] = [Line(across.grid(), log_loss(across.grid(), 1), role=Role.CONTRAST, label=say("win_loss"))]
    for p in (*SHOWN, ASKED):
        z = float(log_odds(p))
        loss, slope = float(log_loss(z, 1)), float(prediction_error(z, 1))
        layers.append(Marks(z, loss, role=Role.FOCUS if p == ASKED else Role.DATA))
        words = {"known": say("slope_at", p=p, slope=slope), "asked": say("slope_asked", p=p)}
        for name, said in (("answered", "known"), ("asked", "asked")) if p == ASKED else (("", "known"),):
            layers.append(Note(z + 0.1, loss, words[said], align="left", rows_up=1, name=name))
    return Plot(across, Axis(0, 4), layers, about=say("about_slopes"))


def descent(last: int) -> Callable[[Settings], Panels]:
    def picture(state: Settings) -> Panels:
        numbers = numbers_of(state)
        plot, least = loss_plot(state, numbers, last), say("least_is", **numbers)
        layers = [replace(layer, label=least) if layer.name == "least" else layer for layer in plot.layers]
        return Panels([matches(state), replace(plot, layers=layers)], "across")

    return picture


def runaway(state: Settings) -> Panels:
    now, layers = state.steps + 1, list[Layer]()
    for y, role, name in ((Y, Role.PRIOR, "with_comeback"), (NO_COMEBACK, Role.FOCUS, "without")):
        weights = training(state.replace(y=y, steps=LONG_RUN))[0][1:now, 0]
        layers.append(Line(np.arange(1, now), weights, role=role, label=say(name)))
    across = Axis(1, LONG_RUN, say("step_log"), log=True)
    weights_plot = Plot(across, Axis(0, 12, "w"), layers, about=say("about_runaway", **numbers_of(state)))
    return Panels([matches(state), weights_plot], "across")


def ever_longer(end: Settings) -> Iterator[Settings]:
    return (end.replace(steps=count) for count in log_spaced(end.steps, 30).tolist())


def step_by_step(end: Settings) -> Iterator[Settings]:
    return (end.replace(steps=count) for count in range(end.steps))


DATA = View("curve labels", settings={"w": math.log(2)}, picture=matches, facts=match_facts, about="about_matches")
CURVE = DATA.but(show="curve labels sigmoid", about="about_sigmoid")
COSTS = CURVE.but(show="curve labels sigmoid errors costs", title="costs_title", about="about_costs").at(w=0.2)
FLAT = CURVE.but(show="curve labels sigmoid errors", about="about_flat").at(w=0, rate=0.4)
SLOPES = View("answered", picture=one_win, about="about_slopes")
DESCENT = FLAT.but(
    show="curve labels sigmoid errors loss", picture=descent(PATIENCE), about="about_descent", readouts="now"
)
RACE = DESCENT.but(show="curve labels sigmoid loss least", picture=descent(10), readouts="nll_now")
CLEAN = DATA.at(y=NO_COMEBACK, w=0, rate=2)
RUNAWAY = CLEAN.but(show="curve labels sigmoid", picture=runaway, about="about_runaway").at(steps=LONG_RUN)
BY_HAND = {"w": {"caption": "weight"}, "b": {"caption": "bias"}}

STEPS = (
    Read("matches", DATA),
    Read("sigmoid", CURVE.but(motion={"w": 0}, pace=0.12)),
    Check(
        "odds",
        CURVE,
        Amount("chance", {"odds": "odds", "added": lambda v: 2 * LEAD / (2 * LEAD + 1)}, form="chance"),
    ),
    Read("loss", COSTS),
    Do(
        "by_hand",
        COSTS.but(controls="w b", relabel=BY_HAND, readouts="nll_now"),
        lambda v: v["nll"] < 0.33,
        {"w": "1.1", "b": "0.8"},
    ),
    Predict(
        "slope",
        SLOPES.but(show="asked"),
        Amount(lambda v: float(prediction_error(log_odds(ASKED), 1)), near=0.05),
        after=SLOPES,
    ),
    Read("why", View("")),
    Check(
        "weight",
        FLAT.but(show="curve labels sigmoid errors chosen"),
        Amount(lambda v: v["error"] * LEAD, {"for_z": "error", "sign": lambda v: -v["error"] * LEAD}),
    ),
    Check(
        "first_step",
        FLAT,
        Amount("fitted_w", {"uphill": lambda v: -v["fitted_w"], "no_rate": lambda v: v["fitted_w"] / v["rate"]}),
        after=FLAT.but(about="about_curve").at(steps=1),
    ),
    Read("descend", DESCENT.at(steps=PATIENCE).but(motion=step_by_step, pace=0.25)),
    Do(
        "rate",
        RACE.at(steps=10, rate=30).but(controls="rate"),
        lambda v: v["nll"] < 0.325 and not v["rises"],
        {"rate": "2"},
    ),
    Predict(
        "separable",
        CLEAN,
        Options("sooner never bounces", "never"),
        after=RUNAWAY.but(motion=ever_longer, pace=0.12),
    ),
    Read("no_best", RUNAWAY),
    Read("summary", DESCENT.at(steps=PATIENCE).but(readouts="")),
)
