"""Slanting a logo: four numbers move every point, scale every area, and leave a few directions unturned."""

from dataclasses import replace

import numpy as np

from probtui.lessons.matrices.demo import Settings, arrow, plane
from probtui.math.refreshers.matrices import apply, determinant, inverse, multiply
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.layers import Layer, Line, Note, Role
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

UNMOVED, SLANT, SHEAR = (1, 0, 0, 1), (3, 2, 1, 2), (1, 3, 0, 1)
WIDEN, QUARTER_TURN = (2, 0, 0, 1), (0, -1, 1, 0)
SQUARE = np.array([[0, 1, 1, 0, 0], [0, 0, 1, 1, 0]])
POINT = np.array([1, 2])


def tile(state: Settings) -> Plot:
    a, b, c, d = state.matrix
    across, up, moved = np.array([a, c]), np.array([b, d]), apply(state.matrix, SQUARE)
    layers: list[Layer] = [
        Line(SQUARE[0] * (a + b), SQUARE[1] * (c + d), dashed=True, role=Role.PRIOR, name="box"),
        Line([a, a, a + b], [0, c, c], dashed=True, role=Role.PRIOR, name="box"),
        Line([0, b, b], [d, d, c + d], dashed=True, role=Role.PRIOR, name="box"),
        Line(*SQUARE, role=Role.DATA, label=say("before"), name="square"),
        Line(*moved, role=Role.TRUTH, label=say("after"), name="moved"),
        *arrow(across, Role.ESTIMATE, "columns"),
        *arrow(up, Role.POSTERIOR, "columns"),
        Note(a + 0.25, c - 0.4, say("pair", v=across), "left", role=Role.ESTIMATE, name="places"),
        Note(b - 0.2, d, say("pair", v=up), "right", 1, role=Role.POSTERIOR, name="places"),
    ]
    # Each piece of the box has a twin in the opposite corner.
    for x, y, area in ((0.8 * a, 0.3 * c, a * c / 2), (a + b / 2, c / 2, b * c), (a + 0.7 * b, c + 0.3 * d, b * d / 2)):
        for place in ((x, y), (a + b - x, c + d - y)):
            layers.append(Note(*place, say("piece", area=area), name="pieces"))
    upward = Axis(0, 3.2, say("rows", top=(a, b), bottom=(c, d))).holding(moved[1])
    about = say("about_tile", across=across, up=up)
    return Plot(Axis(0, 5.5).holding(moved[0]), upward, layers, equal=True, about=about)


def one_point(state: Settings) -> Plot:
    a, _, c, _ = state.matrix
    image = apply(state.matrix, POINT)
    layers: list[Layer] = [
        Line([0, a, image[0]], [0, c, image[1]], dashed=True, role=Role.PRIOR, name="way"),
        *arrow(image, Role.CONTRAST, "image", "Av"),
        *arrow(POINT, Role.FOCUS, "vector", "v"),
    ]
    high = Axis(0, 5.2 if state.matrix == SLANT else 3.2, "y")
    return Plot(Axis(0, 2 * high.high, "x"), high, layers, equal=True, about=say("about_point", v=POINT, image=image))


def orders(_: Settings) -> Plot:
    ways = (
        (multiply(QUARTER_TURN, WIDEN), Role.TRUTH, "widen_first"),
        (multiply(WIDEN, QUARTER_TURN), Role.CONTRAST, "turn_first"),
    )
    layers = [Line(*apply(matrix, SQUARE), role=role, label=say(key), name="results") for matrix, role, key in ways]
    layers.append(Line(*SQUARE, label=say("before")))
    return Plot(Axis(-2.5, 2.5), Axis(0, 2.3), layers, equal=True, about=say("about_orders"))


def untitled(state: Settings) -> Plot:
    """The matrix holds the number that is asked for."""
    return replace(plane(state), title="")


def slant_facts(state: Settings) -> Values:
    a, b, c, d = state.matrix
    back = inverse(state.matrix)
    return {
        "moved": apply(state.matrix, POINT),
        "by_columns": POINT @ np.reshape(state.matrix, (2, 2)),
        "box": (a + b) * (c + d),
        "across": (a, c),
        "up": (b, d),
        "back": back and determinant(back),
    }


def eigen_facts(state: Settings) -> Values:
    return {"trace": state.matrix[0] + state.matrix[3]}


POINT_VIEW = View("vector", settings={"matrix": UNMOVED}, picture=one_point, facts=slant_facts, about="about_vector")
TILE = View(
    "square moved columns places", settings={"matrix": SLANT}, picture=tile, facts=slant_facts, about="about_slant"
)
PLAIN_TILE = TILE.but(show="square moved", about="about_moved")
MOVED_POINT = POINT_VIEW.at(matrix=SLANT).but(show=None, about="")
PLANE = View("plane circle ellipse vector image", picture=plane, facts=eigen_facts, about="about_ellipse")
EIGEN = PLANE.at(angle=45).but(show=None, about="about_lines")

STEPS = (
    Read("vector", POINT_VIEW),
    Read("matrix", TILE.but(title="columns", motion={"matrix": UNMOVED}, pace=0.08)),
    Check(
        "apply",
        POINT_VIEW.at(matrix=SLANT),
        Amount(
            lambda v: v["moved"][0],
            {"column": lambda v: v["by_columns"][0], "first_only": lambda v: v["matrix"][0] * POINT[0]},
        ),
        after=MOVED_POINT,
    ),
    Predict(
        "shear",
        PLAIN_TILE.at(matrix=UNMOVED).but(show="square", about="about_square", title="one_tile"),
        Options("same triple between", "same"),
        after=PLAIN_TILE.at(matrix=SHEAR),
    ),
    Read("determinant", TILE.but(show="moved box pieces", about="about_box")),
    Do(
        "flatten",
        PLAIN_TILE.at(matrix=(2, 2, 1, 2)).but(controls="matrix", readouts="determinant"),
        lambda v: v["determinant"] == 0 and all(v["matrix"]),
        {"matrix": "2,2,1,1"},
    ),
    Check("inverse", PLAIN_TILE, Amount("back", {"negated": lambda v: -v["determinant"], "same": "determinant"})),
    Predict(
        "order",
        View("", picture=orders, about="about_square"),
        Options("same shape area", "shape"),
        after=View(picture=orders),
    ),
    Read("transpose", View("")),
    Read("ellipse", PLANE.but(motion={"matrix": UNMOVED}, pace=0.08)),
    Do(
        "unturned",
        PLANE.but(controls="angle", readouts="turned"),
        lambda v: v["turn"] is not None and abs(v["turn"]) < 1e-6 and v["stretch"] > 1,
        {"angle": "45"},
    ),
    Check(
        "other",
        EIGEN.but(picture=untitled),
        Amount(
            lambda v: v["eigenvalues"][1],
            {
                "subtracted": lambda v: v["determinant"] - v["stretch"],
                "inverted": lambda v: v["stretch"] / v["determinant"],
            },
        ),
    ),
    Read("equation", EIGEN),
    Read("summary", EIGEN),
)
