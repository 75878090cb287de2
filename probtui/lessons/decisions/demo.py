"""A threshold between two classes' scores: its four outcomes, its place on the ROC curve, and its cost."""

import math
from dataclasses import replace

import numpy as np

from probtui.math.distributions.real_line import Normal
from probtui.math.information.decisions import (
    auc,
    best_threshold,
    break_even,
    confusion,
    expected_cost,
    posterior,
    precision,
    rates,
    sample_auc,
)
from probtui.math.numerics.arrays import Array
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Number
from probtui.model.figures import Grid, Panels, Plot
from probtui.model.layers import Area, Layer, Line, Marks, Note, Role, Rule
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

CASES = 1000
OUTCOMES = ("missed", "caught", "passed", "alarms")  # As they lie in the confusion matrix, row by row
CELLS = ("false_negative", "true_positive", "true_negative", "false_positive")  # Their probabilities
BELL = np.linspace(-4, 4, 65)
TOP = 0.52  # Leaves two rows for the counts above the bells
SHARES: dict[float, str] = {0: "0", 0.5: "0.5", 1: "1"}
PREVALENCES = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
COST_RATIOS = (0.1, 0.25, 0.5, 1, 2, 3, 4, 5, 7, 9, 14, 19, 30, 49, 99)


class Settings(State):
    threshold = Number(1, -3, 6, 0.1, symbol="t", limits=(-1000, 1000))
    separation = Number(2, 0, 4, 0.1, symbol="d", limits=(-100, 100))
    prevalence = Number(0.1, 0.001, 0.9, PREVALENCES, limits=(0, 1))
    cost_ratio = Number(4, 0.1, 99, COST_RATIOS, symbol="c", limits=(0, 1e12))
    view = Choice("roc", ("roc", "table", "precision", "cost"))


def results(state: Settings) -> Values:
    t, world = state.threshold, (state.separation, state.prevalence)
    table, (false_positive_rate, recall) = confusion(t, *world), map(float, rates(t, state.separation))
    right, best = precision(t, *world), best_threshold(*world, state.cost_ratio)
    all_or_nothing = min(1 - state.prevalence, state.cost_ratio * state.prevalence)
    return {
        "recall": recall,
        "precision": right,
        "auc": auc(state.separation),
        "best_threshold": best,
        "false_positive_rate": false_positive_rate,
        "accuracy": float(table[0, 1] + table[1, 0]),
        "f1": 2 * right * (recall / (right + recall)) if right + recall else 0.0,
        **dict(zip(CELLS, table.ravel().tolist(), strict=True)),
        "expected_cost": float(expected_cost(t, *world, state.cost_ratio)),
        "least_cost": all_or_nothing if best is None else float(expected_cost(best, *world, state.cost_ratio)),
        "break_even": break_even(state.cost_ratio),
        "posterior": float(posterior(t, *world)),
    }


def numbers_of(state: Settings) -> Values:
    values = results(state)
    counts = {name: round(CASES * values[cell]) for name, cell in zip(OUTCOMES, CELLS, strict=True)}
    return {**values, **vars(state), **counts, "cases": CASES}


def score_axis(state: Settings) -> Axis:
    return Axis(-3, 6, say("score")).holding([state.threshold, state.separation - 2, state.separation + 2])


def scores_plot(state: Settings, numbers: Values) -> Plot:
    """The two errors are shaded, and the counts stand above them as they do in the confusion matrix."""
    t, across, layers = state.threshold, score_axis(state), list[Layer]()
    for name, mean, side, role in (("positives", state.separation, -1, Role.CONTRAST), ("negatives", 0, 1, Role.DATA)):
        x, bell = np.union1d(mean + BELL, [t]), Normal(mean)
        wrong = x[side * (x - t) >= 0]
        layers.append(Area(wrong, bell.density(wrong), role=role, name="errors"))
        layers.append(Line(x, bell.density(x), role=role, label=say(name)))
    layers.append(Rule(x=t, role=Role.FOCUS, label="t", name="threshold"))
    for index, name in enumerate(OUTCOMES):
        (row, column), role = divmod(index, 2), Role.CONTRAST if index < 2 else Role.DATA
        note = Note(across.low, TOP, say(name, count=numbers[name]), "left", -row, role=role, name="counts")
        layers.append(replace(note, x=across.high, align="right") if column else note)
    title, about = say("per_cases", **numbers), say("about_scores", **numbers)
    upward = Axis(0, TOP, ticks={})
    return Plot(across, upward, layers, title=title, about=about, name="scores", edits=("threshold",))


def sweeping(separation: float) -> Array:
    """Thresholds from high to low, dense under both bells."""
    return np.union1d(1.25 * BELL, separation + 1.25 * BELL)[::-1]


def roc_plot(state: Settings, numbers: Values) -> Plot:
    false_rate, recall = rates(sweeping(state.separation), state.separation)
    layers: list[Layer] = [
        Area(false_rate, recall, faint=True, role=Role.ESTIMATE, label="AUC", name="area"),
        Line([0, 1], [0, 1], dashed=True, role=Role.PRIOR, name="guessing"),
        Line(false_rate, recall, role=Role.ESTIMATE, name="curve"),
        Marks(numbers["false_positive_rate"], numbers["recall"], role=Role.FOCUS),
    ]
    across, upward = Axis(0, 1, say("false_rate"), ticks=SHARES), Axis(0, 1, say("recall"), ticks=SHARES)
    return Plot(across, upward, layers, about=say("about_roc", **numbers), name="roc")


def precision_plot(state: Settings, numbers: Values) -> Plot:
    thresholds = sweeping(state.separation)[::3]
    precisions = [precision(t, state.separation, state.prevalence) for t in thresholds.tolist()]
    layers: list[Layer] = [
        Rule(y=state.prevalence, role=Role.PRIOR, label=say("guessing")),
        Line(rates(thresholds, state.separation)[1], precisions, role=Role.ESTIMATE),
        Marks(numbers["recall"], numbers["precision"], role=Role.FOCUS),
    ]
    across, upward = Axis(0, 1, say("recall"), ticks=SHARES), Axis(0, 1, say("precision"), ticks=SHARES)
    return Plot(across, upward, layers, about=say("about_precision", **numbers))


def table_grid(_state: Settings, numbers: Values) -> Grid:
    cells = np.reshape([numbers[name] for name in OUTCOMES], (2, 2))
    rows, columns = [say("positives"), say("negatives")], [say("not_flagged"), say("flagged")]
    about = say("about_scores", **numbers)
    return Grid(cells, rows, columns, say("truth"), say("decision"), role=Role.ESTIMATE, about=about)


def cost_plot(state: Settings, numbers: Values) -> Plot:
    across = score_axis(state)
    costs = expected_cost(across.grid(91), state.separation, state.prevalence, state.cost_ratio)
    layers: list[Layer] = [
        Line(across.grid(91), costs, role=Role.ESTIMATE),
        Marks(state.threshold, numbers["expected_cost"], role=Role.FOCUS),
    ]
    if numbers["best_threshold"] is not None:
        layers.append(Rule(x=numbers["best_threshold"], role=Role.TRUTH, label=say("cheapest"), name="cheapest"))
    upward = Axis(0, 1, say("cost")).holding([numbers["expected_cost"]])
    about = say("about_cost", **numbers)
    return Plot(replace(across, label="t"), upward, layers, about=about, name="costs", edits=("threshold",))


def advice(state: Settings, numbers: Values) -> Phrase:
    if numbers["best_threshold"] is not None:
        return say("best", **numbers)
    of_misses, of_alarms = state.cost_ratio * state.prevalence, 1 - state.prevalence
    if math.isclose(of_misses, of_alarms):
        return say("best_tied")
    return say("best_all" if of_misses > of_alarms else "best_none")


SECOND_PANELS = {"roc": roc_plot, "table": table_grid, "precision": precision_plot, "cost": cost_plot}


def scene(state: Settings) -> Scene:
    numbers = numbers_of(state)
    readouts = [say(key, **numbers) for key in ("recall_now", "precision_now", "auc_now", "cost_now")]
    picture = Panels([scores_plot(state, numbers), SECOND_PANELS[state.view](state, numbers)], weights=(4, 3))
    return Scene(picture, results(state), [*readouts, advice(state, numbers)])


LESSON = Lesson(
    "decisions",
    Settings,
    scene,
    challenges=(
        Challenge(
            "both",
            lambda state, values: (
                state.prevalence == 0.1
                and state.separation <= 3.6
                and min(values["recall"], values["precision"]) >= 0.9
            ),
            {"separation": "3.6", "threshold": "2.3"},
        ),
        Challenge(
            "fine_but_false",
            lambda _, values: values["auc"] >= 0.98 and 0.45 <= values["recall"] <= 0.55 and values["precision"] < 0.5,
            {"separation": "3", "threshold": "3", "prevalence": "0.002"},
        ),
        Challenge(
            "midway",
            lambda state, values: state.prevalence == 0.05 and state.separation == 2 and values["best_threshold"] == 1,
            {"prevalence": "0.05", "cost_ratio": "19"},
        ),
    ),
    source=(confusion, precision, auc, sample_auc, expected_cost, break_even, best_threshold),
    playback=sweep(vars(Settings)["threshold"]),
)
