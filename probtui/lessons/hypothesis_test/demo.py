"""Hypothesis tests: shuffling the scores between the groups shows what chance alone does to a statistic."""

import math
from functools import lru_cache
from string import ascii_uppercase

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.sampling.histograms import centres
from probtui.math.sampling.seeds import generator
from probtui.math.uncertainty.permutation_test import (
    as_extreme,
    draw_groups,
    f_statistic,
    mean_difference,
    mean_squares,
    null_distribution,
    p_value,
    shuffled_orders,
)
from probtui.model.axis import Axis, round_up
from probtui.model.controls import Number, Seed, Whole
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Bars, Cloud, Layer, Marks, Note, Role, Rule, Segments, Shape
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

SHUFFLES = 999
ALPHA = 0.05
MOST_POINTS = 20_000  # Every shuffle moves all of them
BINS = {2: 20, 3: 16, 4: 12}  # By groups, so that each bar gets two columns of the smallest screen

N = Whole(10, 2, 50, symbol="n", limits=(2, 10_000))
SHUFFLED = Whole(SHUFFLES, 1, SHUFFLES, (*range(1, 10), 19, 29, 49, 99, 199, 299, 499))


class Settings(State):
    effect = Number(1, 0, 3, 0.1, limits=(-1000, 1000))
    n = N
    groups = Whole(2, 2, 5, 1, limits=(2, 10), bounds=lambda state: (2, MOST_POINTS // state.n))
    shuffles = SHUFFLED
    seed = Seed(default=62)


@lru_cache(maxsize=2)
def orders(size: int, seed: int) -> Array:
    return shuffled_orders(size, SHUFFLES, generator(seed))


def null_axis(state: Settings, null: Array) -> Axis:
    if state.groups > 2:
        return Axis(0, 8, "F").holding(np.quantile(null, 0.95))
    reach = 2 if state.n <= N.high else round_up(5 / math.sqrt(state.n))
    return Axis(-reach, reach, "B − A").holding(np.quantile(null, [0.01, 0.99]))


def null_plot(state: Settings, all_null: Array, observed: float, about: Phrase) -> Plot:
    """The axes come from all the shuffles, so they hold still however many are shown."""
    across, null = null_axis(state, all_null), all_null[: state.shuffles]
    edges = across.grid(BINS.get(state.groups, 10) + 1)
    everything, tails = (np.histogram(part, edges)[0] for part in (null, null[as_extreme(null, observed)]))
    usual_peak = np.histogram(all_null, edges)[0].max() * max(state.shuffles, 40) / SHUFFLES
    upward = Axis(0, 1.15 * max(usual_peak, everything.max()), say("null", shuffles=state.shuffles), ticks={})
    layers: list[Layer] = [
        Bars(centres(edges), everything, float(edges[1] - edges[0]), role=Role.PRIOR),
        Bars(centres(edges), tails, float(edges[1] - edges[0]), role=Role.CONTRAST, label=say("extreme"), name="tails"),
    ]
    if across.low <= observed <= across.high:
        layers.append(Rule(x=observed, role=Role.ESTIMATE, label=say("observed")))
    else:
        arrow: Shape = "right" if observed > 0 else "left"
        end = across.high if observed > 0 else across.low
        layers.append(Marks(end, upward.high / 2, arrow, role=Role.ESTIMATE, label=say("observed")))
    return Plot(across, upward, layers, about=about, name="null")


def groups_plot(data: Array, order: Array) -> Plot:
    """The groups as they were observed, beside the same values after a shuffle."""
    groups, n = data.shape
    both = np.concatenate([data, data.ravel()[order].reshape(groups, n)])
    treated = np.concatenate([np.arange(data.size), order]).reshape(both.shape) >= data.size - n
    places = np.concatenate([np.arange(groups), groups + 0.5 + np.arange(groups)])
    ranks = both.argsort(axis=1).argsort(axis=1)  # Close scores go to different columns, so that few hide each other
    x, means = places[:, None] + 0.6 * (ranks * 0.618 % 1 - 0.5), both.mean(axis=1)
    names = ascii_uppercase[:groups]
    across = Axis(-0.7, 2 * groups + 0.2, ticks=dict(zip(places.tolist(), 2 * names, strict=True)))
    upward = Axis(-3, 5).holding(means - 1, means + 1)
    points = Marks if data.size <= 30 else Cloud
    layers = [
        Rule(x=groups - 0.25, role=Role.PRIOR),
        points(x[~treated], both[~treated]),
        points(x[treated], both[treated], role=Role.FOCUS, label=say("treated", name=names[-1])),
        Segments(places - 0.45, means, places + 0.45, means, role=Role.ESTIMATE, label=say("mean")),
        Note(places[:groups].mean(), upward.high, say("real"), role=Role.PRIOR),
        Note(places[groups:].mean(), upward.high, say("shuffled"), role=Role.PRIOR),
    ]
    about = say("about_groups", groups=groups, n=n, real=means[:groups], shuffled=means[groups:])
    return Plot(across, upward, layers, title=say("data"), about=about, name="groups")


def scene(state: Settings) -> Scene:
    data = draw_groups(state.groups, state.n, state.effect, state.seed)
    order = orders(data.size, state.seed)
    kind, statistic = ("difference", mean_difference) if state.groups == 2 else ("f", f_statistic)
    observed, null = float(statistic(data)), null_distribution(statistic, data, order)
    count, means = int(as_extreme(null[: state.shuffles], observed).sum()), data.mean(axis=1)
    p = p_value(count, state.shuffles)
    values = {
        "p_value": p,
        "statistic": observed,
        "as_extreme": count,
        "shuffles": state.shuffles,
        "significant": p <= ALPHA,
        "group_means": means,
        "data": data,
    }
    between, within = mean_squares(data)
    numbers = {**values, "a": means[0], "b": means[1], "between": between, "within": within, "alpha": ALPHA}
    readouts = [say(key, **numbers) for key in (kind, f"count_{kind}", "p", "reject" if p <= ALPHA else "keep")]
    histogram = null_plot(state, null, observed, say(f"about_{kind}", **numbers))
    picture = Panels([groups_plot(data, order[state.shuffles - 1]), histogram], "across", (min(state.groups, 5), 3))
    return Scene(picture, values, readouts)


def facts() -> Values:
    return {"shuffles": SHUFFLES, "alpha": ALPHA, "least": p_value(0, SHUFFLES), "any_of_20": 1 - (1 - ALPHA) ** 20}


LESSON = Lesson(
    "hypothesis-test",
    Settings,
    scene,
    challenges=(
        Challenge(
            "floor",
            lambda state, values: 0 < state.effect < 1 and values["p_value"] == p_value(0, SHUFFLES),
            {"effect": "0.9", "n": "50"},
        ),
        Challenge(
            "missed",
            lambda state, values: state.effect == 2 and state.shuffles == SHUFFLES and not values["significant"],
            {"n": "2", "effect": "2"},
        ),
        Challenge(
            "false_alarm",
            lambda state, values: state.effect == 0 and values["significant"],
            {"effect": "0", "seed": "80"},
        ),
    ),
    source=(shuffled_orders, mean_difference, mean_squares, f_statistic, as_extreme, p_value),
    facts=facts,
    playback=sweep(SHUFFLED, 0.4),
)
