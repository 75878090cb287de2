"""The categorical distribution: softmax takes any scores to a point of the simplex."""

from collections.abc import Sequence

import numpy as np

from probtui.math.information.softmax import CORNERS, cooling_path, exponentials, simplex_point, softmax, softmax_loss
from probtui.math.information.underflow import TINY
from probtui.model.axis import Axis
from probtui.model.cell_controls import Numbers
from probtui.model.controls import Number, Whole
from probtui.model.figures import BarList, BarSeries, Panels, Plot
from probtui.model.layers import Line, Marks, Note, Role
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Words, say
from probtui.model.state import State

LOGITS = (1.0, 0.5, 0.0, 0.2, -0.5)

TEMPERATURE = Number(1, 0.1, 5, 0.1, symbol="T", limits=(1e-9, 1e12))


class Settings(State):
    temperature = TEMPERATURE
    logits = Numbers(LOGITS, -5, 5, 0.1, symbol="z")
    target = Whole(1, 1, 12, 1, symbol="c", bounds=lambda state: (1, len(state.logits)))


def simplex_plot(logits: Sequence[float], temperature: float, names: Sequence[Words] = ("1", "2", "3")) -> Plot:
    """The first three classes; with only two, the simplex is one edge of the triangle."""
    shown = logits[:3]
    count, shares = len(shown), softmax(shown, temperature)
    corners = CORNERS[:count]
    layers = [
        Line(*np.vstack([corners, corners[0]]).T, role=Role.PRIOR),
        Line(*cooling_path(shown).T, role=Role.DATA, label=say("path"), name="path"),
        Marks(corners[:, 0].mean(), corners[:, 1].mean(), "cross", role=Role.PRIOR, label=say("uniform")),
        Marks(*simplex_point(shares), role=Role.FOCUS, label="p"),
        *(
            Note(x, y, say("corner", k=names[k], p=shares[k]), rows_up=1 if y else -1, role=Role.ESTIMATE)
            for k, (x, y) in enumerate(corners)
        ),
    ]
    return Plot(
        Axis(-0.018, 1.022),  # Lopsided, so that the centre is not on the edge of a cell
        Axis(-0.12, 0.98),
        layers,
        equal=True,
        framed=False,
        title=say("simplex_of_three" if len(logits) > 3 else "simplex"),
        about=say("about_edge" if count == 2 else "about_simplex", shares=shares),
        name="simplex",
    )


def scene(state: Settings) -> Scene:
    logits, temperature, index = state.logits, state.temperature, state.target - 1
    probabilities, loss = softmax(logits, temperature), softmax_loss(logits, index, temperature)
    weights, shift = exponentials(logits, temperature)
    bars = BarList(
        [str(k + 1) for k in range(len(logits))],
        [
            BarSeries(say("logit"), logits, Role.DATA, full_scale=1),
            BarSeries("exp((z−m)/T)" if shift else "exp(z/T)", weights, Role.POSTERIOR),
            BarSeries(say("probability"), probabilities, Role.ESTIMATE, full_scale=0.5),
        ],
        heading=say("class"),
        lit=index,
        edits=("logits",),
        about=say("about_bars", logits=logits, temperature=temperature, p=probabilities, c=state.target),
    )
    here = {"c": state.target, "p": probabilities[index], "weight": weights[index], "total": weights.sum()}
    readouts = [
        say("shifted_formula" if shift else "formula", z=logits[index], temperature=temperature, m=shift, **here),
        say("share" if here["p"] > TINY else "too_small", loss=loss, **here),
        say("loss", loss=loss, **here),
        say("sum", total=probabilities.sum(), free=len(logits) - 1, count=len(logits)),
        *([say("shift", m=shift)] if shift else []),
    ]
    parts = [bars, simplex_plot(logits, temperature)]
    picture = Panels(parts, "auto" if len(logits) <= 7 else "across", (5, 3), weights_down=(3, 4))
    return Scene(picture, {"probabilities": probabilities, "cross_entropy": loss}, readouts)


def facts() -> Values:
    warm = softmax(LOGITS, 3)
    return {"cold_top": softmax(LOGITS, 0.1).max(), "warm_top": warm.max(), "warm_bottom": warm.min()}


def is_shifted(state: Settings, values: Values) -> bool:
    if len(state.logits) != len(LOGITS) or state.temperature != 1:
        return False
    return state.logits != LOGITS and bool(np.allclose(values["probabilities"], softmax(LOGITS), rtol=1e-9))


LESSON = Lesson(
    "categorical",
    Settings,
    scene,
    challenges=(
        Challenge(
            "nearly_certain",
            lambda state, values: state.logits == LOGITS and 0.9 < values["probabilities"].max() < 0.95,
            {"temperature": "0.2"},
        ),
        Challenge(
            "confident_mistake",
            lambda state, values: 7 < values["cross_entropy"] < 8,
            {"target": "5", "temperature": "0.2"},
        ),
        Challenge("same_probabilities", is_shifted, {"logits": "2,1.5,1,1.2,0.5"}),
    ),
    source=(softmax, softmax_loss, simplex_point),
    facts=facts,
    playback=sweep(TEMPERATURE),
)
