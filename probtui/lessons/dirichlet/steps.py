"""Noor against her grandfather at rock, paper, scissors: from counts to a belief about his habits."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

from probtui.lessons.dirichlet.demo import Settings, beside, count_bars, habit, mark, names_of, throw, triangle
from probtui.math.distributions.bounded import Beta
from probtui.math.estimation.dirichlet import (
    dirichlet_mean,
    dirichlet_mode,
    dirichlet_posterior,
    dirichlet_sd,
    multinomial,
    orderings,
)
from probtui.model.answers import Amount, Options
from probtui.model.figures import BarList, BarSeries, Grid, Panels, Sheet
from probtui.model.layers import Role
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

THETA = (0.5, 0.3, 0.2)
FOUR = (2, 1, 1)
FAVOURITE = 0.8
NONE = (0.0, 0.0, 0.0)


def supposed(_state: Settings) -> BarList:
    names = [
        say("numbered", name=name, theta=theta) for name, theta in zip(names_of(3), ("θ₁", "θ₂", "θ₃"), strict=True)
    ]
    return BarList(names, [BarSeries(say("probability"), THETA, Role.TRUTH, 1)], about=say("about_theta", theta=THETA))


def four_facts(_state: Settings) -> Values:
    chance, orders = multinomial(FOUR, THETA), orderings(FOUR)
    return {"theta": THETA, "one_order": chance / orders, "orders": orders, "chance": chance}


def every_order(_state: Settings) -> Sheet:
    names = names_of(3)
    orders = [say("order", throws=[names[k] for k in order]) for order in sorted(set(permutations((0, 0, 1, 2))))]
    rows = list(zip(orders[:6], orders[6:], strict=True))
    return Sheet([], rows, title=say("orders_title"), about=say("about_orders", count=len(orders)))


def every_count(_state: Settings) -> Grid:
    total = sum(FOUR)
    span = range(total + 1)
    cells = [[multinomial((r, p, total - r - p), THETA) if r + p <= total else 0 for r in span] for p in span]
    names, about = [str(count) for count in span], say("about_grid", chance=multinomial(FOUR, THETA))
    return Grid(cells, names, names, say("paper"), say("rock"), title=say("grid_title"), about=about)


def one_point(state: Settings) -> Panels:
    plot = triangle(dirichlet_posterior(NONE, 1), None, Role.PRIOR)
    point = mark(THETA, "diamond", role=Role.TRUTH, label="θ")
    return beside(replace(plot, layers=[*plot.layers, point], title=""), supposed(state))


def evenings(_state: Settings) -> Sheet:
    rock, paper, scissors = names_of(3)
    first, second = [rock, paper, rock, scissors, rock, paper], [paper, scissors, paper, rock, rock, rock]
    rows = [[str(place), *throws] for place, throws in enumerate(zip(first, second, strict=True), 1)]
    return Sheet(
        ["", say("monday"), say("tuesday")],
        rows,
        title=say("in_order"),
        about=say("about_evenings", first=first, second=second),
    )


def prior(state: Settings) -> Panels:
    a = dirichlet_posterior(NONE, state.alpha)
    series = [BarSeries("α", a, Role.PRIOR, 5), BarSeries(say("mean"), dirichlet_mean(a), Role.ESTIMATE, 0.6)]
    return beside(triangle(a, None), BarList(names_of(3), series, about=say("about_prior", alpha=state.alpha)))


def corner_facts(state: Settings) -> Values:
    """No two θ can both pass a half, so the three corners' probabilities add."""
    return {"favourite": FAVOURITE, "corners": 3 * float(Beta(2 * state.alpha, state.alpha).cdf(1 - FAVOURITE))}


def belief_facts(state: Settings) -> Values:
    a, mode = dirichlet_posterior(state.counts, state.alpha), dirichlet_mode(state.counts, state.alpha)
    peak = {} if mode is None else {"rock_map": mode[0], "scissors_map": mode[2]}
    numbers = {"rocks": state.counts[0], "seen": sum(state.counts), "a1": a[0], "a3": a[2], "total": a.sum()}
    return numbers | peak | {"scissors_mean": dirichlet_mean(a)[2], "sd": dirichlet_sd(a)[0]}


def run_from_nothing(state: Settings) -> Iterator[Settings]:
    following: Settings | None = state.replace(counts=NONE)
    while following:
        yield following
        following = throw(following)


def with_truth(state: Settings) -> Panels:
    plot = triangle(dirichlet_posterior(state.counts, state.alpha), None)
    truth = mark(habit(3), "diamond", role=Role.TRUTH, label=say("true_theta"))
    return beside(replace(plot, layers=[*plot.layers, truth]), count_bars(state))


SUPPOSED = View(picture=supposed, facts=four_facts)
PRIOR = View(
    "triangle heat",
    settings={"counts": NONE, "alpha": 4},
    picture=prior,
    facts=corner_facts,
    title="prior",
    about="about_hill",
)
BELIEF = View("triangle heat counts", facts=belief_facts, about="about_belief")
PEAK = BELIEF.but(show="triangle heat counts map", about="about_peak")
WHOLE = View(facts=belief_facts)
# The words describe this run, so its seed is fixed.
*_, LAST_THROW = run_from_nothing(Settings(counts=NONE, alpha=2, seed=0))

STEPS = (
    Read("habits", SUPPOSED),
    Check(
        "sequence",
        SUPPOSED,
        Amount("one_order", {"once": lambda v: v["one_order"] / THETA[0], "any_order": "chance"}),
    ),
    Check(
        "orders",
        SUPPOSED,
        Amount("orders", {"distinct": lambda v: 2 * v["orders"], "rocks": lambda v: v["orders"] / 2}, form="count"),
        after=SUPPOSED.but(picture=every_order),
    ),
    Read("multinomial", SUPPOSED.but(picture=every_count)),
    Read("triangle", View("triangle", picture=one_point, facts=four_facts, about="about_point")),
    Predict(
        "order",
        View(settings={"counts": (3.0, 2.0, 1.0), "alpha": 1}, picture=evenings),
        Options("monday same tuesday", "same"),
        after=BELIEF.at(counts=(3.0, 2.0, 1.0), alpha=1),
    ),
    Read("dirichlet", PRIOR.but(motion={"alpha": 1}, pace=0.5)),
    Predict("sparse", PRIOR, Options("centre rim even", "rim"), after=PRIOR.at(alpha=0.2).but(about="about_rim")),
    Check(
        "update",
        BELIEF.but(about="about_shaded"),
        Amount(
            "a1", {"exponent": lambda v: v["a1"] - 1, "multiplied": lambda v: v["rocks"] * v["alpha"]}, form="count"
        ),
        after=BELIEF,
    ),
    Check(
        "peak",
        BELIEF,
        Amount("scissors_map", {"raw": lambda v: 0, "parameters": "scissors_mean"}),
        after=PEAK,
    ),
    Predict("next", PEAK, Amount("scissors_mean", form="percent", near=0.02), after=WHOLE),
    Do(
        "stubborn",
        WHOLE.but(controls="alpha"),
        lambda v: abs(v["scissors_mean"] - 0.25) < 1e-9,
        {"alpha": "7"},
    ),
    Read(
        "sharpen",
        BELIEF.but(settings=vars(LAST_THROW), picture=with_truth, motion=run_from_nothing, pace=0.07),
    ),
    Read("summary", WHOLE),
)
