"""An overconfident model's reliability diagram, the temperature that mends it, and why scores must be proper."""

from functools import lru_cache

import numpy as np

from probtui.math.estimation.logistic import log_loss, sigmoid
from probtui.math.information.calibration import (
    Reliability,
    brier_score,
    calibration_error,
    draw_cases,
    expected_penalty,
    fitted_temperature,
    reliability,
)
from probtui.math.numerics.arrays import Array
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Number, Seed, Whole
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Bars, Layer, Line, Marks, Role, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import say
from probtui.model.state import State

SHARES: dict[float, str] = {0: "0", 0.5: "0.5", 1: "1"}
TEMPERATURES = np.geomspace(0.25, 10, 25)


def is_betting(state: "Settings") -> bool:
    return state.view == "honesty"


class Settings(State):
    temperature = Number(1, 0.25, 6, 0.25, symbol="T", limits=(1e-6, 1e6))
    n = Whole(2000, 10, 2000, symbol="n", limits=(1, 50_000))
    bins = Whole(10, 1, 20, 1, limits=(1, 1000))
    overconfidence = Number(3, 0.25, 5, 0.25, limits=(1e-3, 1e3))
    view = Choice("scores", ("scores", "counts", "honesty"))
    chance = Number(0.7, 0, 1, 0.05, symbol="r", when=is_betting)
    report = Number(0.5, 0, 1, 0.05, symbol="p", when=is_betting)
    seed = Seed()


@lru_cache(maxsize=4)
def cases(n: int, seed: int) -> tuple[Array, Array, float | None]:
    """True logits, outcomes, and the temperature that fits those logits best."""
    logits, y = draw_cases(n, seed)
    return logits, y, fitted_temperature(logits, y)


def logits_and_outcomes(state: Settings) -> tuple[Array, Array]:
    logits, y, _ = cases(state.n, state.seed)
    return logits * (state.overconfidence / state.temperature), y


@lru_cache(maxsize=4)
def brier_curve(n: int, seed: int, overconfidence: float) -> list[float]:
    logits, y, _ = cases(n, seed)
    return [brier_score(sigmoid(logits * (overconfidence / t)), y) for t in TEMPERATURES]


def binned(state: Settings) -> Reliability:
    z, y = logits_and_outcomes(state)
    return reliability(sigmoid(z), y, state.bins)


def results(state: Settings) -> Values:
    (z, y), table, fitted = logits_and_outcomes(state), binned(state), cases(state.n, state.seed)[2]
    return {
        "ece": calibration_error(table.size, table.forecast, table.observed),
        "brier": brier_score(sigmoid(z), y),
        "nll": float(log_loss(z, y).mean()),
        "accuracy": float(np.mean((z > 0) == y)),
        "fitted_temperature": None if fitted is None else fitted * state.overconfidence,
        "bin_counts": table.size.tolist(),
        "bin_forecasts": table.forecast.tolist(),
        "bin_observed": table.observed.tolist(),
        "expected_brier": float(expected_penalty(state.report, state.chance, 2)),
        "expected_absolute": float(expected_penalty(state.report, state.chance, 1)),
    }


def reliability_plot(numbers: Values) -> Plot:
    forecast, observed = numbers["bin_forecasts"], numbers["bin_observed"]
    layers: list[Layer] = [
        Line([0, 1], [0, 1], role=Role.TRUTH, label=say("ideal")),
        Segments(forecast, forecast, forecast, observed, role=Role.CONTRAST, label=say("gap")),
        Marks(forecast, observed),
    ]
    across, upward = Axis(0, 1, say("forecast")), Axis(0, 1, say("observed"), ticks=SHARES)
    return Plot(across, upward, layers, about=say("about_reliability", **numbers))


def scores_plot(state: Settings, numbers: Values) -> Plot:
    curve = brier_curve(state.n, state.seed, state.overconfidence)
    layers = [
        Line(TEMPERATURES, curve, role=Role.ESTIMATE),
        Marks(state.temperature, numbers["brier"], role=Role.FOCUS),
    ]
    across = Axis(0.25, 10, "T", log=True).holding([state.temperature])
    upward = Axis(0.15, 0.25, say("brier")).holding(curve, [numbers["brier"]])
    return Plot(across, upward, layers, about=say("about_scores", **numbers), edits=("temperature",))


def counts_plot(state: Settings, numbers: Values) -> Plot:
    table = binned(state)
    bars = Bars((table.place + 0.5) / state.bins, table.size, 1 / state.bins)
    upward = Axis(0, max(state.n / 2, 1), say("cases"), whole=True).holding(table.size)
    return Plot(Axis(0, 1, say("forecast")), upward, [bars], about=say("about_counts", **numbers))


def honesty_plot(state: Settings, numbers: Values) -> Plot:
    across, layers = Axis(0, 1, say("forecast")), list[Layer]()
    for power, name, role in ((1, "absolute", Role.CONTRAST), (2, "squared", Role.ESTIMATE)):
        curve, here = (expected_penalty(p, state.chance, power) for p in (across.grid(81), state.report))
        layers.append(Line(across.grid(81), curve, role=role, label=say(name), name=name))
        layers.append(Marks(state.report, here, role=Role.FOCUS, name=name))
    upward = Axis(0, 0.8, say("penalty")).holding([state.chance, 1 - state.chance])
    return Plot(across, upward, layers, about=say("about_honesty", **numbers), edits=("report",))


SECOND_PANELS = {"scores": scores_plot, "counts": counts_plot, "honesty": honesty_plot}


def scene(state: Settings) -> Scene:
    values = results(state)
    numbers = {**values, **vars(state)}
    if is_betting(state):
        rest = ["squared_now", "absolute_now"]
    else:
        rest = ["nll_now", "accuracy_now", "no_fit" if values["fitted_temperature"] is None else "fit"]
    picture = Panels([reliability_plot(numbers), SECOND_PANELS[state.view](state, numbers)])
    return Scene(picture, values, [say(key, **numbers) for key in ("ece_now", "brier_now", *rest)])


LESSON = Lesson(
    "calibration",
    Settings,
    scene,
    challenges=(
        Challenge(
            "timid",
            lambda state, values: state.overconfidence == 0.5 and state.bins >= 10 and values["ece"] < 0.05,
            {"overconfidence": "0.5", "temperature": "0.5"},
        ),
        Challenge(
            "framed",
            lambda state, values: state.temperature == state.overconfidence == 2 and values["ece"] > 0.15,
            {"temperature": "2", "overconfidence": "2", "n": "20", "bins": "20"},
        ),
        Challenge(
            "mirror",
            lambda state, values: (
                is_betting(state) and state.chance == 0.7 and state.report != 0.5 and values["expected_brier"] == 0.25
            ),
            {"view": "honesty", "report": "0.9"},
        ),
    ),
    source=(reliability, calibration_error, brier_score, expected_penalty, fitted_temperature, draw_cases),
    playback=sweep(vars(Settings)["temperature"], 0.25),
)
