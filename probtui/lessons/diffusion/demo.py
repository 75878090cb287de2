"""Diffusion: data dissolves into noise, and its score brings noise back to data."""

import numpy as np

from probtui.lessons.diffusion.sand import DATA, grains_at
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.diffusion import (
    ALPHA_BARS,
    BETAS,
    LAST,
    Heaps,
    alpha_bar,
    best_guess,
    forward_step,
    reverse_step,
    snr,
)
from probtui.math.sampling.histograms import centres, histogram_density
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Number, Seed, Whole
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Bars, Cloud, Layer, Line, Marks, Role, Rule
from probtui.model.lesson import Challenge, Lesson, Playback, Scene, Values
from probtui.model.phrase import say
from probtui.model.state import State

PATHS = 5
STRIDE = 10


class Settings(State):
    t = Whole(0, 0, LAST, STRIDE, symbol="t")
    direction = Choice("forward", ("forward", "reverse"))
    data = Choice("face", tuple(DATA))
    view = Choice("grains", ("grains", "guesses"))
    x = Number(1, -3, 3, 0.1, symbol="x", limits=(-1e6, 1e6), when=lambda state: state.data == "heaps")
    seed = Seed()


def shown_grains(state: Settings) -> Array:
    grains = grains_at(state.data, state.direction, state.seed, state.t)
    return best_guess(DATA[state.data], grains, state.t) if state.view == "guesses" else grains


def role_of(state: Settings) -> Role:
    return Role.ESTIMATE if state.view == "guesses" else Role.DATA


def tray_plot(state: Settings) -> Plot:
    x, y = shown_grains(state)
    look = "blob" if state.view == "guesses" and state.t > 400 else "noise" if state.t > 200 else "face"
    return Plot(
        Axis(-3.2, 3.2, ticks={}),
        Axis(-2.4, 2.4, ticks={}),
        [Cloud(x, y, role=role_of(state))],
        equal=True,
        framed=False,
        title=say(f"{state.view}_at", t=state.t),
        about=say(f"about_{look}", t=state.t),
        name="tray",
    )


def schedule_plot(state: Settings) -> Plot:
    t = np.arange(0, LAST + 1, STRIDE)
    layers = [
        Line(t, ALPHA_BARS[t], role=Role.TRUTH, label=say("signal")),
        Line(t, 1 - ALPHA_BARS[t], role=Role.CONTRAST, label=say("noise"), name="noise"),
        Rule(x=state.t, role=Role.FOCUS),
    ]
    about = say("about_schedule", t=state.t, alpha_bar=alpha_bar(state.t))
    return Plot(Axis(0, LAST, "t"), Axis(0, 1), layers, about=about, name="schedule")


def paths_plot(state: Settings) -> Plot:
    first, last = (0, state.t) if state.direction == "forward" else (state.t, LAST)
    t = sorted({*range(first, last, 2 * STRIDE), last})
    paths = np.array([grains_at(state.data, state.direction, state.seed, one)[0, :PATHS] for one in t]).T
    now = paths[:, t.index(state.t)]
    layers = [Line(t, paths), Marks(state.t, now, role=Role.FOCUS)]
    about = say("about_paths", t=state.t, places=now.round(1))
    return Plot(Axis(0, LAST, "t"), Axis(-3.5, 3.5, "x"), layers, about=about, name="paths")


def heaps_plot(state: Settings) -> Plot:
    noisy, across = DATA["heaps"].at(state.t), Axis(-4, 4, "x")
    grid, edges, places = across.grid(161), across.grid(33), across.grid(25)[1:-1]
    density, bars = noisy.density(grid[None]), histogram_density(shown_grains(state)[0], edges)
    upward, rising = Axis(0, 0.5).up_to(density, bars), noisy.score(places[None])[0] > 0
    layers: list[Layer] = [
        Bars(centres(edges), bars, 0.25, faint=True, role=role_of(state), name="grains"),
        Line(grid, density, role=Role.TRUTH, label=say("density")),
        Marks(places[~rising], upward.high, "left", role=Role.POSTERIOR, name="arrows"),
        Marks(places[rising], upward.high, "right", role=Role.POSTERIOR, label=say("score"), name="arrows"),
        Rule(x=state.x, role=Role.FOCUS, name="probe"),
    ]
    about = say("about_heaps", t=state.t, centres=noisy.centres[0], sd=noisy.variance**0.5)
    return Plot(across, upward, layers, title=say(f"{state.view}_at", t=state.t), about=about, name="heaps")


def scene(state: Settings) -> Scene:
    t, kept, on_a_line = state.t, alpha_bar(state.t), state.data == "heaps"
    values = {
        "alpha_bar": kept,
        "snr": snr(t),
        "beta": float(BETAS[t]) if t else None,
        "signal": kept**0.5,
        "noise": (1 - kept) ** 0.5,
        "score": float(DATA["heaps"].at(t).score(np.array([[state.x]]))[0, 0]) if on_a_line else None,
    }
    keys = ["jump" if state.direction == "forward" else "back", "kept", "ratio" if t else "no_noise"]
    keys.append("pull" if on_a_line else "mix")
    plots = [paths_plot(state), heaps_plot(state)] if on_a_line else [tray_plot(state), schedule_plot(state)]
    picture = Panels(plots, weights_down=(1, 1) if on_a_line else (2, 1))
    return Scene(picture, values, [say(key, **values, x=state.x) for key in keys])


def advance(state: Settings) -> Settings | None:
    """Out to noise and back again, slowly where the shapes change."""
    stride = STRIDE // 2 if state.t < 300 else 2 * STRIDE
    if state.direction == "reverse":
        return state.replace(t=max(state.t - stride, 0)) if state.t else None
    return state.replace(t=min(state.t + stride, LAST)) if state.t < LAST else state.replace(direction="reverse")


def facts() -> Values:
    return {"first_beta": BETAS[1], "last_beta": BETAS[LAST], "last_signal": alpha_bar(LAST) ** 0.5}


LESSON = Lesson(
    "diffusion",
    Settings,
    scene,
    challenges=(
        Challenge("half_signal", lambda state, values: abs(values["signal"] - 0.5) < 0.01, {"t": "370"}),
        Challenge(
            "first_sight",
            lambda state, values: state.direction == "reverse" and 10 < values["snr"] < 12,
            {"direction": "reverse", "t": "90"},
        ),
        Challenge(
            "watershed",
            lambda state, values: (
                state.data == "heaps" and state.t == 200 and abs(state.x) < 1 and abs(values["score"]) < 0.2
            ),
            {"data": "heaps", "t": "200", "x": "-0.1"},
        ),
    ),
    source=(alpha_bar, forward_step, Heaps.at, Heaps.score, reverse_step, best_guess),
    facts=facts,
    playback=Playback(advance, lambda state: state.replace(t=0, direction="forward"), 0.07),
)
