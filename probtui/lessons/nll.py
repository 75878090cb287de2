"""Negative log-likelihood: a product of probabilities dies in floating point, and the sum of their logs does not."""

import math
from random import Random

import numpy as np

from probtui.math.underflow import (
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
from probtui.model.controls import Choice, Number
from probtui.model.figures import Panels, Plot, Sheet
from probtui.model.layers import Area, Layer, Line, Marks, Note, Role, Rule
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Phrase, say
from probtui.model.problem import Numeric, Pick, spot_the_false_claim
from probtui.model.state import State

N = Number("n", 600, 0, 2000, 10, symbol="n", whole=True, limits=(0, 1_000_000))
CONTROLS = (
    N,
    Number("p", 0.2, 0.05, 0.95, 0.05, symbol="p", limits=(0, 1)),
    Choice("precision", "float64", ("float64", "float32")),
)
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


def scene(state: State) -> Scene:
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


def total_loss(rng: Random) -> Numeric:
    probabilities = rng.sample([0.1, 0.2, 0.25, 0.4, 0.5, 0.8, 0.9], 3)
    loss = negative_log_likelihood(probabilities)
    return Numeric(
        {"probabilities": probabilities, "product": math.prod(probabilities)},
        loss,
        mistakes={
            "sign": -loss,
            "mean": loss / 3,
            "base_10": loss / math.log(10),
            "log_of_sum": -math.log(sum(probabilities)),
        },
    )


def first_zero(rng: Random) -> Numeric:
    precision, last_power = rng.choice([("float32", 45), ("float64", 323)])
    power = rng.randint(2, 6)
    p = float(f"1e-{power}")
    death = first_underflow(p, precision) or 0
    numbers = {"precision": precision, "p": p, "power": power, "last_power": last_power, "lost_power": last_power + 1}
    return Numeric(
        numbers,
        death,
        mistakes={"last_alive": death - 1, "one_digit": last_power + 1},
        exact=True,
        demo={"n": death, "p": p, "precision": precision},
    )


def which_loss(rng: Random) -> Pick:
    pairs = {"categorical": "cross_entropy", "gaussian": "squared", "laplace": "absolute"}
    model = rng.choice(list(pairs))
    return Pick({"model": say(model)}, pairs[model], [*pairs.values(), "zero_one"])


LESSON = Lesson(
    "nll",
    CONTROLS,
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
    problems={
        "total_loss": total_loss,
        "first_zero": first_zero,
        "which_loss": which_loss,
        "false_claim": spot_the_false_claim(
            true=["same_best", "gradient_sum", "negative", "zero_ties"], false=["every_loss", "log_afterwards"]
        ),
    },
    source=(running_product, log_sum, negative_log_likelihood),
    facts=facts,
    playback=sweep(N, 0.05),
)
