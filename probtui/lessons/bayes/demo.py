"""Bayes' theorem: a belief about a coin, reshaped by each toss."""

from dataclasses import replace

import numpy as np

from probtui.math.distributions.bounded import Beta
from probtui.math.estimation.bayes import bayes_rule, beta_mode, credible_interval, lands_heads, updated
from probtui.math.estimation.likelihood import fit_bernoulli
from probtui.model.axis import Axis
from probtui.model.controls import Number, Seed, Whole
from probtui.model.figures import Plot
from probtui.model.layers import Area, Layer, Line, Note, Role, Rule
from probtui.model.lesson import Challenge, Lesson, Playback, Scene, Values
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

TOSSES = 120
COUNTS, SHAPES = (0, 10**9), (0.001, 1e9)
COUNT_STOPS = (*range(11), 12, 15, 20, 25, 30, 40, 50, 60, 80, 100)  # The first tosses matter most
FLAT = Beta(1, 1)


class Settings(State):
    heads = Whole(4, 0, TOSSES, COUNT_STOPS, symbol="h", limits=COUNTS)
    tails = Whole(1, 0, TOSSES, COUNT_STOPS, symbol="t", limits=COUNTS)
    a = Number(2, 0.5, 20, symbol="a", limits=SHAPES)
    b = Number(2, 0.5, 20, symbol="b", limits=SHAPES)
    theta = Number(0.7, 0, 1, 0.05, symbol="θ")
    seed = Seed()
    tossed = False  # Whether play has begun. Until then the counts are not the seed's, so it does not go on from them


def peak_readout(posterior: Beta) -> Phrase:
    mode, unbounded = beta_mode(posterior), min(posterior.a, posterior.b) < 1
    if mode is None:
        return say("two_spikes" if unbounded else "flat")
    return say("spike" if unbounded else "peak", map=mode)


def bias_axis(low: float, high: float) -> Axis:
    """All of 0 to 1, unless the posterior would be a sliver on it."""
    whole = Axis(0, 1, "θ")
    if high - low > 0.015:
        return whole
    near = whole.holding([low, max(high, low + 1e-12)], zoom=True)
    return replace(near, low=max(near.low, 0), high=min(near.high, 1))


def can_go_on(state: Settings) -> bool:
    return state.tossed and state.heads + state.tails < TOSSES


def coming_tosses(state: Settings) -> Phrase:
    """What playing would toss next, so that the true θ and the seed show even while it is paused."""
    first = state.heads + state.tails if can_go_on(state) else 0
    tosses = range(first, min(first + 8, TOSSES))
    return say("coming", tosses="".join("H" if lands_heads(state.theta, one, state.seed) else "T" for one in tosses))


def belief_plot(state: Settings, prior: Beta, posterior: Beta, numbers: Values) -> Plot:
    low, high = numbers["interval"]
    across = bias_axis(low, high)
    x = np.union1d(across.grid(), np.linspace(low, high, 41))
    # Updating a flat prior gives the likelihood scaled to an area of 1.
    before, likelihood, after = (
        belief.density(x) for belief in (prior, updated(FLAT, state.heads, state.tails), posterior)
    )
    inside = (low <= x) & (x <= high)
    margin = (across.high - across.low) / 100 * (min(posterior.a, posterior.b) < 1)  # Spikes may leave the plot
    heights = after[(across.low + margin <= x) & (x <= across.high - margin)]
    layers: list[Layer] = [
        Line(x, before, dashed=True, role=Role.PRIOR, label=say("prior"), name="prior"),
        Line(x, likelihood, label=say("likelihood"), name="likelihood"),
        Line(x, after, role=Role.POSTERIOR, label=say("posterior"), name="posterior"),
        Area(x[inside], after[inside], role=Role.POSTERIOR, faint=True, label="95%", name="interval"),
        Rule(x=state.theta, role=Role.TRUTH, label=say("truth"), name="truth"),
    ]
    upward = Axis(0, 3, say("density")).up_to(heights, np.minimum(likelihood.max(), 2 * heights.max()))
    # On the side away from the posterior's peak.
    coming, peak_is_right = coming_tosses(state), posterior.mean > (across.low + across.high) / 2
    layers.append(
        Note(across.low, upward.high, coming, "left", role=Role.TRUTH, name="coming")
        if peak_is_right
        else Note(across.high, upward.high, coming, "right", role=Role.TRUTH, name="coming")
    )
    return Plot(across, upward, layers, about=say("about_belief", **numbers), edits=("theta",))


def scene(state: Settings) -> Scene:
    heads, tails, prior = state.heads, state.tails, Beta(state.a, state.b)
    posterior, mle = updated(prior, heads, tails), fit_bernoulli(heads, tails)
    low, high = credible_interval(posterior).tolist()
    values = {
        "posterior_mean": posterior.mean,
        "map": beta_mode(posterior),
        "mle": mle,
        "interval": [low, high],
        "posterior_a": posterior.a,
        "posterior_b": posterior.b,
        "density_at_theta": float(posterior.density(state.theta)),
    }
    numbers = {**values, "heads": heads, "tails": tails, "n": heads + tails, "a": state.a, "b": state.b}
    numbers |= {"theta": state.theta, "low": low, "high": high, "width": high - low, "total": posterior.a + posterior.b}

    frequency = say("no_tosses") if mle is None else say("frequency", **numbers)
    readouts = [say("update", **numbers), peak_readout(posterior), frequency, say("interval", **numbers)]
    return Scene(belief_plot(state, prior, posterior, numbers), values, readouts)


def toss(state: Settings) -> Settings | None:
    if not can_go_on(state):
        return None
    side = "heads" if lands_heads(state.theta, state.heads + state.tails, state.seed) else "tails"
    return state.replace(**{side: state[side] + 1})


def back_to_the_prior(state: Settings) -> Settings:
    return Settings(**vars(state) | {"heads": 0, "tails": 0, "tossed": True})


def has_room_for_doubt(state: Settings, values: Values) -> bool:
    return bool(values["mle"] == 1 and values["posterior_mean"] == 0.8)


def is_just_narrow(state: Settings, values: Values) -> bool:
    low, high = values["interval"]
    return bool(state.a == state.b == 2 and 0.18 <= high - low <= 0.2)


LESSON = Lesson(
    "bayes",
    Settings,
    scene,
    challenges=(
        Challenge("room_for_doubt", has_room_for_doubt, {"tails": "0", "heads": "6"}),
        Challenge("narrow", is_just_narrow, {"tails": "25", "heads": "60"}),
        Challenge(
            "silent_prior",
            lambda state, values: state.a == state.b == 1 and values["mle"] is not None,
            {"a": "1", "b": "1"},
        ),
    ),
    source=(bayes_rule, updated, beta_mode, credible_interval),
    playback=Playback(toss, back_to_the_prior, interval=0.15),
)
