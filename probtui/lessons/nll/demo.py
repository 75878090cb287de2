"""Negative log-likelihood: each example pays −log p, and the sum survives where the product underflows."""

import math

import numpy as np

from probtui.lessons.points_axis import axis_for
from probtui.math.distributions.real_line import Laplace, Normal
from probtui.math.estimation.example_losses import Noise, best_prediction, example_losses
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
from probtui.math.numerics.arrays import floats
from probtui.model.axis import Axis
from probtui.model.cell_controls import Points
from probtui.model.controls import Choice, Number, Whole
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Layer, Line, Marks, Note, Role, Rule, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

N = Whole(600, 0, 2000, 10, symbol="n", limits=(0, 1_000_000))
POINTS = Points((3.0, 4.0, 5.0, 7.0, 11.0), 0, 12, 0.5, limits=(-1e6, 1e6), sizes=(1, 200))
SCALE = 2
NOISES: dict[str, Noise] = {"gaussian": Normal(0, SCALE), "laplace": Laplace(0, SCALE)}


class Settings(State):
    prediction = Number(4, 0, 12, 0.25, symbol="ŷ", limits=POINTS.limits)
    points = POINTS
    model = Choice("gaussian", tuple(NOISES))
    n = N
    p = Number(0.2, 0.05, 0.95, 0.05, symbol="p", limits=(0, 1))
    precision = Choice("float64", ("float64", "float32"))


def loss_values(state: Settings) -> Values:
    noise = NOISES[state.model]
    losses, best = example_losses(state.points, state.prediction, noise), best_prediction(state.points, noise)
    least = float(example_losses(state.points, best, noise).sum())
    return {"losses": losses, "total_loss": float(losses.sum()), "best_prediction": best, "least_loss": least}


def losses_plot(state: Settings) -> Plot:
    points, noise, values = floats(state.points), NOISES[state.model], loss_values(state)
    across, losses = axis_for(POINTS, [*state.points, state.prediction], "y"), values["losses"]
    y = np.union1d(across.grid(), state.prediction)
    layers = [
        Line(y, example_losses(y, state.prediction, noise), role=Role.CONTRAST),
        Rule(x=state.prediction, role=Role.FOCUS, label="ŷ"),
        Segments(points, 0, points, losses),
        Marks(points, losses, label=say("examples")),
    ]
    about = say("about_each", prediction=state.prediction, **values)
    return Plot(across, Axis(0, 10, say("loss_axis")).holding(losses), layers, about=about, edits=("points",))


def exact_product(total: float) -> Phrase:
    if total > -LARGEST_LOG or total == -math.inf:
        return say("number", value=math.exp(total))
    mantissa, exponent = scientific(total)
    return say("scientific", mantissa=mantissa, exponent=exponent)


def race(state: Settings) -> Scene:
    """The stored product against the sum of logs."""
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
        Line([0, n], [0, total], role=Role.ESTIMATE, label=say("log_sum"), name="log_sum"),
        Marks(n, total, role=Role.FOCUS, name="log_sum"),
        Rule(y=math.log(smallest), role=Role.PRIOR),
        Note(across.high, math.log(smallest), say("floor", **numbers), "right", rows_up=1, role=Role.PRIOR),
    ]
    if death:
        layers.append(Rule(x=death, role=Role.CONTRAST, label=say("underflow")))
    verdict = say(f"conditions.{fate}", **numbers)
    plot = Plot(across, upward, layers, about=say("about_race", verdict=verdict, **numbers), edits=("n",))
    return Scene(plot, values, [say("sums", **numbers), verdict])


def scene(state: Settings) -> Scene:
    values, underflow = loss_values(state), race(state)
    constant = float(example_losses(0, 0, NOISES[state.model]))
    readouts = [say(f"{state.model}_loss", scale=SCALE, constant=constant), say("total", **values), *underflow.readouts]
    return Scene(Panels([losses_plot(state), underflow.picture]), {**values, **underflow.values}, readouts)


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
        Challenge(
            "stuck", lambda state, values: values["condition"] == "stuck" and state.n <= 1500, {"p": "0.6", "n": "1500"}
        ),
    ),
    source=(example_losses, running_product, log_sum, negative_log_likelihood),
    facts=facts,
    playback=sweep(N, 0.05),
)
