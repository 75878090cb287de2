"""Ten bicycle repairs, written on cards: a hat full of them stands in for all the repairs to come."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from probtui.lessons.bootstrap.demo import POINTS, Settings, histogram_plot, picks, resample_plot, worked_out
from probtui.math.moments.summaries import sample_variance, standard_error
from probtui.math.numerics.arrays import Array, floats
from probtui.math.sampling.seeds import generator
from probtui.math.uncertainty.bootstrap import chance_left_out, resample_indices, row_medians
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Crowd, Group, Plot
from probtui.model.layers import Marks, Note, Role, Rule
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

TIMES = floats(POINTS.default)
SEED = 5
CARDS, FEW = 1000, 3


def shop_facts(state: Settings) -> Values:
    n = len(state.points)
    by_formula = standard_error(sample_variance(state.points, ddof=1) ** 0.5, n)
    return {**worked_out(state)[1], "by_formula": by_formula}


def repairs(state: Settings) -> Plot:
    median = shop_facts(state)["estimate"]
    layers = [
        Marks(TIMES, 0, label=say("repair")),
        *(Note(time, 0, say("plain", x=time), rows_up=1 + index % 2) for index, time in enumerate(POINTS.default)),
        Rule(x=median, role=Role.ESTIMATE, label=say("choices.statistic.median")),
    ]
    about = say("about_repairs", times=TIMES, median=median)
    return Plot(Axis(0, 10, say("hours")), Axis(0, 5, ticks={}), layers, title=say("omar"), about=about)


def drawn_from_hat(cards: Array) -> Plot:
    plot = resample_plot(TIMES, cards, {})
    title, about = say("hat", count=cards.size), say("about_hat", drawn=TIMES[cards])
    return replace(plot, x=replace(plot.x, label=say("hours")), title=title, about=about, edits=())


# In these two pictures `repeats` counts the cards drawn so far, so that they can come out one at a time.
def kept_out(state: Settings) -> Plot:
    return drawn_from_hat(generator(state.seed).permutation(TIMES.size)[: state.repeats])


def put_back(state: Settings) -> Plot:
    return drawn_from_hat(picks(TIMES.size, 0, state.seed)[0, : state.repeats])


def hat_facts(state: Settings) -> Values:
    resample = TIMES[picks(TIMES.size, 0, state.seed)[:1]]
    return {**shop_facts(state), "new_median": row_medians(resample)[0], "few": FEW, "missed": chance_left_out(FEW)}


def crowd_facts(state: Settings) -> Values:
    unseen = CARDS - np.unique(resample_indices(CARDS, 1, generator(state.seed))).size
    return {"cards": CARDS, "unseen": unseen, "seen": CARDS - unseen, "missed": chance_left_out(CARDS)}


def full_hat(_: Settings) -> Crowd:
    return Crowd([Group(say("cards", count=CARDS), CARDS, Role.DATA)], about=say("about_cards", count=CARDS))


def hat_afterwards(state: Settings) -> Crowd:
    numbers = crowd_facts(state)
    groups = [
        Group(say("seen", **numbers), numbers["seen"], Role.POSTERIOR),
        Group(say("unseen", **numbers), numbers["unseen"], Role.DATA, filled=False),
    ]
    return Crowd(groups, about=say("about_unseen", **numbers))


def in_hours(state: Settings) -> Plot:
    """On one axis throughout, so that widths can be compared from step to step."""
    across = Axis(1, 7) if state.statistic == "mean" else Axis(0, 10)
    return histogram_plot(state, shop_facts(state), replace(across, label=say("hours")), bins=24)


def one_by_one(end: Settings) -> Iterator[Settings]:
    counts = (*range(1, 10), 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700)
    return (end.replace(repeats=count) for count in counts if count < end.repeats)


SHOP = View(settings={"statistic": "median", "repeats": TIMES.size, "seed": SEED}, picture=repairs, facts=hat_facts)
RESAMPLE = SHOP.but(picture=put_back)
MEDIANS = SHOP.but(picture=None, facts=shop_facts, show="resample results latest", about="about_pile").at(repeats=1000)
INTERVAL = MEDIANS.but(picture=in_hours, show="results interval", about="about_interval")
MEANS = INTERVAL.at(statistic="mean", repeats=500)
THOUSAND = SHOP.but(picture=full_hat, facts=crowd_facts)

STEPS = (
    Read("repairs", SHOP),
    Predict(
        "hat",
        SHOP,
        Options("little never much", "never"),
        after=SHOP.but(picture=kept_out, motion=one_by_one, pace=0.2),
    ),
    Read("resample", RESAMPLE.but(motion=one_by_one, pace=0.5)),
    Check(
        "missed",
        RESAMPLE.but(show=""),
        Amount("missed", {"once": lambda v: 1 - 1 / FEW, "drawn": lambda v: 1 - v["missed"]}, form="chance"),
    ),
    Predict(
        "thousand", THOUSAND, Amount("missed", form="percent", near=0.05), after=THOUSAND.but(picture=hat_afterwards)
    ),
    Read("pile", MEDIANS.but(motion=one_by_one, pace=0.35)),
    Check(
        "tails",
        INTERVAL.but(show="results", about="about_bars"),
        Amount(lambda v: 0.025 * v["repeats"], {"both": lambda v: 0.05 * v["repeats"]}, form="count"),
        after=INTERVAL,
    ),
    Read("error", MEANS),
    Predict("more", MEANS, Amount("width", near=0.3), after=MEANS.at(repeats=50_000)),
    Check(
        "halve",
        MEANS,
        Amount(lambda v: 2**2 * TIMES.size, {"twice": lambda v: 2 * TIMES.size}, form="count"),
        after=MEANS.at(points=POINTS.default * 4),
    ),
    Do("ceiling", MEANS.but(controls="statistic"), lambda v: v["high"] <= v["estimate"], {"statistic": "max"}),
    Check("biased", MEANS, Options("wider blind moved", "blind")),
    Read("summary", View()),
)
