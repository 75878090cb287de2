"""Gradient estimators: two ways to the same slope, one far noisier than the other."""

from functools import lru_cache

import numpy as np

from probtui.math.numerics.arrays import Array
from probtui.math.sampling.gradient_estimates import (
    best_baseline,
    descend,
    expected_loss,
    reparameterised,
    score_function,
    true_gradient,
    variance_reparameterised,
    variance_score,
)
from probtui.math.sampling.seeds import generator
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Number, Seed, Whole
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Cloud, Line, Marks, Role, Rule
from probtui.model.lesson import Challenge, Lesson, Playback, Scene, Values
from probtui.model.phrase import say
from probtui.model.state import State

STEPS, RUNS, RATE = 60, 5, 0.05
REPEATS = STEPS * RUNS
DRAWS_SHOWN = 12
ROLES = {"reparameterised": Role.ESTIMATE, "score": Role.CONTRAST}


def descending(state: "Settings") -> bool:
    return state.view == "descent"


class Settings(State):
    mu = Number(1, -3, 3, 0.1, symbol="μ", limits=(-1000, 1000))
    sigma = Number(1, 0.1, 2, 0.1, symbol="σ", limits=(0.001, 1000))
    n = Whole(1, 1, 50, 1, symbol="n", limits=(1, 5000))
    baseline = Number(0, -2, 12, 0.5, symbol="b", limits=(-1e7, 1e7))
    view = Choice("estimates", ("estimates", "descent"))
    step = Whole(STEPS, 0, STEPS, 1, when=descending)
    seed = Seed()


@lru_cache(maxsize=2)
def noise_of(n: int, seed: int) -> Array:
    return generator(seed).standard_normal((n, REPEATS))


@lru_cache(maxsize=4)
def descents(mu: float, sigma: float, baseline: float, n: int, seed: int) -> dict[str, Array]:
    """Both estimators meet the same noise."""
    noise = noise_of(n, seed).reshape(n, STEPS, RUNS)
    return {
        "reparameterised": descend(mu, lambda at, draws: reparameterised(at, sigma, draws), noise, RATE),
        "score": descend(mu, lambda at, draws: score_function(at, sigma, draws, baseline), noise, RATE),
    }


def loss_plot(state: Settings) -> Plot:
    z = state.mu + state.sigma * noise_of(state.n, state.seed)[0, :DRAWS_SHOWN]
    across = Axis(-4, 4, "z").holding(state.mu + 2 * state.sigma * np.array([-1, 1]), z)
    grid = across.grid(81)
    layers = [
        Line(grid, grid**2, role=Role.PRIOR, label=say("loss")),
        Rule(x=state.mu, role=Role.FOCUS, label="μ"),
        Marks(z, z**2, label=say("draws")),
    ]
    upward = Axis(0, float(grid.max(initial=-across.low)) ** 2)
    return Plot(across, upward, layers, about=say("about_loss", **vars(state)), name="loss")


def estimates_plot(estimates: dict[str, Array], numbers: Values) -> Plot:
    """A band of dots for each estimator. The axis follows the SD, since a few wild estimates would squash the rest."""
    truth, reach = numbers["true_gradient"], 2 * max(numbers["error_score"], numbers["error_reparameterised"])
    across = Axis(-20, 25).holding([truth - reach, truth + reach])
    height = np.linspace(0.25, 0.85, REPEATS)
    bands = [
        Cloud(estimates[name], level + height, role=ROLES[name], label=say(name), name=name)
        for name, level in (("reparameterised", 1), ("score", 0))
    ]
    beyond = int(np.sum((estimates["score"] < across.low) | (estimates["score"] > across.high)))
    return Plot(
        across,
        Axis(0, 2, ticks={}),
        [*bands, Rule(x=truth, role=Role.TRUTH, label=say("truth")), Marks(truth, 0, "up", role=Role.TRUTH)],
        title=say("estimates_beyond" if beyond else "estimates", repeats=REPEATS, beyond=beyond),
        about=say("about_estimates", **numbers),
        name="estimates",
    )


def descent_plots(state: Settings) -> Panels:
    upward, plots = Axis(-3, 3).holding(state.mu), []
    for name, runs in descents(state.mu, state.sigma, state.baseline, state.n, state.seed).items():
        so_far = runs[:, : state.step + 1]
        ends = so_far[np.isfinite(so_far[:, -1]), -1]
        lost = RUNS - ends.size
        layers = [Rule(y=0, role=Role.TRUTH), Line(np.arange(state.step + 1), so_far, role=ROLES[name])]
        title = say("diverged" if lost else "runs", name=say(name), lost=lost)
        about = say("about_descent", name=say(name), step=state.step, lost=lost, near=int(np.sum(abs(ends) < 0.5)))
        plots.append(Plot(Axis(0, STEPS, say("step")), upward, layers, title=title, about=about))
    return Panels(plots)


def scene(state: Settings) -> Scene:
    mu, sigma, noise = state.mu, state.sigma, noise_of(state.n, state.seed)
    estimates = {
        "reparameterised": reparameterised(mu, sigma, noise).mean(axis=0),
        "score": score_function(mu, sigma, noise, state.baseline).mean(axis=0),
    }
    variances = {"reparameterised": variance_reparameterised(sigma), "score": variance_score(mu, sigma, state.baseline)}
    values = {
        "true_gradient": true_gradient(mu),
        "expected_loss": expected_loss(mu, sigma),
        "best_baseline": best_baseline(mu, sigma),
        **{f"variance_{name}": variance for name, variance in variances.items()},
        **{f"error_{name}": (variance / state.n) ** 0.5 for name, variance in variances.items()},
        **{f"estimate_{name}": float(each[0]) for name, each in estimates.items()},
    }
    numbers = {**values, **vars(state)}
    readouts = [say(key, **numbers) for key in ("gradient", "one_draw", "steady", "noisy", "errors")]
    if descending(state):
        return Scene(descent_plots(state), values, readouts)
    return Scene(Panels([loss_plot(state), estimates_plot(estimates, numbers)], weights=(2, 3)), values, readouts)


def advance(state: Settings) -> Settings | None:
    return state.replace(step=state.step + 1) if descending(state) and state.step < STEPS else None


LESSON = Lesson(
    "gradient-estimators",
    Settings,
    scene,
    challenges=(
        Challenge(
            "catch_up",
            lambda state, values: (state.mu, state.sigma, state.baseline, state.n) == (2, 1, 0, 22),
            {"mu": "2", "n": "22"},
        ),
        Challenge(
            "best_baseline",
            lambda state, values: (state.mu, state.sigma) == (2, 1) and values["variance_score"] < 38.1,
            {"mu": "2", "baseline": "7"},
        ),
        Challenge(
            "best_width",
            lambda state, values: (state.mu, state.baseline) == (1, 0) and values["variance_score"] < 21.9,
            {"baseline": "0", "mu": "1", "sigma": "0.5"},
        ),
    ),
    source=(reparameterised, score_function, variance_reparameterised, variance_score),
    playback=Playback(advance, lambda state: state.replace(view="descent", step=0)),
)
