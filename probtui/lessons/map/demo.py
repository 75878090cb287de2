"""MAP estimation: the negative log of a prior is a penalty, and its shape decides how the estimate shrinks."""

import numpy as np

from probtui.math.estimation.shrinkage import data_term, l1_penalty, l2_penalty, lasso, ridge
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Number
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Layer, Line, Marks, Role
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import say
from probtui.model.state import State

PRIORS = {"gaussian": (l2_penalty, ridge), "laplace": (l1_penalty, lasso)}
ROLES = {"gaussian": Role.ESTIMATE, "laplace": Role.CONTRAST}  # Whichever is chosen
STRENGTH = Number(1, 0, 4, 0.1, symbol="λ", limits=(0, 1e12))


class Settings(State):
    strength = STRENGTH
    prior = Choice("gaussian", tuple(PRIORS))
    mle = Number(1.6, -2, 2, 0.1, limits=(-1e12, 1e12))


def path_plot(state: Settings, estimate: float) -> Plot:
    """The estimate against λ under the chosen prior, and under the other for comparison."""
    mle, along = state.mle, Axis(0, STRENGTH.high, "λ").holding(state.strength)
    strengths = np.union1d(along.grid(), [min(abs(mle), along.high)])
    paths: list[Layer] = [
        Line(
            strengths,
            solve(mle, strengths),
            dashed=prior != state.prior,
            role=ROLES[prior],
            label=say(f"{prior}_path"),
        )
        for prior, (_, solve) in sorted(PRIORS.items(), key=lambda item: item[0] == state.prior)
    ]
    layers = [*paths, Marks(state.strength, estimate, "diamond", role=ROLES[state.prior])]
    upward = (Axis(0, 2, say("estimate")) if mle >= 0 else Axis(-2, 0, say("estimate"))).holding(mle)
    about = say("about_paths", mle=mle, size=abs(mle))
    return Plot(along, upward, layers, about=about, edits=("strength",), name="paths")


def scene(state: Settings) -> Scene:
    strength, mle, prior = state.strength, state.mle, state.prior
    penalty, solve = PRIORS[prior]
    estimate = float(solve(mle, strength))
    misfit, cost = float(data_term(estimate, mle)), float(penalty(estimate, strength))
    values = {"estimate": estimate, "data_term": misfit, "penalty": cost, "objective": misfit + cost}
    numbers = {**values, "strength": strength, "mle": mle, "size": abs(mle), "sign": "−" * (mle < 0)}

    across = Axis(-2.5, 2.5, "θ").holding(1.25 * mle)
    theta = np.union1d(across.grid(), [0, estimate])
    layers = [
        Line(theta, data_term(theta, mle), label="NLL"),
        Line(theta, penalty(theta, strength), role=Role.PRIOR, label=say("penalty")),
        Line(
            theta, data_term(theta, mle) + penalty(theta, strength), role=Role.POSTERIOR, label=say("sum"), name="sum"
        ),
        Marks(mle, 0, "ring", label="MLE"),
        Marks(estimate, misfit + cost, "diamond", role=ROLES[prior], label="MAP", name="sum"),
    ]
    upward = Axis(0, 3, say("loss")).holding(0.75 * mle**2)
    losses = Plot(across, upward, layers, about=say("about_losses", **numbers), edits=("mle",))
    belief = say(f"{prior}_prior", spread=1 / strength) if strength else say("flat_prior")
    readouts = [belief, say(f"{prior}_objective", **numbers), say(f"{prior}_estimate", **numbers)]
    return Scene(Panels([losses, path_plot(state, estimate)], weights=(4, 3)), values, readouts)


def is_quartered(state: Settings, values: Values) -> bool:
    return bool(state.prior == "gaussian" and state.mle != 0 and state.strength == 3)


def is_nearly_flat(state: Settings, values: Values) -> bool:
    return bool(state.strength > 0 and abs(values["estimate"]) > 0.9 * abs(state.mle) + 1e-9)


def is_just_zero(state: Settings, values: Values) -> bool:
    return bool(values["estimate"] == 0 and state.strength == abs(state.mle) >= 1.5)


LESSON = Lesson(
    "map",
    Settings,
    scene,
    challenges=(
        Challenge("no_prior", is_nearly_flat, {"strength": "0.1"}),
        Challenge("exactly_zero", is_just_zero, {"prior": "laplace", "strength": "1.6"}),
        Challenge("quarter", is_quartered, {"strength": "3"}),
    ),
    source=(data_term, l2_penalty, ridge, l1_penalty, lasso),
    playback=sweep(STRENGTH),
)
