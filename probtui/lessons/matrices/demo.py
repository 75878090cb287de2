"""Matrices: a circle becomes an ellipse, and a few directions do not turn."""

import math
from functools import lru_cache

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.refreshers.matrices import (
    Matrix,
    apply,
    determinant,
    eigen_angles,
    eigenvalues,
    inverse,
    multiply,
    transpose,
    turn,
    unit_vector,
)
from probtui.model.axis import Axis, round_up
from probtui.model.cell_controls import Numbers
from probtui.model.controls import Number, checked, tidy
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Layer, Line, Marks, Role, Rule, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Phrase, Words, say
from probtui.model.state import State

SMALLEST, LARGEST = 1e-9, 1e6  # Of an entry that is not 0, so that products neither vanish nor overflow
REACHES = (1.7, 2.5, 3.5, 4.5)  # Few, so that the axes seldom jump
AROUND = np.linspace(0, 360, 145)
CIRCLE = unit_vector(AROUND)

ANGLE = Number(100, 0, 360, 5, limits=(-3600, 3600))


class Settings(State):
    angle = ANGLE
    matrix = Numbers((1.25, 0.75, 0.5, 1.5), -3, 3, 0.25, symbol="A", limits=(-LARGEST, LARGEST), sizes=(4, 4))


def check(state: Settings) -> None:
    for entry in filter(None, state.matrix):
        checked("matrix", abs(entry), (SMALLEST, LARGEST))


def arrow(tip: Array, role: Role, name: str, label: Words = "") -> list[Layer]:
    return [Segments(0, 0, *tip, role=role, name=name), Marks(*tip, role=role, name=name, label=label)]


def plane(state: Settings) -> Plot:
    matrix, v = state.matrix, unit_vector(state.angle)
    ellipse = apply(matrix, CIRCLE)
    largest = float(np.abs(ellipse).max())
    reach = next((size for size in REACHES if size >= largest), None) or round_up(largest)
    x, y = 5 * reach * unit_vector(eigen_angles(matrix) or [])
    layers: list[Layer] = [
        Segments(-x, -y, x, y, dashed=True, role=Role.PRIOR, name="unturned"),
        Line(*CIRCLE, role=Role.DATA, name="circle"),
        Line(*ellipse, role=Role.TRUTH, name="ellipse"),
        *arrow(apply(matrix, v), Role.CONTRAST, "image", "Av"),
        *arrow(v, Role.FOCUS, "vector", "v"),
    ]
    about = say("about_plane", v=v, image=apply(matrix, v))
    title = say("rows", top=matrix[:2], bottom=matrix[2:])
    return Plot(Axis(-reach, reach), Axis(-reach, reach), layers, equal=True, title=title, about=about, name="plane")


def turning(state: Settings, angles: list[float] | None, about: Phrase) -> Plot:
    """How far each direction is turned. At 0 it is stretched, and at ±180 reversed."""
    turns = turn(state.matrix, AROUND)
    most = next(size for size in (45, 90, 180) if size >= np.nanmax(np.abs(turns), initial=0))
    upward = Axis(-most, most, say("turn"), ticks={x: say("degrees", x=x) for x in (-most, 0, most)})
    here = float(turn(state.matrix, state.angle))
    turns[1:][np.abs(np.diff(turns)) > 150] = np.nan  # No stroke across a leap
    layers: list[Layer] = [
        Rule(y=0, role=Role.PRIOR),
        *(Rule(x=angle + half, role=Role.PRIOR) for angle in angles or () for half in (0, 180)),
        Line(AROUND, turns, role=Role.CONTRAST),
        Marks(state.angle if 0 <= state.angle <= 360 else state.angle % 360, here, role=Role.FOCUS),
    ]
    across = Axis(0, 360, say("angle"), ticks={x: say("degrees", x=x) for x in range(0, 361, 90)})
    return Plot(across, upward, layers, about=about, edits=("angle",), name="turning")


def by_rows(matrix: Matrix | None) -> list[list[float]] | None:
    return None if matrix is None else [list(matrix[:2]), list(matrix[2:])]


@lru_cache(maxsize=4)
def properties(matrix: tuple[float, ...]) -> Values:
    return {
        "determinant": determinant(matrix),
        "eigenvalues": eigenvalues(matrix),
        "eigen_angles": eigen_angles(matrix),
        "inverse": by_rows(inverse(matrix)),
        "transpose": by_rows(transpose(matrix)),
    }


def scene(state: Settings) -> Scene:
    v = unit_vector(state.angle)
    image, turned = apply(state.matrix, v), float(turn(state.matrix, state.angle))
    values = {
        **properties(state.matrix),
        "vector": v.tolist(),
        "image": image.tolist(),
        "stretch": tidy(math.hypot(*image)),
        "turn": None if math.isnan(turned) else turned,
    }
    numbers = {**values, **dict(zip("abcd", state.matrix, strict=True))}
    angles = values["eigen_angles"]
    directions = say("every_line" if angles is None else "unturned" if angles else "no_line", **numbers)
    readouts = [
        say("image", **numbers),
        say("vanished" if values["turn"] is None else "turned", **numbers),
        say("determinant", **numbers),
        say("eigenvalues" if values["eigenvalues"] else "complex", **numbers),
        directions,
    ]
    picture = Panels([plane(state), turning(state, angles, directions)], weights=(4, 3), weights_down=(2, 1))
    return Scene(picture, values, readouts)


LESSON = Lesson(
    "matrices",
    Settings,
    scene,
    challenges=(
        Challenge(
            "quarter_turn",
            lambda state, _: state.matrix == (0, -1, 1, 0),
            {"matrix": "0,-1,1,0"},
        ),
        Challenge(
            "vanish",
            lambda state, values: all(state.matrix) and values["stretch"] == 0,
            {"matrix": "1,1,1,1", "angle": "135"},
        ),
        Challenge(
            "mirror",
            lambda state, values: state.matrix[1] != 0 and values["eigenvalues"] == [1, -1],
            {"matrix": "0,1,1,0"},
        ),
    ),
    source=(apply, multiply, determinant, inverse, eigenvalues),
    playback=sweep(ANGLE),
    check=check,
)
