"""Negative log-likelihood: a product of probabilities dies in floating point, and the sum of their logs does not."""

import math

import numpy as np

from probtui.math.information.underflow import (
    LARGEST_LOG,
    condition_of,
    digits_left,
    first_underflow,
    log_sum,
    logs,
    negative_log_likelihood,
    running_product,
    scientific,
)
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Number, Whole
from probtui.model.figures import Panels, Plot, Sheet
from probtui.model.layers import Area, Layer, Line, Marks, Note, Role, Rule
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

N = Whole(600, 0, 2000, 10, symbol="n", limits=(0, 1_000_000))


class Settings(State):
    n = N
    p = Number(0.2, 0.05, 0.95, 0.05, symbol="p", limits=(0, 1))
    precision = Choice("float64", ("float64", "float32"))


LOSSES = Sheet(
    (say("model"), say("its_nll"), say("its_name")),
    (
        (say("categorical"), "−log p(y)", say("cross_entropy")),
        (say("gaussian"), say("plus_constant", loss="(y − ŷ)² / 2σ²"), say("mse")),
        (say("laplace"), say("plus_constant", loss="|y − ŷ| / b"), say("mae")),
    ),
    about=say("about_losses"),
)


def exact_product(total: float) -> Phrase:
    if total > -LARGEST_LOG or total == -math.inf:
        return say("number", value=math.exp(total))
    mantissa, exponent = scientific(total)
    return say("scientific", mantissa=mantissa, exponent=exponent)


def scene(state: Settings) -> Scene:
    n, p, precision = state.n, state.p, state.precision
    products, total, death = running_product(p, n, precision), log_sum(p, n), first_underflow(p, precision)
    product, smallest = float(products[-1]), float(np.finfo(precision).smallest_subnormal)
    fate = condition_of(product, p, precision)
    values = {"product": product, "log_sum": total, "nll": 0.0 - total, "underflow_at": death, "condition": fate}
    numbers = {**values, "n": n, "p": p, "precision": precision, "exact": exact_product(total), "smallest": smallest}
    numbers["digits"] = digits_left(product, precision)

    across, upward = Axis(0, 1000, "n", whole=True).holding(n), Axis(-1700, 0, "log L").holding(total)
    alive = np.unique(np.linspace(0, np.count_nonzero(products) - 1, 241).round().astype(int))
    layers: list[Layer] = [
        Area(alive, logs(products[alive]), base=upward.low, label=say("stored")),
        Line([0, n], [0, total], role=Role.ESTIMATE, label=say("log_sum")),
        Marks(n, total, role=Role.FOCUS),
        Rule(y=math.log(smallest), role=Role.PRIOR),
        Note(across.high, math.log(smallest), say("floor", **numbers), "right", rows_up=1, role=Role.PRIOR),
    ]
    if death:
        layers.append(Rule(x=death, role=Role.CONTRAST, label=say("underflow")))
    verdict = say(f"conditions.{fate}", **numbers)
    plot = Plot(across, upward, layers, about=say("about_race", verdict=verdict, **numbers), edits=("n",))
    return Scene(Panels([plot, LOSSES], "down", weights=(3, 1)), values, [say("sums", **numbers), verdict])


def facts() -> Values:
    return {
        "after_100": float(running_product(0.2, 100, "float64")[-1]),
        "normal": float(np.finfo("float64").smallest_normal),
        "smallest": float(np.finfo("float64").smallest_subnormal),
        "death_64": first_underflow(0.2, "float64"),
        "death_32": first_underflow(0.2, "float32"),
    }


LESSON = Lesson(
    "nll",
    Settings,
    scene,
    challenges=(
        Challenge("last_digits", lambda state, values: values["condition"] == "fading", {"n": "460"}),
        Challenge(
            "early_death",
            lambda state, values: values["condition"] == "dead" and state.n <= 100,
            {"precision": "float32", "n": "100"},
        ),
        Challenge("stuck", lambda state, values: values["condition"] == "stuck", {"p": "0.6", "n": "1500"}),
    ),
    source=(running_product, log_sum, negative_log_likelihood),
    facts=facts,
    playback=sweep(N, 0.05),
)
