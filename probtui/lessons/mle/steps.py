"""A potter's kiln: one rule gives the share, the mean and the median, and a variance that is too small."""

from collections.abc import Iterator

import numpy as np

from probtui.lessons.mle.demo import POINTS, Settings
from probtui.math.distributions.real_line import Normal
from probtui.math.estimation.bias import expected_fitted_variance, mean_square_from
from probtui.math.estimation.likelihood import bernoulli_log_likelihood, fit_bernoulli
from probtui.math.moments.summaries import sample_mean, sample_variance
from probtui.math.numerics.arrays import Array, floats
from probtui.math.sampling.seeds import generator
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Bars, Cloud, Layer, Line, Marks, Note, Role, Rule, Segments
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

POT = floats([(-0.2, 1), (-0.14, 0.85), (-0.38, 0.58), (-0.2, 0), (0.2, 0), (0.38, 0.58), (0.14, 0.85), (0.2, 1)])
CRACK = floats([(0.04, 1), (-0.08, 0.7), (0.1, 0.48), (-0.05, 0.2)])
ERRORS, DAYS = Normal(0, 2), 100
TWO_A_DAY = tuple(ERRORS.sample(2 * DAYS, generator(8)).tolist())  # The story's own lids, whatever the seed
NUDGE = 0.005  # 1% of θ = 0.5, and of 1 − θ
WIDER_VARIANCE = 10  # Its fifth is a whole number


def likelihood(state: Settings, theta: Array | float) -> Array:
    return floats(np.exp(bernoulli_log_likelihood(state.heads, state.tails, theta)))


def kiln_facts(state: Settings) -> Values:
    best = fit_bernoulli(state.heads, state.tails) or 0.0
    return {"likelihood": float(likelihood(state, state.theta)), "top": float(likelihood(state, best)), "best": best}


def nudge_facts(state: Settings) -> Values:
    gain = NUDGE * (state.heads / state.theta - state.tails / (1 - state.theta))
    return {**kiln_facts(state), "nudge": NUDGE, "gain": gain}


def pots(state: Settings) -> Plot:
    n, layers = state.heads + state.tails, list[Layer]()
    for place in range(n):
        is_whole = place < state.heads
        role, label = (Role.DATA, say("whole")) if is_whole else (Role.CONTRAST, say("cracked"))
        for x, y in (stroke.T for stroke in ([POT[[*range(len(POT)), 0]]] + [CRACK] * (not is_whole))):
            layers.append(Line(place + x, y, role=role, label=label))
        layers.append(Note(place, 0, say("outcome", x=int(is_whole)), rows_up=-1, role=role))
    across, about = Axis((n - 11) / 2, (n + 9) / 2), say("about_pots", heads=state.heads, tails=state.tails)
    return Plot(across, Axis(-0.5, 1.3), layers, equal=True, framed=False, about=about)


def factors_and_curve(state: Settings) -> Panels:
    places, facts = np.arange(state.heads + state.tails), kiln_facts(state)
    bars = [
        Bars(places[: state.heads], np.full(state.heads, state.theta), label=say("whole")),
        Bars(places[state.heads :], np.full(state.tails, 1 - state.theta), role=Role.CONTRAST, label=say("cracked")),
    ]
    outcomes = Axis(-0.7, places.size - 0.3, "x", ticks={x: str(int(x < state.heads)) for x in places.tolist()})
    along, numbers = Axis(0, 1, "θ"), {"location": facts["best"], "top": facts["top"]}
    hill = [
        Line(along.grid(), likelihood(state, along.grid()), role=Role.ESTIMATE),
        Segments(
            0, facts["top"], facts["best"], facts["top"], role=Role.TRUTH, label=say("max", **numbers), name="named"
        ),
        Rule(x=facts["best"], role=Role.ESTIMATE, label=say("argmax", **numbers), name="named"),
        Marks(facts["best"], facts["top"], "diamond", role=Role.ESTIMATE, name="named"),
        Marks(state.theta, facts["likelihood"], role=Role.FOCUS, label=say("your_theta"), name="yours"),
    ]
    return Panels(
        [
            Plot(outcomes, Axis(0, 1, "p(x|θ)"), bars, about=say("about_factors", theta=state.theta), name="factors"),
            Plot(along, Axis(0, 1.2 * facts["top"], "L(θ)"), hill, about=say("about_curve", **numbers), name="curve"),
        ]
    )


def daily_variances(state: Settings) -> Array:
    """The points are the lids so far, two for each day."""
    return floats([sample_variance(pair) for pair in floats(state.points).reshape(-1, 2)])


def day_facts(state: Settings) -> Values:
    each = daily_variances(state)
    long_run = float(expected_fitted_variance(ERRORS.variance, 2))
    return {"variance": ERRORS.variance, "days": each.size, "average": sample_mean(each), "long_run": long_run}


def diary(state: Settings) -> Plot:
    each = daily_variances(state)
    days = np.arange(1, each.size + 1)
    layers = [
        Rule(y=ERRORS.variance, role=Role.TRUTH, label=say("true_variance")),
        Cloud(days, each, label=say("one_day"), name="days"),
        Line(days, each.cumsum() / days, role=Role.ESTIMATE, label=say("so_far"), name="days"),
    ]
    return Plot(Axis(0, DAYS, say("day")), Axis(0, 12, "σ̂²"), layers, about=say("about_days", **day_facts(state)))


def day_by_day(end: Settings) -> Iterator[Settings]:
    return (end.replace(points=end.points[: 2 * days]) for days in range(2, DAYS, 2))


def valley_facts(state: Settings) -> Values:
    least, at_truth = mean_square_from(state.points, [sample_mean(state.points), ERRORS.mean]).tolist()
    return {"least": least, "at_truth": at_truth}


def valley(state: Settings) -> Plot:
    along, mean = Axis(-1.5, 5.5, "c"), sample_mean(state.points)
    least, at_truth = valley_facts(state).values()
    layers = [
        Line(along.grid(), mean_square_from(state.points, along.grid())),
        Segments(ERRORS.mean, least, mean, least, dashed=True, role=Role.PRIOR),
        Marks(mean, least, "diamond", role=Role.ESTIMATE, label=say("at_fit")),
        Marks(ERRORS.mean, at_truth, role=Role.TRUTH, label=say("at_truth")),
        Segments(ERRORS.mean, least, ERRORS.mean, at_truth, role=Role.CONTRAST, label=say("gap")),
    ]
    return Plot(
        along,
        Axis(0, 7, say("mean_square"), ticks={y: f"{y:g}" for y in (least, at_truth)}),
        layers,
        about=say("about_valley"),
    )


def bias_facts(_state: Settings) -> Values:
    return {"variance": WIDER_VARIANCE, "n": 5, "expected": float(expected_fitted_variance(WIDER_VARIANCE, 5))}


def by_sample_size(_state: Settings) -> Plot:
    sizes = np.arange(1, 21)
    layers = [
        Bars(sizes, expected_fitted_variance(WIDER_VARIANCE, sizes), role=Role.ESTIMATE),
        Rule(y=WIDER_VARIANCE, role=Role.TRUTH, label=say("true_variance")),
    ]
    across, upward = Axis(0.3, sizes[-1] + 0.7, "n", whole=True), Axis(0, 1.1 * WIDER_VARIANCE, say("expected"))
    return Plot(across, upward, layers, about=say("about_expected"))


POTS = View(settings={"family": "bernoulli", "theta": 0.8}, picture=pots, facts=kiln_facts)
FACTORS = POTS.but(show="factors", picture=factors_and_curve)
CURVE = FACTORS.but(show="curve named", about="about_curve")
PEAK = FACTORS.but(show="factors curve yours", about="about_curve", controls="theta", readouts="product")
LIDS = View(
    "", facts=lambda state: {"fitted_variance": sample_variance(state.points)}, title="lid_errors", about="about_lids"
)
LAPLACE = View("median", settings={"family": "laplace"}, title="lid_errors")
DIARY = View(settings={"points": TWO_A_DAY}, picture=diary, facts=day_facts)
VALLEY = View(settings={"points": (1, 3)}, picture=valley, facts=valley_facts)

STEPS = (
    Read("pots", POTS),
    Check("one_pot", POTS, Amount(lambda v: 1 - v["theta"], {"whole": "theta", "zero": lambda _: 0}), after=FACTORS),
    Do(
        "climb",
        FACTORS.at(theta=0.4).but(controls="theta", readouts="product"),
        lambda v: v["theta"] == v["location"],
        {"theta": "0.7"},
        after=PEAK,
    ),
    Read("argmax", CURVE),
    Read("nudge", CURVE.at(theta=0.5).but(show="curve named yours", facts=nudge_facts)),
    Check(
        "share",
        POTS.at(heads=4, tails=6),
        Amount("location", {"odds": lambda v: v["heads"] / v["tails"], "cracked": lambda v: 1 - v["location"]}),
        after=CURVE.at(heads=4, tails=6),
    ),
    Predict(
        "perfect",
        POTS.at(heads=3, tails=0).but(about="about_all_whole"),
        Amount(lambda v: 1 - v["location"], form="percent", near=0),
        after=CURVE.at(heads=3, tails=0),
    ),
    Read("lids", LIDS),
    Predict(
        "outlier",
        LAPLACE,
        Options("with_mean not_at_all little", "not_at_all"),
        after=LAPLACE.at(points=(*POINTS.default[:-1], POINTS.default[-1] + 4)),
    ),
    Predict(
        "pairs",
        DIARY.but(show="", about="about_waiting"),
        Amount("long_run"),
        after=DIARY.but(motion=day_by_day),
        mark="y",
    ),
    Read("why", VALLEY),
    Check(
        "bias",
        VALLEY.but(facts=bias_facts),
        Amount(
            "expected",
            {
                "truth": "variance",
                "gap": lambda v: v["variance"] / v["n"],
                "added": lambda v: v["variance"] + v["variance"] / v["n"],
            },
        ),
    ),
    Read("more_lids", View(picture=by_sample_size)),
    Read("summary", View()),
)
