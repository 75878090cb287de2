"""A camera sorts fruit: weights make logits, equal logits make boundaries, and features bend them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from probtui.lessons.classifier.demo import CLASSES, NAMES, WEIGHTS, Settings, map_plot
from probtui.math.information.classification import class_logits, features_of
from probtui.math.information.softmax import softmax, softmax_loss
from probtui.math.numerics.arrays import Array, floats
from probtui.model.answers import Algebra, Amount, Options
from probtui.model.figures import BarList, BarSeries, Panels, Plot, Sheet
from probtui.model.layers import Field, Layer, Marks, Role, Shape
from probtui.model.lesson import Values
from probtui.model.phrase import Words, say
from probtui.model.step import Check, Do, Predict, Read, View

# The labelled examples of classes A, B and C in each of the story's two jobs.
EXAMPLES: Mapping[str, Sequence[Sequence[tuple[float, float]]]] = {
    "fruit": (
        ((-2.0, -1.2), (-1.4, -0.2), (-1.0, -1.9), (-0.5, -0.9), (0.1, -1.6), (0.4, -0.3)),
        ((1.7, -0.2), (2.1, -1.8), (2.3, 0.5), (2.5, -0.7), (2.8, -1.4), (2.8, 0.1)),
        ((-0.9, 2.3), (-0.4, 2.8), (0.1, 1.9), (0.5, 2.6), (1.0, 2.0), (1.4, 2.7)),
    ),
    "grade": (
        ((-0.6, 0.2), (-0.3, -0.5), (0.0, 0.1), (0.3, 0.6), (0.6, -0.3)),
        ((-2.6, 0.5), (-2.3, -0.7), (-1.7, 0.7), (1.7, -0.4), (2.2, 0.7), (2.6, -0.2)),
        ((-0.7, 2.2), (0.1, 2.7), (0.6, 1.9), (-0.5, -2.0), (0.2, -2.6), (0.8, -2.1)),
    ),
}
SHAPES: Sequence[Shape] = ("diamond", "cross", "ring")
UNTRAINED = (*WEIGHTS[:5], -4.0, *WEIGHTS[6:])
UMBRELLA = 6.0
LENGTH = {"x1": {"caption": "length"}}


def rows_of(state: Settings) -> Array:
    return np.reshape(state.weights, (3, 3))


def logits_at(state: Settings, x: Sequence[float]) -> Array:
    return class_logits(features_of(x, state.features == "quadratic"), rows_of(state))


def names_in(job: str) -> list[Words]:
    return [say(f"{job}_{name.lower()}") for name in NAMES]


def fruit_facts(state: Settings) -> Values:
    scored = [(logits_at(state, x), label) for label, points in enumerate(EXAMPLES["fruit"]) for x in points]
    return {
        **dict(zip("abc", rows_of(state), strict=True)),
        "terms": rows_of(state)[0] * [state.x1, state.x2, 1],
        "mean_loss": np.mean([softmax_loss(logits, label) for logits, label in scored]),
        "wrong": sum(int(logits.argmax() != label) for logits, label in scored),
    }


def plane(state: Settings, job: str = "fruit", reach: float = 3) -> Plot:
    """The lesson's map with the examples on it. Their marks stand for the classes in the legend."""
    plot = map_plot(state, rows_of(state), say("about_input", x1=state.x1, x2=state.x2), reach)
    examples: list[Layer] = [
        Marks(floats(points)[:, 0], floats(points)[:, 1], shape, role=role, label=name, name="examples")
        for points, shape, role, name in zip(EXAMPLES[job], SHAPES, CLASSES.values(), names_in(job), strict=True)
    ]
    own = [replace(layer, label="") if isinstance(layer, Field) else layer for layer in plot.layers]
    across, upward = replace(plot.x, label=say("length")), replace(plot.y, label=say("width"))
    return replace(plot, x=across, y=upward, layers=[*examples, *own], edits=())


def scored(state: Settings, job: str = "fruit", logits: str = "") -> Panels:
    """With the table of weights. `logits` names the classes whose logit is given; the others are asked."""
    rows, given = rows_of(state), logits_at(state, (state.x1, state.x2))
    cells: list[list[Words | float]] = [
        [name, *row, *([z if letter in logits else "?"] if logits else [])]
        for letter, name, row, z in zip(NAMES, names_in(job), rows.tolist(), given.tolist(), strict=True)
    ]
    header: list[Words] = [say("class"), "w₁", "w₂", "b", *([say("logit_heading")] if logits else [])]
    sheet = Sheet(header, cells, about=say("about_scores", a=rows[0], b=rows[1], c=rows[2]))
    return Panels([plane(state, job), sheet], "auto", (1, 1), weights_down=(4, 1))


def judged(state: Settings, reach: float = 3, asking: bool = False) -> Panels:
    p = softmax(logits_at(state, (state.x1, state.x2)))
    series = BarSeries("P(y|x)", p, Role.ESTIMATE, full_scale=1, asked=range(3) if asking else ())
    about = say("about_fruit") if asking else say("about_answer", p=p)
    bars = BarList(names_in("fruit"), [series], heading="y", about=about)
    return Panels([plane(state, reach=reach), bars], "auto", (5, 3), weights_down=(4, 1))


FRUIT = View("examples", picture=plane, facts=fruit_facts, about="about_fruit")
NEW = FRUIT.but(show="examples x", about="about_scores")
JUDGED = NEW.but(picture=judged, about="about_judged")
MAP = JUDGED.but(show=None, about="about_regions").at(x1=1.5, x2=-0.5)
FAR = JUDGED.at(x1=UMBRELLA, x2=-1)
GRADES = View("examples", picture=partial(plane, job="grade"), about="about_grades")
SHORT = View(
    "examples x", settings={"x1": -2, "x2": 0, "features": "quadratic"}, facts=fruit_facts, about="about_scores"
)
CURVED = GRADES.but(show="examples map", about="about_curved").at(features="quadratic")

STEPS = (
    Read("belt", FRUIT),
    Read("score", FRUIT.but(picture=scored, about="about_scores")),
    Check(
        "logit",
        NEW.but(picture=partial(scored, logits="BC")),
        Amount(
            lambda v: v["logits"][0],
            {"no_bias": lambda v: v["terms"][:2].sum(), "sign": lambda v: v["terms"] @ [1, -1, 1]},
        ),
        after=NEW.but(picture=partial(scored, logits="ABC")),
    ),
    Read("softmax", JUDGED.but(motion={"x1": -1, "x2": 2.5}, pace=0.15)),
    Do(
        "tie",
        JUDGED.at(x1=0, x2=-0.5).but(controls="x1", relabel=LENGTH),
        lambda v: abs(v["logits"][0] - v["logits"][1]) < 1e-9,
        {"x1": "1.5"},
        after=MAP.but(controls="x1", relabel=LENGTH),
    ),
    Check(
        "line",
        MAP.but(picture=scored, about="about_scores"),
        Algebra("u", "4 - 3u", {"zero_logit": "4 - u", "half": "2 - 1.5u", "sign": "3u - 4"}),
    ),
    Predict(
        "umbrella",
        FAR.but(picture=partial(judged, reach=UMBRELLA + 1, asking=True), about="about_input"),
        Amount(lambda v: v["probabilities"][1], form="percent", near=0.06),
        after=FAR.but(show=None, picture=partial(judged, reach=UMBRELLA + 1), about="about_regions"),
    ),
    Do(
        "train",
        FRUIT.at(weights=UNTRAINED).but(
            show="examples map", picture=scored, controls="weights", readouts="mean_loss", about="about_training"
        ),
        lambda v: v["mean_loss"] < 0.3,
        {"weights": ",".join(map(str, WEIGHTS))},
    ),
    Predict("grading", GRADES, Options("data never large", "never"), after=GRADES.but(show="examples map")),
    Check(
        "features",
        SHORT.but(picture=partial(scored, job="grade", logits="AC")),
        Amount(lambda v: v["logits"][1], {"unsquared": "x1", "sign": lambda v: -v["logits"][1]}),
        after=CURVED.at(x1=-2, x2=0).but(show=None),
    ),
    Read("summary", CURVED),
)
