"""Bayes' theorem: a belief about a coin, reshaped by each toss."""

from dataclasses import replace
from random import Random

import numpy as np

from probtui.math.bayes import bayes_rule, beta_mode, credible_interval, lands_heads, updated
from probtui.math.distributions import Beta
from probtui.math.likelihood import fit_bernoulli
from probtui.model.axis import Axis
from probtui.model.controls import Number, Seed
from probtui.model.figures import Plot
from probtui.model.layers import Area, Layer, Line, Note, Role, Rule
from probtui.model.lesson import Challenge, Lesson, Playback, Scene, Values
from probtui.model.phrase import Phrase, say
from probtui.model.problem import Numeric, Pick, spot_the_false_claim
from probtui.model.state import State

TOSSES = 120
COUNTS, SHAPES = (0, 10**9), (0.001, 1e9)
COUNT_STOPS = (*range(11), 12, 15, 20, 25, 30, 40, 50, 60, 80, 100)  # The first tosses matter most
FLAT = Beta(1, 1)

CONTROLS = (
    Number("heads", 4, 0, TOSSES, COUNT_STOPS, symbol="h", whole=True, limits=COUNTS),
    Number("tails", 1, 0, TOSSES, COUNT_STOPS, symbol="t", whole=True, limits=COUNTS),
    Number("a", 2, 0.5, 20, symbol="a", limits=SHAPES),
    Number("b", 2, 0.5, 20, symbol="b", limits=SHAPES),
    Number("theta", 0.7, 0, 1, 0.05, symbol="θ"),
    Seed(),
)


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


def coming_tosses(state: State) -> Phrase:
    """What playing would toss next, so that the true θ and the seed show even while it is paused."""
    done = state.heads + state.tails
    first = done if done < TOSSES else 0
    tosses = range(first, min(first + 8, TOSSES))
    return say("coming", tosses="".join("H" if lands_heads(state.theta, one, state.seed) else "T" for one in tosses))


def belief_plot(state: State, prior: Beta, posterior: Beta, numbers: Values) -> Plot:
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
        Line(x, before, dashed=True, role=Role.PRIOR, label=say("prior")),
        Line(x, likelihood, label=say("likelihood")),
        Line(x, after, role=Role.POSTERIOR, label=say("posterior")),
        Area(x[inside], after[inside], role=Role.POSTERIOR, faint=True, label="95%"),
        Rule(x=state.theta, role=Role.TRUTH, label=say("truth")),
    ]
    upward = Axis(0, 3, say("density")).up_to(heights, np.minimum(likelihood.max(), 2 * heights.max()))
    # On the side away from the posterior's peak.
    coming, peak_is_right = coming_tosses(state), posterior.mean > (across.low + across.high) / 2
    layers.append(
        Note(across.low, upward.high, coming, "left", role=Role.TRUTH)
        if peak_is_right
        else Note(across.high, upward.high, coming, "right", role=Role.TRUTH)
    )
    return Plot(across, upward, layers, about=say("about_belief", **numbers), edits=("theta",))


def scene(state: State) -> Scene:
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


def toss(state: State) -> State | None:
    if state.heads + state.tails >= TOSSES:
        return None
    side = "heads" if lands_heads(state.theta, state.heads + state.tails, state.seed) else "tails"
    return state.replace(**{side: state[side] + 1})


def next_toss(rng: Random) -> Numeric:
    a, b, heads, tails = rng.randint(2, 6), rng.randint(2, 6), rng.randint(1, 9), rng.randint(0, 6)
    settings, posterior = {"a": a, "b": b, "heads": heads, "tails": tails}, updated(Beta(a, b), heads, tails)
    return Numeric(
        {**settings, "posterior_a": posterior.a, "posterior_b": posterior.b},
        posterior.mean,
        mistakes={"mle": heads / (heads + tails), "prior": Beta(a, b).mean, "peak": beta_mode(posterior) or 0},
        demo=settings,
    )


def which_coin(rng: Random) -> Numeric:
    prior, bias, heads = rng.choice([0.1, 0.2, 0.25, 0.4]), rng.choice([0.6, 0.75, 0.8, 0.9]), rng.choice([2, 3])
    likelihoods = [bias**heads, 0.5**heads]
    joint = {"biased": prior * likelihoods[0], "fair": (1 - prior) * likelihoods[1]}
    return Numeric(
        {"prior": prior, "rest": 1 - prior, "bias": bias, "heads": heads, **joint},
        float(bayes_rule([prior, 1 - prior], likelihoods)[0]),
        mistakes={
            "no_evidence": joint["biased"],
            "no_prior": float(bayes_rule([0.5, 0.5], likelihoods)[0]),
            "likelihood": likelihoods[0],
        },
    )


def predict_more_data(rng: Random) -> Pick:
    heads, tails = rng.choice([(3, 1), (4, 1), (1, 4), (2, 6), (7, 3)])
    numbers = {"heads": heads, "tails": tails, "more_heads": 10 * heads, "more_tails": 10 * tails}
    options = ["towards_mle", "towards_prior", "unchanged", "only_narrower"]
    return Pick(numbers, "towards_mle", options, demo={"heads": heads, "tails": tails})


LESSON = Lesson(
    "bayes",
    CONTROLS,
    scene,
    challenges=(
        Challenge("room_for_doubt", lambda state, values: values["mle"] == 1, {"tails": "0"}),
        Challenge(
            "narrow",
            lambda state, values: values["interval"][1] - values["interval"][0] < 0.2,
            {"tails": "25", "heads": "60"},
        ),
        Challenge(
            "silent_prior",
            lambda state, values: state.a == state.b == 1 and values["mle"] is not None,
            {"a": "1", "b": "1"},
        ),
    ),
    problems={
        "next_toss": next_toss,
        "which_coin": which_coin,
        "predict_more_data": predict_more_data,
        "false_claim": spot_the_false_claim(
            true=["any_order", "evidence", "zero_prior", "conjugate"], false=["swapped", "flat_mean"]
        ),
    },
    source=(bayes_rule, updated, beta_mode, credible_interval),
    playback=Playback(toss, lambda state: state.replace(heads=0, tails=0), interval=0.15),
)
