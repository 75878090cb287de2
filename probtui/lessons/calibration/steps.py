"""An app that forecasts clear nights: its promises are counted, mended, and then scored so that bluffing cannot pay."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from probtui.lessons.calibration.demo import (
    SHARES,
    Settings,
    honesty_plot,
    logits_and_outcomes,
    reliability_plot,
    results,
)
from probtui.math.estimation.logistic import sigmoid
from probtui.math.information.calibration import brier_score, calibration_error, expected_penalty, reliability
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Crowd, Group, Panels, Plot, Sheet
from probtui.model.layers import Layer, Marks, Note, Role, Segments
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

FORTNIGHT = 14
NIGHTS, SAID, CLEAR = (80, 20), (0.9, 0.2), (0.7, 0.3)  # Two bins with round numbers
FORECASTS, OUTCOMES = (0.9, 0.8, 0.2), (1, 0, 0)  # Three nights to score
RIVAL = 0.5


def fortnight(state: Settings) -> Plot:
    z, y = (part[:FORTNIGHT] for part in logits_and_outcomes(state))
    p, days = sigmoid(z), np.arange(1, FORTNIGHT + 1)
    layers = [
        Marks(days[y == 1], p[y == 1], label=say("clear")),
        Marks(days[y == 0], p[y == 0], "cross", role=Role.CONTRAST, label=say("cloudy")),
    ]
    upward = Axis(0, 1, say("forecast"), ticks=SHARES)
    return Plot(Axis(0, FORTNIGHT + 1, say("night"), whole=True), upward, layers, about=say("about_nights", p=p, y=y))


def top_bin(state: Settings) -> Values:
    values = results(state)
    count, said, share = (values[name][-1] for name in ("bin_counts", "bin_forecasts", "bin_observed"))
    clear = round(count * share)
    return {"count": count, "said": said, "share": share, "clear": clear, "cloudy": count - clear}


def sky(clear: int, cloudy: int) -> Crowd:
    groups = [Group(say("clear"), clear, Role.DATA), Group(say("cloudy"), cloudy, Role.CONTRAST, filled=False)]
    return Crowd(groups, about=say("about_sky", clear=clear, cloudy=cloudy))


def sure_nights(state: Settings) -> Crowd:
    top = top_bin(state)
    return sky(top["clear"], top["cloudy"])


def diagram(state: Settings, **changes: ArrayLike) -> Plot:
    plot = reliability_plot({**results(state), **changes})
    return replace(plot, y=replace(plot.y, label=say("share_clear")))


def rival_facts(state: Settings) -> Values:
    y = logits_and_outcomes(state)[1]
    _, count, forecast, observed = reliability(np.full(y.size, RIVAL), y, state.bins)
    mended = results(state.replace(temperature=state.overconfidence))
    return {
        "rival_bin": {"bin_forecasts": forecast, "bin_observed": observed},
        "rival_ece": calibration_error(count, forecast, observed),
        "rival_brier": brier_score(RIVAL, y),
        "clear_share": y.mean(),
        "mended_brier": mended["brier"],
    }


def rival(state: Settings) -> Plot:
    return diagram(state, **rival_facts(state)["rival_bin"])


def two_bins(state: Settings) -> Panels:
    header = [say("nights"), say("mean_forecast"), say("share_clear")]
    table = Sheet(header, list(zip(NIGHTS, SAID, CLEAR, strict=True)), about=say("about_two", n=NIGHTS))
    return Panels([diagram(state, bin_forecasts=SAID, bin_observed=CLEAR), table], "across")


def three_nights(_state: Settings) -> Plot:
    days = np.arange(1, len(FORECASTS) + 1)
    layers: list[Layer] = [
        Marks(days, FORECASTS, "diamond", role=Role.ESTIMATE, label=say("forecast")),
        Marks(days, OUTCOMES, label=say("outcome")),
        Segments(days, FORECASTS, days, OUTCOMES, role=Role.CONTRAST),
    ]
    for day, p, y in zip(days.tolist(), FORECASTS, OUTCOMES, strict=True):
        layers.append(Note(day + 0.1, p, say("scored", p=p, y=y), align="left", role=Role.ESTIMATE))
    across, about = (
        Axis(0.5, 4, say("night"), ticks={day: str(day) for day in days.tolist()}),
        say("about_three", p=FORECASTS, y=OUTCOMES),
    )
    return Plot(across, Axis(0, 1, ticks=SHARES), layers, about=about)


def nights_like_this(state: Settings) -> Crowd:
    clear = round(100 * state.chance)
    return sky(clear, 100 - clear)


def penalties(state: Settings) -> Plot:
    return honesty_plot(state, {**results(state), **vars(state)})


def most_profitable(numbers: Values) -> float:
    """The absolute error's mean is a straight line in the report, so it is least at an end."""
    return min((0, 1), key=lambda report: float(expected_penalty(report, numbers["chance"], 1)))


def honest_facts(state: Settings) -> Values:
    return {"honest": float(expected_penalty(state.chance, state.chance, 1)), "otherwise": 1 - state.chance}


DIAGRAM = View(settings={"seed": 13, "n": 1000, "bins": 5}, picture=diagram, facts=top_bin)
MENDED = DIAGRAM.at(temperature=3)
BETTING = View(
    "absolute", settings={"view": "honesty", "report": 1}, picture=penalties, facts=honest_facts, about="about_absolute"
)
SQUARED = BETTING.but(show="squared", about="about_squared")
GAPS = np.subtract(SAID, CLEAR)
ERRORS = np.subtract(FORECASTS, OUTCOMES)

STEPS = (
    Read("nights", DIAGRAM.but(picture=fortnight)),
    Check(
        "promise",
        DIAGRAM.but(picture=sure_nights),
        Amount("share", {"cloudy": lambda v: 1 - v["share"], "of_all": lambda v: v["clear"] / v["n"]}, form="percent"),
    ),
    Read("diagram", DIAGRAM.but(motion={"n": 20}, pace=0.25)),
    Check(
        "ece",
        View(picture=two_bins),
        Amount(
            lambda _: calibration_error(NIGHTS, SAID, CLEAR),
            {"unweighted": lambda _: np.abs(GAPS).mean(), "signed": lambda _: np.average(GAPS, weights=NIGHTS)},
        ),
    ),
    Do(
        "cool",
        DIAGRAM.but(controls="temperature", readouts="ece_only"),
        lambda v: v["ece"] < 0.03,
        {"temperature": "3"},
    ),
    Predict("accuracy", DIAGRAM, Options("rises same falls", "same"), after=MENDED),
    Predict(
        "month",
        MENDED.at(bins=10),
        Amount("ece", near=0.05),
        after=MENDED.at(bins=10, n=30),
    ),
    Predict(
        "rival",
        DIAGRAM.but(facts=rival_facts),
        Options("app level rival", "rival"),
        after=DIAGRAM.but(picture=rival, facts=rival_facts),
    ),
    Check(
        "brier",
        DIAGRAM.but(picture=three_nights, facts=rival_facts),
        Amount(
            lambda _: brier_score(FORECASTS, OUTCOMES),
            {"summed": lambda _: (ERRORS**2).sum(), "unsquared": lambda _: np.abs(ERRORS).mean()},
        ),
    ),
    Predict(
        "bluff",
        BETTING.but(picture=nights_like_this, show=None, about=""),
        Amount(most_profitable, form="percent", near=0.02),
        after=BETTING,
        mark="x",
    ),
    Do(
        "honest",
        SQUARED.but(controls="report", readouts="squared_only"),
        lambda v: abs(v["report"] - v["chance"]) < 0.01,
        {"report": "0.7"},
    ),
    Read("proper", SQUARED.at(report=0.7)),
    Read("summary", MENDED),
)
