"""The multivariate Gaussian: a slice moves through an ellipse, and distance is measured by that ellipse."""

import math

import numpy as np

from probtui.math.distributions.bivariate import BivariateGaussian
from probtui.math.distributions.real_line import Normal
from probtui.math.moments.covariance_matrix import share_in_ellipse
from probtui.math.sampling.seeds import generator
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Number, Seed
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Cloud, Layer, Line, Marks, Role, Rule, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import say
from probtui.model.state import State

POINTS = 150
X = Number(2, -5, 5, 0.25, symbol="x", limits=(-1e6, 1e6))


class Settings(State):
    rho = Number(0.6, -1, 1, 0.05, symbol="ρ")
    sigma_x = Number(2, 0.5, 3, 0.1, symbol="σₓ", limits=(1e-6, 1e6))
    sigma_y = Number(2, 0.5, 3, 0.1, symbol="σᵧ", limits=(1e-6, 1e6))
    x = X
    y = Number(-2, -5, 5, 0.25, symbol="y", limits=(-1e6, 1e6), when=lambda state: state.view == "distance")
    view = Choice("slice", ("slice", "distance"))
    seed = Seed()

    @property
    def gaussian(self) -> BivariateGaussian:
        return BivariateGaussian(self.sigma_x, self.sigma_y, self.rho)


def axis_for(label: str, sigma: float, place: float) -> Axis:
    return Axis(-6, 6, label).holding(-2 * sigma, 2 * sigma, place, zoom=True)


def joint_plot(state: Settings) -> Plot:
    gaussian, x = state.gaussian, state.x
    mean, sd = gaussian.conditional_mean(x), math.sqrt(gaussian.conditional_variance())
    across, upward = axis_for("x", state.sigma_x, x), axis_for("y", state.sigma_y, mean)
    ends = [across.low, across.high]
    layers = [
        Cloud(*gaussian.colour(generator(state.seed).standard_normal((2, POINTS))), role=Role.PRIOR, name="cloud"),
        Line(*gaussian.ellipse(2), role=Role.TRUTH),
        Rule(x=x, role=Role.FOCUS, name="cut"),
        Line(ends, list(map(gaussian.conditional_mean, ends)), role=Role.ESTIMATE, label="E[Y|x]", name="means"),
        Marks(x, [mean - sd, mean + sd], "diamond", label=say("one_sd"), name="spread"),
    ]
    about = say("about_joint", **vars(state), slope=gaussian.conditional_mean(1))
    return Plot(across, upward, layers, about=about, name="joint", edits=("x",))


def slice_plot(state: Settings) -> Plot:
    mean, sd = state.gaussian.conditional_mean(state.x), math.sqrt(state.gaussian.conditional_variance())
    across, marginal = axis_for("y", state.sigma_y, mean), Normal(0, state.sigma_y)
    y = np.union1d(across.grid(121), np.linspace(-4, 4, 41) * [[sd], [state.sigma_y]] + [[mean], [0]])
    heights = Normal(mean, sd).density(y) if sd else np.zeros(y.size)
    upward = Axis(0, 0.4, say("density")).up_to(heights, marginal.density(0))
    layers: list[Layer] = [Line(y, marginal.density(y), role=Role.POSTERIOR, label="p(y)")]
    if sd:
        layers += [Area(y, heights, faint=True), Line(y, heights, label="p(y|x)")]
    else:  # All of the slice's probability is at one point
        layers += [Segments(mean, 0, mean, upward.high), Marks(mean, upward.high, "up", label=say("certain"))]
    about = say("about_slice", mean=mean, sd=sd, sigma_y=state.sigma_y)
    return Plot(across, upward, layers, about=about, name="slice")


def distance_plot(state: Settings) -> Plot:
    gaussian, x, y = state.gaussian, state.x, state.y
    distance = gaussian.mahalanobis(x, y)
    layers: list[Layer] = [
        Line(*gaussian.ellipse(1), role=Role.TRUTH, label="d = 1" if distance is not None else ""),
        Segments(0, 0, x, y, role=Role.PRIOR),
        Marks(x, y, role=Role.FOCUS),
    ]
    if distance:
        layers.append(Line(*gaussian.ellipse(distance), role=Role.DATA, label=say("same_distance", d=distance)))
    across, upward = Axis(-6, 6, "x").holding(x, state.sigma_x), Axis(-5, 5, "y").holding(y, state.sigma_y)
    about = say("no_inverse") if distance is None else say("about_distance", x=x, y=y, d=distance)
    return Plot(across, upward, layers, equal=True, about=about, name="distance", edits=("x", "y"))


def scene(state: Settings) -> Scene:
    gaussian, x, y = state.gaussian, state.x, state.y
    distance = gaussian.mahalanobis(x, y)
    values = {
        "conditional_mean": gaussian.conditional_mean(x),
        "conditional_variance": gaussian.conditional_variance(),
        "conditional_sd": math.sqrt(gaussian.conditional_variance()),
        "marginal_variance": state.sigma_y**2,
        "determinant": gaussian.determinant,
        "mahalanobis": distance,
        "euclidean": math.hypot(x, y),
        "density": gaussian.density(x, y),
        "share_inside": None if distance is None else share_in_ellipse(distance),
    }
    picture: Plot | Panels
    if state.view == "slice":
        picture = Panels([joint_plot(state), slice_plot(state)])
        keys = "mean variance slice_sd marginal " + ("determinant" if distance is not None else "singular")
    else:
        picture = distance_plot(state)
        keys = (
            "singular no_inverse euclidean" if distance is None else "mahalanobis euclidean inside height determinant"
        )
    return Scene(picture, values, [say(key, **values, **vars(state)) for key in keys.split()])


def facts() -> Values:
    return {"inside_1": share_in_ellipse(1), "inside_2": share_in_ellipse(2)}


LESSON = Lesson(
    "multivariate-gaussian",
    Settings,
    scene,
    challenges=(
        Challenge(
            "half_width",
            lambda state, values: state.rho < 0 and 0.4 < values["conditional_sd"] / state.sigma_y < 0.55,
            {"rho": "-0.85"},
        ),
        Challenge(
            "level",
            lambda state, values: state.rho == 0.5 and state.x != 0 and values["conditional_mean"] == state.x,
            {"rho": "0.5", "sigma_x": "1"},
        ),
        Challenge(
            "hidden_outlier",
            lambda state, values: (
                state.view == "distance"
                and abs(state.x) <= state.sigma_x
                and abs(state.y) <= state.sigma_y
                and (values["mahalanobis"] or 0) > 4
            ),
            {"view": "distance", "rho": "0.9"},
        ),
    ),
    source=(
        BivariateGaussian.conditional_mean,
        BivariateGaussian.conditional_variance,
        BivariateGaussian.mahalanobis,
        BivariateGaussian.density,
    ),
    facts=facts,
    playback=sweep(X),
)
