"""Covariance: the mean product of two deviations, and the ellipse that its matrix draws."""

import numpy as np

from probtui.math.moments.covariance_matrix import CovarianceMatrix, parabola, share_in_ellipse
from probtui.math.moments.pairs import variance_of_sum
from probtui.math.moments.summaries import sample_correlation, sample_covariance
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Number, Seed
from probtui.model.figures import Panels, Plot, Sheet
from probtui.model.layers import Cloud, Layer, Line, Role, Rule, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import say
from probtui.model.state import State

POINTS = 300
RESULTS = (
    "covariance", "correlation", "matrix", "eigenvalues", "angle", "variance_of_sum", "sample_covariance",
    "sample_correlation",
)  # fmt: skip


class Settings(State):
    rho = Number(0.7, -0.95, 0.95, 0.05, symbol="ρ", limits=(-1, 1), when=lambda state: state.cloud != "parabola")
    sigma_x = Number(2, 0.2, 2.5, 0.1, symbol="σₓ", limits=(0, 1e9))
    sigma_y = Number(1.5, 0.2, 2, 0.1, symbol="σᵧ", limits=(0, 1e9))
    cloud = Choice("gaussian", ("gaussian", "whitened", "parabola"))
    seed = Seed()


def axes_for(matrix: CovarianceMatrix) -> tuple[Axis, Axis]:
    wide, tall = 2 * matrix.sigma_x, 2 * matrix.sigma_y
    if 0 < (reach := max(wide, tall)) < 0.4:  # Only typed values are this small
        return Axis(-reach, reach, "x"), Axis(-reach, reach, "y")
    return Axis(-5, 5, "x").holding(-wide, wide), Axis(-4, 4, "y").holding(-tall, tall)


def products_plot(
    cloud: str, points: Array, matrix: CovarianceMatrix, across: Axis, upward: Axis, numbers: Values
) -> Plot:
    signs = np.sign(points).prod(axis=0)
    agree, disagree = float(np.mean(signs > 0)), float(np.mean(signs < 0))
    layers = [
        Rule(x=0, role=Role.PRIOR),
        Rule(y=0, role=Role.PRIOR),
        Line(*matrix.ellipse(2), role=Role.TRUTH),
        Cloud(*points[:, signs >= 0], label=say("positive", share=agree)),
        Cloud(*points[:, signs < 0], role=Role.CONTRAST, label=say("negative", share=disagree)),
    ]
    about = say("about_products", form=say(f"form_{cloud}"), agree=agree, disagree=disagree, **numbers)
    return Plot(across, upward, layers, equal=True, title=say("products"), about=about, name="cloud")


def ellipses(matrix: CovarianceMatrix) -> list[Layer]:
    layers: list[Layer] = [Line(*matrix.ellipse(radius), role=Role.TRUTH) for radius in (1, 2)]
    if matrix.angle() is not None:
        long, short = 2 * matrix.half_axes().T
        layers += [
            Segments(-long[0], -long[1], *long, role=Role.ESTIMATE, label="λ₁"),
            Segments(-short[0], -short[1], *short, role=Role.POSTERIOR, label="λ₂"),
        ]
    return layers


def scene(state: Settings) -> Scene:
    white = generator(state.seed).standard_normal((2, POINTS))
    given = CovarianceMatrix(state.sigma_x, state.sigma_y, 0.0 if state.cloud == "parabola" else state.rho)
    matrix, points = given, given.colour(parabola(white[0]) if state.cloud == "parabola" else white)
    if state.cloud == "whitened":
        whitened = given.whiten(points)
        if whitened is None:
            message = Sheet((), [[say("flat")], [say("flat_remedy")]], about=say("flat"))
            return Scene(message, dict.fromkeys(RESULTS), [say("flat")])
        matrix, points = CovarianceMatrix(1.0, 1.0, 0.0), whitened
    values = {
        "covariance": matrix.covariance,
        "correlation": matrix.correlation,
        "matrix": matrix.entries,
        "eigenvalues": list(matrix.eigenvalues()),
        "angle": matrix.angle(),
        "variance_of_sum": variance_of_sum(matrix.sigma_x, matrix.sigma_y, matrix.rho),
        "sample_covariance": sample_covariance(points[0], points[1], ddof=1),
        "sample_correlation": sample_correlation(*points),
    }
    numbers = {
        **values,
        **dict(zip(("larger", "smaller"), matrix.eigenvalues(), strict=True)),
        **dict(zip(("top", "bottom"), matrix.entries.tolist(), strict=True)),
        "rho": matrix.rho,
        "sigma_x": matrix.sigma_x,
        "sigma_y": matrix.sigma_y,
        "n": POINTS,
    }
    across, upward = axes_for(matrix)
    outline = ellipses(matrix)
    if state.cloud == "whitened":
        x, y = given.ellipse(2)
        outline.insert(0, Line(x, y, dashed=True, role=Role.PRIOR, label=say("before")))
    tilt = say("no_axis") if values["angle"] is None else say("tilt", **numbers)
    about_axes = say("about_axes", tilt=tilt, **numbers)
    picture = Panels(
        [
            products_plot(state.cloud, points, matrix, across, upward, numbers),
            Plot(across, upward, outline, equal=True, title=say("axes"), about=about_axes, name="axes"),
        ],
        "across",
    )
    rows = [say(key, **numbers) for key in (f"formula_{state.cloud}", "matrix", "eigenvalues")]
    return Scene(picture, values, [*rows, tilt, say("sampled", **numbers)])


def facts() -> Values:
    return {"inside_1": share_in_ellipse(1), "inside_2": share_in_ellipse(2)}


def is_weak_diagonal(state: Settings, values: Values) -> bool:
    return state.cloud == "gaussian" and 0 < state.rho <= 0.2 and abs((values["angle"] or 0) - 45) < 0.05


LESSON = Lesson(
    "covariance",
    Settings,
    scene,
    challenges=(
        Challenge(
            "units",
            lambda state, values: state.cloud == "gaussian" and state.rho <= 0.5 and values["covariance"] > 2.2,
            {"rho": "0.5", "sigma_x": "2.4", "sigma_y": "1.9"},
        ),
        Challenge("diagonal", is_weak_diagonal, {"rho": "0.2", "sigma_x": "1.5"}),
        Challenge(
            "hidden_link",
            lambda state, values: state.cloud == "parabola" and state.sigma_x == state.sigma_y == 1,
            {"cloud": "parabola", "sigma_x": "1", "sigma_y": "1"},
        ),
    ),
    source=(sample_covariance, CovarianceMatrix.colour, CovarianceMatrix.eigenvalues, CovarianceMatrix.whiten),
    facts=facts,
)
