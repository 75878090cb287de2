"""The ELBO: a bound that rises to the log evidence as q closes in on the posterior."""

import math
from functools import lru_cache

import numpy as np

from probtui.math.distributions.real_line import Normal
from probtui.math.estimation.variational import (
    Humps,
    best_forward,
    best_reverse,
    elbo,
    forward_kl,
    gaussian_kl,
    jensen_sides,
    log_evidence,
    posterior,
    reconstruction,
    reverse_kl,
    uphill,
)
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Number
from probtui.model.figures import BarList, BarSeries, Panels, Plot
from probtui.model.layers import Area, Layer, Line, Marks, Role, Rule, Segments
from probtui.model.lesson import Challenge, Lesson, Playback, Scene, Values
from probtui.model.phrase import Words, say
from probtui.model.state import State

PRIORS = {"gaussian": Humps((0,), 1, (0,)), "two-humped": Humps((-2, 2), 0.5, (-math.log(2),) * 2)}
WIDTHS = (0.01, 100)


def on_chord(state: "Settings") -> bool:
    return state.view == "jensen"


def on_model(state: "Settings") -> bool:
    return not on_chord(state)


class Settings(State):
    mu = Number(-1, -3, 3, 0.1, symbol="μ", limits=(-100, 100), when=on_model)
    sigma = Number(1, 0.2, 2.5, 0.05, symbol="σ", limits=WIDTHS, when=on_model)
    x = Number(2, -4, 4, 0.1, symbol="x", limits=(-100, 100), when=on_model)
    # A reading midway keeps both humps in the posterior
    target = Choice("gaussian", tuple(PRIORS), sets={"two-humped": {"x": 0.0}}, when=on_model)
    w1 = Number(0.04, 0.02, 0.4, 0.02, symbol="w₁", limits=(1e-6, 1e6), when=on_chord)
    w2 = Number(0.36, 0.02, 0.4, 0.02, symbol="w₂", limits=(1e-6, 1e6), when=on_chord)
    view = Choice("bound", ("bound", "directions", "vae", "jensen"))


@lru_cache(maxsize=128)
def best_fits(target: str, x: float) -> tuple[Normal, Normal]:
    exact = posterior(PRIORS[target], x)
    return best_reverse(exact), best_forward(exact)


def curves_plot(state: Settings, shown: str, best: Normal | None = None, title: Words = "") -> Plot:
    prior, q = PRIORS[state.target], Normal(state.mu, state.sigma)
    exact = posterior(prior, state.x)
    across = Axis(-4, 4, "z").holding(exact.means, q.mu, state.x)
    near = np.linspace(-4, 4, 33)
    z = np.unique([*across.grid(97), *(q.mu + q.sigma * near), *np.add.outer(exact.means, exact.sigma * near).flat])
    heights = np.exp(exact.log_density(z))
    layers: list[Layer] = [
        Area(z, heights, faint=True, role=Role.POSTERIOR, label=say("posterior"), name="posterior"),
        Line(z, heights, role=Role.POSTERIOR, name="posterior"),
        Line(z, np.exp(prior.log_density(z)), dashed=True, role=Role.PRIOR, label=say("prior"), name="prior"),
        Line(z, q.density(z), role=Role.FOCUS, label="q", name="q"),
        Marks(state.x, 0, "up", label="x", name="reading"),
    ]
    layers = [layer for layer in layers if layer.name in shown.split()]
    about = say("about_curves", **vars(state), peaks=exact.means, weights=exact.weights)
    if best:
        layers.append(Line(z, best.density(z), role=Role.ESTIMATE, label=say("best")))
        about = say("about_best", mu=round(best.mu, 2), sigma=best.sigma, peaks=exact.means)
    upward = Axis(0, 1 if len(prior.means) > 1 else 0.7).up_to(heights, q.density(q.mu))
    return Plot(across, upward, layers, title=title, about=about, name="curves")


def bar_plot(values: Values) -> Plot:
    """The values are negative, so the bar stands on the floor of the plot and only its top and its seam matter."""
    bound, ceiling = values["elbo"], values["log_evidence"]
    upward = Axis(-8, 0, say("nats")).holding(bound - 0.5)
    layers = [
        Area([0.2, 0.8], bound, upward.low, role=Role.ESTIMATE, label="ELBO"),
        Area([0.2, 0.8], ceiling, bound, faint=True, role=Role.CONTRAST, label="KL", name="gap"),
        Rule(y=ceiling, role=Role.TRUTH, label="log p(x)", name="ceiling"),
    ]
    return Plot(Axis(0, 1, ticks={}), upward, layers, about=say("about_bar", **values), name="bar")


def chord_plot(state: Settings, values: Values) -> Plot:
    w = np.array([state.w1, state.w2])
    across, upward = Axis(0, 0.42, "w").holding(w), Axis(-4, -0.5, "log w").holding(np.log(w))
    grid = np.geomspace(math.exp(upward.low), across.high, 121)
    layers = [
        Line(grid, np.log(grid), role=Role.PRIOR),
        Segments(w[0], np.log(w[0]), w[1], np.log(w[1]), role=Role.ESTIMATE, name="chord"),
        Marks(w, np.log(w), label=say("two_values")),
        Marks(w.mean(), values["log_of_mean"], "diamond", role=Role.TRUTH, label="log E[w]"),
        Marks(w.mean(), values["mean_of_logs"], "ring", role=Role.ESTIMATE, label="E[log w]", name="chord"),
    ]
    return Plot(across, upward, layers, about=say("about_chord", **values, **vars(state)), name="jensen")


def terms_list(values: Values) -> BarList:
    terms = [values["reconstruction"], 0 - values["kl_to_prior"], values["elbo"]]
    names: list[Words] = [say("reconstruction"), say("penalty"), "ELBO"]
    return BarList(names, [BarSeries(say("nats"), terms, Role.ESTIMATE)], about=say("about_terms", **values))


def scene(state: Settings) -> Scene:
    prior, q = PRIORS[state.target], Normal(state.mu, state.sigma)
    exact = posterior(prior, state.x)
    mean_of_logs, log_of_mean = jensen_sides([state.w1, state.w2])
    values = {
        "elbo": elbo(q, prior, state.x),
        "kl": reverse_kl(q, exact),
        "log_evidence": log_evidence(prior, state.x),
        "forward_kl": forward_kl(exact, q),
        "reconstruction": reconstruction(q, state.x),
        "kl_to_prior": reverse_kl(q, prior),
        "mean_of_logs": mean_of_logs,
        "log_of_mean": log_of_mean,
    }
    picture: Plot | Panels
    if state.view == "jensen":
        picture, keys = chord_plot(state, values), "inequality mean_of_logs log_of_mean"
    elif state.view == "directions":
        fits = zip(best_fits(state.target, state.x), ("least_reverse", "least_forward"), strict=True)
        picture = Panels([curves_plot(state, "posterior q", best, say(title)) for best, title in fits])
        keys = "gap forward bound"
    elif state.view == "vae":
        picture = Panels([curves_plot(state, "prior q reading"), terms_list(values)], weights_down=(3, 1))
        keys = "split fit cost bound"
    else:
        picture = Panels([curves_plot(state, "posterior q reading"), bar_plot(values)], "across", (3, 2))
        keys = "identity bound gap evidence"
    return Scene(picture, values, [say(key, **values) for key in keys.split()])


def advance(state: Settings) -> Settings | None:
    if on_chord(state):
        return None
    q = uphill(Normal(state.mu, state.sigma), posterior(PRIORS[state.target], state.x))
    mu, sigma = round(q.mu, 3) + 0.0, round(min(max(q.sigma, WIDTHS[0]), WIDTHS[1]), 3)
    return None if (mu, sigma) == (state.mu, state.sigma) else state.replace(mu=mu, sigma=sigma)


def is_midway(state: Settings) -> bool:
    return state.target == "two-humped" and state.x == 0


LESSON = Lesson(
    "elbo",
    Settings,
    scene,
    challenges=(
        Challenge(
            "tight",
            lambda state, values: state.target == "gaussian" and state.x == -3 and values["kl"] < 0.005,
            {"x": "-3", "mu": "-1.5", "sigma": "0.7"},
        ),
        Challenge(
            "one_hump",
            lambda state, values: is_midway(state) and values["kl"] < 0.72,
            {"target": "two-humped", "mu": "-1.6", "sigma": "0.45"},
        ),
        Challenge(
            "both_humps",
            lambda state, values: is_midway(state) and values["forward_kl"] < 0.63,
            {"target": "two-humped", "view": "directions", "mu": "0", "sigma": "1.65"},
        ),
    ),
    source=(elbo, reconstruction, gaussian_kl, reverse_kl, forward_kl, log_evidence),
    playback=Playback(advance, lambda state: state.replace(mu=-1.0, sigma=1.0)),
)
