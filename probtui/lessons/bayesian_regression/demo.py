"""A distribution over curves, which readings pin down where they are taken."""

from functools import lru_cache

import numpy as np

from probtui.math.estimation.gaussian_process import (
    NoPosterior,
    Posterior,
    curve_posterior,
    draw_curves,
    line_posterior,
    linear_kernel,
    predictive_sd,
    rbf_kernel,
    spread_of,
)
from probtui.math.numerics.arrays import Array, floats
from probtui.math.sampling.seeds import generator
from probtui.model.axis import Axis
from probtui.model.cell_controls import Numbers
from probtui.model.controls import Choice, Number, Seed
from probtui.model.figures import Plot, Sheet
from probtui.model.layers import Area, Layer, Line, Marks, Role, Rule
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

X, Y = (-3.0, -2.0, -1.5, 1.0, 2.0), (-1.0, 0.5, 1.0, 0.0, 1.5)
FAR = (-1e6, 1e6)
DRAWS = 4
UNDEFINED = dict.fromkeys(("predictive_mean", "predictive_sd", "curve_sd"))
AT = Number(0, -4, 4, 0.25, limits=FAR)


class Settings(State):
    at = AT
    noise = Number(0.3, 0, 2, 0.05, symbol="σ", limits=(0, 1e6))
    kernel = Choice("rbf", ("linear", "rbf"))
    length = Number(1, 0.25, 4, 0.25, symbol="s", limits=(1e-6, 1e6), when=lambda state: state.kernel == "rbf")
    x = Numbers(X, -4, 4, 0.5, sizes=(0, 30), limits=FAR)
    y = Numbers(Y, -4, 4, 0.25, sizes=(0, 30), limits=FAR)
    band = Choice("reading", ("curve", "reading"))
    seed = Seed()


@lru_cache(maxsize=4)
def posterior_of(x: tuple[float, ...], y: tuple[float, ...], noise: float, kernel: str, length: float) -> Posterior:
    return line_posterior(x, y, noise) if kernel == "linear" else curve_posterior(x, y, noise, length)


@lru_cache(maxsize=4)
def curves_of(posterior: Posterior, places: tuple[float, ...], seed: int) -> tuple[Array, Array, Array]:
    mean, covariance = posterior(floats(places))
    return mean, spread_of(covariance), draw_curves(mean, covariance, DRAWS, generator(seed))


def curves_plot(state: Settings, posterior: Posterior, numbers: Values) -> Plot:
    across = Axis(-4, 4, "x").holding(state.x, [state.at])
    places = np.union1d(across.grid(81).round(9), state.x)  # The band pinches exactly at a reading
    mean, sd, draws = curves_of(posterior, tuple(places.tolist()), state.seed)
    reach = 2 * (predictive_sd(sd, state.noise) if state.band == "reading" else sd)
    role = Role.POSTERIOR if state.x else Role.PRIOR
    layers: list[Layer] = [
        Area(places, mean + reach, mean - reach, faint=True, role=role, label=say(f"band_{state.band}"), name="band"),
        Line(places, draws, role=Role.PRIOR, label=say("draws"), name="draws"),
        Line(places, mean, role=Role.ESTIMATE, label=say("mean"), name="mean"),
        Rule(x=state.at, role=Role.FOCUS, name="at"),
        Marks(state.x, state.y, label=say("readings") if state.x else ""),
    ]
    upward = Axis(-3, 3, "y").holding(state.y, [numbers["predictive_mean"]])
    return Plot(across, upward, layers, about=say("about_curves", **numbers), name="curves", edits=("at",))


def no_answer(reason: Phrase, remedy: Phrase) -> Scene:
    return Scene(Sheet([], [[reason], [remedy]], about=reason), UNDEFINED, [say("no_prediction")])


def scene(state: Settings) -> Scene:
    if len(state.x) != len(state.y):
        return no_answer(say("unpaired", xs=len(state.x), ys=len(state.y)), say("pair_them"))
    try:
        posterior = posterior_of(state.x, state.y, state.noise, state.kernel, state.length)
    except NoPosterior as error:
        return no_answer(say(str(error)), say("allow_noise"))
    mean, covariance = posterior(floats([state.at]))
    sd = float(spread_of(covariance)[0])
    values = {
        "predictive_mean": float(mean[0]) + 0.0,
        "predictive_sd": float(predictive_sd(sd, state.noise)),
        "curve_sd": sd,
    }
    numbers = {**values, "at": state.at, "noise": state.noise}
    keys = (f"prior_{state.kernel}", f"kernel_{state.kernel}", "mean_here", "curve_here", "reading_here", "added")
    return Scene(curves_plot(state, posterior, numbers), values, [say(key, **numbers) for key in keys])


def is_original(state: Settings) -> bool:
    return (state.x, state.y) == (X, Y)


LESSON = Lesson(
    "bayesian-regression",
    Settings,
    scene,
    challenges=(
        Challenge(
            "certain",
            lambda state, values: state.kernel == "rbf" and state.at != 0 and values["predictive_sd"] == 0,
            {"noise": "0", "at": "1"},
        ),
        Challenge(
            "bridge",
            lambda state, values: (
                is_original(state)
                and (state.kernel, state.at, state.noise) == ("rbf", 0, 0.3)
                and 0.25 < values["curve_sd"] < 0.3
            ),
            {"length": "2.5"},
        ),
        Challenge(
            "overconfident",
            lambda state, values: (
                is_original(state)
                and (state.kernel, state.at) == ("linear", -1.5)
                and state.noise > 0
                and abs(1 - values["predictive_mean"]) > 5 * values["predictive_sd"]
            ),
            {"kernel": "linear", "at": "-1.5", "noise": "0.1"},
        ),
    ),
    source=(linear_kernel, rbf_kernel, curve_posterior, line_posterior, predictive_sd),
    playback=sweep(AT),
)
