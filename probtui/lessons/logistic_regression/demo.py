"""Gradient steps bend a sigmoid to labelled points, while the loss falls."""

from functools import lru_cache

import numpy as np

from probtui.math.estimation.logistic import best_fit, descend, gradient, log_loss, overlap, prediction_error, sigmoid
from probtui.math.numerics.arrays import Array, floats
from probtui.model.axis import Axis, round_up
from probtui.model.cell_controls import Numbers
from probtui.model.controls import Number, Whole
from probtui.model.figures import Panels, Plot, Sheet
from probtui.model.layers import Layer, Line, Marks, Role, Rule, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import InputError, Phrase, say
from probtui.model.state import State

X, Y = (-3.0, -2.0, -1.0, 0.0, 1.0, 2.0, 3.0, 4.0), (0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 1.0, 1.0)
FAR = (-1e9, 1e9)
LAST_STEP = 60
BEST = ("best_w", "best_b", "least_nll")
RESULTS = ("nll", "gradient", "fitted_w", "fitted_b", "start_nll", "probabilities", "boundary", "rises", "separable")


class Settings(State):
    steps = Whole(0, 0, LAST_STEP, 1, limits=(0, 5000))
    rate = Number(0.1, 0.01, 30, symbol="η", limits=(0, 1e6))
    w = Number(-0.5, -3, 3, 0.1, symbol="w", limits=FAR)
    b = Number(0, -3, 3, 0.1, symbol="b", limits=FAR)
    x = Numbers(X, -10, 10, 0.5, limits=FAR, sizes=(1, 200))
    y = Numbers(Y, 0, 1, 1, limits=(0, 1), sizes=(1, 200))


def check(state: Settings) -> None:
    for label in state.y:
        if label not in (0, 1):
            raise InputError("errors:not_whole", name="y", value=label)


@lru_cache(maxsize=8)
def _training(state: Settings) -> tuple[Array, Array]:
    x, y = floats(state.x), floats(state.y)
    path = descend(x, y, state.w, state.b, state.rate, state.steps)
    return path, log_loss(path[:, :1] * x + path[:, 1:], y).mean(axis=1)


def training(state: Settings) -> tuple[Array, Array]:
    """(w, b) and the loss at each step. It runs on to a round number, so that playback's frames share one run."""
    return _training(state.replace(steps=LAST_STEP if state.steps <= LAST_STEP else int(round_up(state.steps))))


@lru_cache(maxsize=4)
def best_of(x: tuple[float, ...], y: tuple[float, ...]) -> Values:
    return dict(zip(BEST, best_fit(floats(x), floats(y)) or (None,) * 3, strict=True))


def results(state: Settings) -> Values:
    (path, losses), x, y = training(state), floats(state.x), floats(state.y)
    (w, b), so_far = path[state.steps].tolist(), losses[: state.steps + 1]
    return {
        "nll": float(so_far[-1]),
        "gradient": list(gradient(x, y, w, b)),
        "fitted_w": w,
        "fitted_b": b,
        "start_nll": float(so_far[0]),
        "probabilities": sigmoid(w * x + b).tolist(),
        "boundary": -b / w if abs(w) > 1e-200 else None,
        "rises": int((so_far[1:] > so_far[:-1] * (1 + 1e-9)).sum()),
        "separable": overlap(x, y) in ("separable", "one_label"),
        **best_of(state.x, state.y),
    }


def curve_plot(state: Settings, numbers: Values) -> Plot:
    x, y, w, b = floats(state.x), floats(state.y), numbers["fitted_w"], numbers["fitted_b"]
    across = Axis(-4, 5, "x").holding(x, zoom=True)
    places = across.grid(121)
    if numbers["boundary"] is not None:  # However steep the rise is, it is drawn in its place
        rise = numbers["boundary"] + np.linspace(-6, 6, 25) / w
        places = np.union1d(places, rise.clip(across.low, across.high))
    layers: list[Layer] = [
        Segments(x, y, x, numbers["probabilities"], role=Role.CONTRAST, label="p − y", name="errors"),
        Line(places, sigmoid(w * places + b), role=Role.ESTIMATE, label="p = σ(wx + b)", name="sigmoid"),
        Marks(x, y, label="y", name="labels"),
    ]
    upward = Axis(0, 1, ticks={0: "0", 0.5: "0.5", 1: "1"})
    return Plot(across, upward, layers, about=say("about_curve", **numbers), name="curve")


def loss_plot(state: Settings, numbers: Values, last: int | None = None) -> Plot:
    losses, now = training(state)[1][: last and last + 1], state.steps
    counts = np.arange(losses.size)
    layers: list[Layer] = [
        Line(counts[now:], losses[now:], role=Role.PRIOR, label=say("to_come"), name="to_come"),
        Line(counts[: now + 1], losses[: now + 1], role=Role.FOCUS),
        Marks(now, losses[now], role=Role.FOCUS),
    ]
    if numbers["least_nll"] is not None:
        layers.insert(0, Rule(y=numbers["least_nll"], role=Role.TRUTH, label=say("least"), name="least"))
    across, upward = Axis(0, counts[-1], say("step"), whole=True), Axis(0, 0.8, say("mean_nll")).holding(losses)
    return Plot(across, upward, layers, about=say("about_loss", **numbers), name="loss", edits=("steps",))


def verdict(state: Settings, numbers: Values) -> Phrase:
    if numbers["least_nll"] is not None:
        return say("best", **numbers)
    return say(f"no_best_{overlap(floats(state.x), floats(state.y))}")


def scene(state: Settings) -> Scene:
    if len(state.x) != len(state.y):
        reason = say("unpaired", xs=len(state.x), ys=len(state.y))
        return Scene(Sheet([], [[reason]], about=reason), dict.fromkeys(RESULTS + BEST), [say("pair_them")])
    values = results(state)
    numbers = {**values, **vars(state), "slope_w": values["gradient"][0], "slope_b": values["gradient"][1]}
    readouts = [say(key, **numbers) for key in ("now", "nll_now", "slope_w", "slope_b")]
    picture = Panels([curve_plot(state, numbers), loss_plot(state, numbers)])
    return Scene(picture, values, [*readouts, verdict(state, numbers)])


def has_the_first_data(state: Settings) -> bool:
    return (state.x, state.y) == (X, Y)


LESSON = Lesson(
    "logistic-regression",
    Settings,
    scene,
    challenges=(
        Challenge(
            "five_steps",
            lambda state, values: (
                has_the_first_data(state) and (state.w, state.b, state.steps) == (-0.5, 0, 5) and values["nll"] < 0.33
            ),
            {"steps": "5", "rate": "1"},
        ),
        Challenge(
            "uphill",
            lambda state, values: state.steps == 1 and bool(values["rises"]),
            {"steps": "1", "rate": "20"},
        ),
        Challenge(
            "no_floor",
            lambda state, values: state.x == X and bool(values["separable"]) and values["nll"] < 0.05,
            {"y": "0,0,0,0,1,1,1,1", "rate": "2", "steps": "40"},
        ),
    ),
    source=(sigmoid, log_loss, prediction_error, gradient, descend, overlap),
    playback=sweep(vars(Settings)["steps"]),
    check=check,
)
