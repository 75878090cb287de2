"""The Laplace: an absolute value in place of the square gives a kink, heavy tails and the absolute error."""

import math

import numpy as np

from probtui.math.distributions.heavy_tails import both_tails, loss_rise, loss_slope, matching_gaussian
from probtui.math.distributions.real_line import Laplace, Normal
from probtui.math.information.underflow import TINY
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Number
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Layer, Line, Marks, Note, Role
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

TAIL = range(3, 7)  # The stretch that is magnified, in standard deviations


class Settings(State):
    b = Number(1, 0.3, 2.5, 0.1, symbol="b", limits=(1e-6, 1e9))
    x = Number(3, 0, 6, 0.1, symbol="x", limits=(0, 1e12))
    scale = Choice("linear", ("linear", "log"))


def tail(probability: float) -> Phrase:
    return say("equals", value=probability) if probability > TINY else say("below", value=TINY)


def height_axis(laplace: Laplace) -> Axis:
    return Axis(0, 0.6, say("density")).up_to(laplace.density(0))


def density_plot(laplace: Laplace, bell: Normal, state: Settings, across: Axis, numbers: Values) -> Plot:
    x, peak = state.x, float(laplace.density(0))
    # Exactly 0 is among the places, so the kink is never rounded off.
    near = laplace.b * np.arange(-24, 25) / 4
    grid = across.grid(41)
    curve = np.union1d(near, grid[np.abs(grid) > near[-1]])
    # The Gaussian is filled: as two lines, the curves would run together.
    layers: list[Layer] = [
        Line(curve, laplace.density(curve), role=Role.TRUTH, label=say("laplace")),
        Area(curve, bell.density(curve), role=Role.DATA, faint=True, label=say("gaussian")),
        Marks([-x, x], laplace.density(x), role=Role.FOCUS, label="±x"),
    ]
    if state.scale == "log":
        upward = Axis(1e-5, 1, say("density"), log=True).holding([peak, peak / 1e3])
    else:  # Only here is an area a probability
        upward, beyond = height_axis(laplace), np.linspace(x, across.high, 61)
        layers += [Area(side, laplace.density(side), role=Role.TRUTH) for side in (-beyond[::-1], beyond)]
    about = say(f"about_{state.scale}", peak=peak, bell_peak=float(bell.density(0)), **numbers)
    return Plot(across, upward, layers, about=about, edits=("x",), name="density")


def tail_plot(laplace: Laplace, bell: Normal) -> Plot:
    """Beside the peak both tails lie flat on the floor, so they get a height scale of their own."""
    x = bell.sigma * np.linspace(TAIL[0], TAIL[-1], 61)
    heavy, light = laplace.density(x), bell.density(x)
    # Without colour the first fill gets the first pattern, which the other plot gives to the Gaussian.
    layers = [Area(x, light), Area(x, heavy, role=Role.TRUTH), Area(x, light)]
    ticks = {z * bell.sigma: f"{z}σ" for z in TAIL}
    upward = Axis(0, 1.05 * float(heavy[0]), say("magnified"), ticks={})
    places = bell.sigma * np.array(TAIL[:2])
    about = say("about_tail", z=list(TAIL[:2]), ratios=laplace.density(places) / bell.density(places))
    return Plot(Axis(x[0], x[-1], ticks=ticks), upward, layers, about=about, name="tail")


def loss_plot(laplace: Laplace, bell: Normal, x: float, across: Axis) -> Plot:
    # Few places keep the strokes thin. By 6b the parabola has left the plot.
    corners, curve = np.array([across.low, 0, across.high]), laplace.b * np.arange(-18, 19) / 3
    v, parabola = float(loss_rise(laplace, x)), float(loss_rise(bell, x))
    layers = [
        Line(curve, loss_rise(bell, curve), role=Role.DATA, label=say("squared")),
        Line(corners, loss_rise(laplace, corners), role=Role.TRUTH, label=say("absolute")),
        Marks(x, parabola, "ring", role=Role.DATA),
        Marks(x, v, role=Role.FOCUS),
        Note(0, 0, say("kink"), rows_up=-1, role=Role.TRUTH),
    ]
    about = say("about_loss", x=x, v=v, parabola=parabola)
    return Plot(across, Axis(-1.3, 8, say("rise")), layers, about=about, edits=("x",), name="loss")


def scene(state: Settings) -> Scene:
    b, x = state.b, state.x
    laplace = Laplace(0, b)
    bell = matching_gaussian(laplace)
    values = {
        "variance": laplace.variance,
        "tail_laplace": both_tails(laplace, x),
        "tail_gaussian": both_tails(bell, x),
        "z": float(bell.z_score(x)),
        "nll_laplace": -float(laplace.log_density(x)),
        "nll_gaussian": -float(bell.log_density(x)),
        "slope_laplace": loss_slope(laplace, x),
        "slope_gaussian": loss_slope(bell, x),
    }
    tails = {"heavy": tail(both_tails(laplace, x)), "light": tail(both_tails(bell, x))}
    numbers = {**values, **tails, "b": b, "x": x, "twice_b": 2 * b, "steepness": 1 / b}
    keys = ("variance_here", "tail_laplace", "tail_gaussian", "loss_here", "slopes" if x else "no_slope")
    reach = Axis(0, 6).up_to(max(x, 2.4 * b, min(0.75, 20 * b))).high
    across = Axis(-reach, reach, "x")
    densities, losses = density_plot(laplace, bell, state, across, numbers), loss_plot(laplace, bell, x, across)
    if state.scale == "log":  # Which shows the tails by itself
        picture = Panels([densities, losses])
    else:
        both = Panels([densities, tail_plot(laplace, bell)], "across", weights=(5, 3))
        picture = Panels([both, losses], weights=(2, 1), weights_down=(1, 1))
    return Scene(picture, values, [say(key, **numbers) for key in keys])


def facts() -> Values:
    laplace = Laplace()
    bell = matching_gaussian(laplace)
    heavy, light = (both_tails(noise, 5 * bell.sigma) for noise in (laplace, bell))
    return {
        "laplace_one_in": int(round(1 / heavy, -2)),
        "gaussian_one_in": int(round(1 / light, -5)),
        "laplace_within": 1 - both_tails(laplace, bell.sigma),
        "gaussian_within": 1 - both_tails(bell, bell.sigma),
    }


def pulls_tenfold(state: Settings, values: Values) -> bool:
    return state.x > 0 and math.isclose(values["slope_laplace"], 10 * values["slope_gaussian"])


def is_thousandfold(state: Settings, values: Values) -> bool:
    return (
        state.scale == "log"
        and 1000 * values["tail_gaussian"] < values["tail_laplace"] < 10_000 * values["tail_gaussian"]
    )


LESSON = Lesson(
    "laplace",
    Settings,
    scene,
    challenges=(
        Challenge("kink", pulls_tenfold, {"x": "0.2"}),
        Challenge("thousandfold", is_thousandfold, {"scale": "log", "b": "0.4"}),
        Challenge("best_scale", lambda state, values: state.x == state.b == 2, {"x": "2", "b": "2"}),
    ),
    source=(Laplace.log_density, matching_gaussian, both_tails, loss_slope),
    facts=facts,
)
