"""Scanning bicycle frames for cracks: what a threshold gets right and wrong, and where the costs put it."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from probtui.lessons.decisions.demo import (
    LESSON,
    SHARES,
    Settings,
    cost_plot,
    numbers_of,
    roc_plot,
    score_axis,
    scores_plot,
    table_grid,
)
from probtui.math.information.decisions import posterior, sample_auc
from probtui.model.answers import Algebra, Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Figure, Grid, Panels, Plot
from probtui.model.layers import Area, Layer, Line, Marks, Note, Role, Rule
from probtui.model.lesson import Values
from probtui.model.phrase import Phrase, say
from probtui.model.step import Check, Do, Predict, Read, View

CRACKED, SOUND = (1, 3), (-1, 0, 2)  # Five frames' scores
IN_THE_STORY = {"positives": "cracked", "negatives": "sound"}


def frames(state: Settings) -> Plot:
    plot = scores_plot(state, numbers_of(state))
    layers = [
        replace(layer, label=say(IN_THE_STORY[layer.label.key])) if isinstance(layer.label, Phrase) else layer
        for layer in plot.layers
    ]
    return replace(plot, layers=layers)


def matrix(state: Settings, numbers: Values) -> Grid:
    return replace(table_grid(state, numbers), rows=[say("cracked"), say("sound")])


def prices(state: Settings) -> Grid:
    about = say("about_prices", **vars(state))
    grid = matrix(state, numbers_of(state))
    return replace(grid, cells=np.diag([state.cost_ratio, 1]), title=say("prices"), about=about)


def dip(state: Settings, numbers: Values) -> Plot:
    plot = cost_plot(state, numbers)
    return replace(
        plot,
        x=Axis(-2, 2, "t").holding([state.threshold]),
        y=Axis(0, 1.5, say("frame_cost")).holding([numbers["expected_cost"]]),
    )


def beside(second: Callable[[Settings, Values], Figure]) -> Callable[[Settings], Panels]:
    return lambda state: Panels([frames(state), second(state, numbers_of(state))], "across", (4, 3))


def traced(state: Settings, numbers: Values) -> Plot:
    """The ROC curve as far as a falling threshold has drawn it."""
    plot = roc_plot(state, numbers)
    curve = next(layer for layer in plot.layers if isinstance(layer, Line) and layer.name == "curve")
    drawn = np.where(np.asarray(curve.x) <= numbers["false_positive_rate"], curve.y, np.nan)
    return replace(plot, layers=[replace(curve, y=drawn) if layer is curve else layer for layer in plot.layers])


def falling(end: Settings) -> Iterator[Settings]:
    return (end.replace(threshold=t) for t in np.arange(5, end.threshold, -0.2).round(1).tolist())


def five_frames(_state: Settings) -> Plot:
    layers = [Marks(CRACKED, 2, role=Role.CONTRAST), Marks(SOUND, 1, role=Role.DATA)]
    upward = Axis(0, 3, ticks={1: say("sound"), 2: say("cracked")})
    about = say("about_five", cracked=CRACKED, sound=SOUND)
    return Plot(Axis(-2, 4, say("score"), whole=True), upward, layers, about=about)


def five_roc(_state: Settings) -> Plot:
    """Each cracked frame is a step up and each sound one a step across, so each pair is a cell of the square."""
    is_cracked = np.array([score in CRACKED for score in sorted(CRACKED + SOUND, reverse=True)])
    x, y = (np.append(0, np.cumsum(kind) / kind.sum()) for kind in (~is_cracked, is_cracked))
    across, upward = (Axis(0, 1, say(name), ticks=SHARES) for name in ("false_rate", "recall"))
    layers: list[Layer] = [Line(x, y, role=Role.ESTIMATE)]
    for row, high in enumerate(sorted(CRACKED, reverse=True)):
        for column, low in enumerate(sorted(SOUND, reverse=True)):
            edges, base = np.array([column, column + 1]) / len(SOUND), row / len(CRACKED)
            if high > low:
                layers.append(Area(edges, base + 1 / len(CRACKED), base, faint=True, role=Role.ESTIMATE))
            pair = say("wins" if high > low else "loses", high=high, low=low)
            layers.append(Note(edges.mean(), base + 0.5 / len(CRACKED), pair, role=Role.ESTIMATE))
    return Plot(across, upward, layers, about=say("about_staircase"))


def one_frame(state: Settings) -> Plot:
    even = numbers_of(state)["break_even"]
    layers = [
        Line([0, 1], [0, state.cost_ratio], role=Role.CONTRAST, label=say("if_passed"), name="lines"),
        Line([0, 1], [1, 0], role=Role.DATA, label=say("if_flagged"), name="lines"),
        Marks(even, 1 - even, role=Role.TRUTH, name="lines"),
    ]
    return Plot(Axis(0, 1, say("chance")), Axis(0, 2, say("mean_cost")), layers, about=say("about_lines"))


def chances(state: Settings, numbers: Values) -> Plot:
    across = score_axis(state)
    curve = posterior(across.grid(), state.separation, state.prevalence)
    layers = [
        Line(across.grid(), curve, role=Role.POSTERIOR, label=say("given_score")),
        Rule(
            y=numbers["break_even"],
            role=Role.PRIOR,
        ),
        Rule(x=numbers["best_threshold"], role=Role.FOCUS),
    ]
    return Plot(across, Axis(0, 1, ticks=SHARES), layers, about=say("about_chances", **numbers))


def frame_facts(state: Settings) -> Values:
    numbers = numbers_of(state)
    return {
        **numbers,
        "right": numbers["caught"] + numbers["passed"],
        "flags": numbers["caught"] + numbers["alarms"],
        "needed_ratio": (1 - state.prevalence) / state.prevalence / state.cost_ratio,
    }


CUT = View(picture=frames, facts=frame_facts)
BELLS = CUT.but(show="scores", title="two_kinds", about="about_bells")
MATRIX = CUT.but(picture=beside(matrix))
TRACE = CUT.but(show="scores errors threshold counts roc curve guessing", picture=beside(traced), about="about_trace")
ROC = CUT.but(picture=beside(roc_plot))
LINES = View(picture=one_frame)
COSTS = CUT.but(show="scores errors threshold counts costs", picture=beside(dip), about="about_dip")

STEPS = (
    Read("frames", BELLS),
    Read("threshold", CUT.but(motion={"threshold": -1}, pace=0.08)),
    Check(
        "precision",
        MATRIX,
        Amount(
            lambda v: v["caught"] / v["flags"],
            {"recall": lambda v: v["caught"] / 100, "of_all": lambda v: v["caught"] / v["cases"]},
            form="percent",
        ),
    ),
    Predict("lazy", CUT, Options("scanner close lazy", "lazy"), after=CUT.at(threshold=6)),
    Do(
        "trade",
        CUT.but(controls="threshold", readouts="both_now"),
        lambda v: v["recall"] >= 0.95 and v["precision"] >= 0.2,
        {"threshold": "0.3"},
    ),
    Read("roc", TRACE.at(threshold=-2).but(motion=falling, pace=0.15)),
    Check(
        "pairs",
        View(picture=five_frames),
        Amount(
            lambda _: sample_auc(CRACKED, SOUND),
            {"count": lambda _: 5, "lost": lambda _: sample_auc(SOUND, CRACKED)},
            form="chance",
        ),
        after=View(picture=five_roc),
    ),
    Predict("rare", ROC, Options("same falls rises", "same"), after=ROC.at(prevalence=0.01)),
    Predict("break_even", View(picture=prices), Amount("break_even", form="percent", near=0.02), after=LINES, mark="x"),
    Check("rule", LINES, Algebra("c", "1/(1+c)", {"no_complement": "1/c", "swapped": "c/(1+c)"})),
    Read(
        "to_score",
        CUT.at(threshold=LESSON.scene(LESSON.defaults).values["best_threshold"]).but(picture=beside(chances)),
    ),
    Do(
        "cheapest",
        COSTS.at(cost_ratio=49, threshold=1.4).but(controls="threshold", readouts="cost_only"),
        lambda v: v["expected_cost"] <= 1.005 * v["least_cost"],
        {"threshold": "0.2"},
    ),
    Read("summary", ROC),
)
