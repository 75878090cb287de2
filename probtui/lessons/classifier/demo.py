"""A classifier is a categorical distribution at every input: softmax(Wφ(x) + b), drawn as a map."""

import numpy as np

from probtui.math.information.classification import (
    boundary_points,
    class_logits,
    class_probabilities,
    features_of,
    most_probable,
)
from probtui.math.information.softmax import softmax
from probtui.math.numerics.arrays import Array
from probtui.model.axis import Axis
from probtui.model.cell_controls import Numbers
from probtui.model.controls import Choice, Number
from probtui.model.figures import BarList, BarSeries, Panels, Plot
from probtui.model.layers import Cloud, Field, Marks, Role
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

CLASSES = {"A": Role.DATA, "B": Role.CONTRAST, "C": Role.POSTERIOR}
NAMES = tuple(CLASSES)
WEIGHTS = (-0.5, -0.5, 2.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0)
FAR = (-1e6, 1e6)


class Settings(State):
    x1 = Number(2, -3, 3, 0.1, symbol="x₁", limits=FAR)
    x2 = Number(-1, -3, 3, 0.1, symbol="x₂", limits=FAR)
    weights = Numbers(WEIGHTS, -5, 5, 0.5, limits=FAR, sizes=(9, 9))
    features = Choice("linear", ("linear", "quadratic"))


def map_plot(state: Settings, weights: Array, about: Phrase, reach: float = 3) -> Plot:
    across, upward = Axis(-3, reach, "x₁").holding(state.x1), Axis(-3, 3, "x₂").holding(state.x2)
    # The odd places of a grid are the centres of equal cells.
    points = np.stack(np.meshgrid(across.grid(161)[1::2], upward.grid(101)[1::2]), axis=-1)
    logits = class_logits(features_of(points, state.features == "quadratic"), weights)
    # The most probable class has at least 1/3, which is drawn palest.
    confidence = np.maximum((3 * softmax(logits) - 1) / 2, 1e-9)
    layers = [
        *(
            Field(confidence[..., k], role=role, label=name, name="map")
            for k, (name, role) in enumerate(CLASSES.items())
        ),
        Cloud(*boundary_points(points, logits).T, role=Role.PRIOR, label=say("boundary"), name="map"),
        Marks(state.x1, state.x2, role=Role.FOCUS, label="x", name="x"),
    ]
    return Plot(across, upward, layers, about=about, edits=("x1", "x2"))


def logit_sum(name: str, terms: Array, logit: float) -> Phrase:
    rest = [say("minus" if term < 0 else "plus", size=abs(term)) for term in terms[1:]]
    dust = abs(logit) < 1e-15 * np.abs(terms).max()  # As in 0.1 × 3 − 0.3
    return say("logit", name=name, first=terms[0], second=rest[0], bias=rest[1], z=0 if dust else logit)


def scene(state: Settings) -> Scene:
    weights = np.reshape(state.weights, (3, 3))
    phi = features_of([state.x1, state.x2], state.features == "quadratic")
    logits, probabilities = class_logits(phi, weights), class_probabilities(phi, weights)
    leaders = most_probable(probabilities)
    values = {
        "probabilities": probabilities,
        "logits": logits,
        "phi": phi,
        "prediction": leaders[0] + 1 if len(leaders) == 1 else None,
    }
    leading = [NAMES[k] for k in leaders]
    about = say("about_map", shape=say(f"shape_{state.features}"), x1=state.x1, x2=state.x2, leading=leading)
    answer = BarList(
        NAMES,
        [BarSeries("P(y|x)", probabilities, Role.ESTIMATE, full_scale=1)],
        heading="   y",
        lit=leaders[0] if len(leaders) == 1 else None,
        about=say("about_answer", p=probabilities),
    )
    parameters = BarList(
        [f"{name} {part}" for name in NAMES for part in ("w₁", "w₂", " b")],
        [BarSeries(say("controls.weights"), state.weights, Role.PRIOR, full_scale=2)],
        edits=("weights",),
        about=say("about_weights", a=weights[0], b=weights[1], c=weights[2]),
    )
    sums = [logit_sum(*row) for row in zip(NAMES, weights * [*phi, 1], logits, strict=True)]
    readouts = [say("phi", phi=phi), *sums, say("softmax", p=probabilities)]
    side = Panels([answer, parameters], "down", (4, 10))
    return Scene(Panels([map_plot(state, weights, about), side], "across", (7, 3)), values, readouts)


def facts() -> Values:
    return {"corner": class_probabilities(np.array([-3.0, -3.0]), np.reshape(WEIGHTS, (3, 3))).max()}


LESSON = Lesson(
    "classifier",
    Settings,
    scene,
    challenges=(
        Challenge(
            "undecided",
            lambda state, values: state.weights == WEIGHTS and values["probabilities"].max() < 0.34,
            {"x1": "1", "x2": "1"},
        ),
        Challenge(
            "other_side",
            lambda state, values: state.weights == WEIGHTS and -2 <= state.x1 < 0 and values["prediction"] == 2,
            {"features": "quadratic", "x1": "-2"},
        ),
        Challenge(
            "origin",
            lambda state, values: state.x1 == state.x2 == 0 and values["prediction"] == 3,
            {"x1": "0", "x2": "0", "weights": "-0.5,-0.5,2,1,0,0,0,1,3"},
        ),
    ),
    source=(features_of, class_logits, class_probabilities, softmax),
    facts=facts,
)
