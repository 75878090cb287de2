"""Orders at a cafe: surprise is counted in halvings, and no belief is less surprised than the truth."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from probtui.lessons.entropy.demo import Settings, compared, middles_of, outline
from probtui.math.information.entropy import cross_entropy, entropy, kl_divergence, on_same_outcomes, surprise
from probtui.math.information.savings import excess_surprise, extra_and_savings
from probtui.math.numerics.arrays import Array
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import BarList, BarSeries, Plot
from probtui.model.layers import Area, Layer, Line, Marks, Note, Role
from probtui.model.lesson import Values
from probtui.model.phrase import Words, say
from probtui.model.step import Check, Do, Predict, Read, View

DRINKS = [say(name) for name in ("coffee", "tea", "juice", "cocoa")]
JOON, ANA, MAX, NO_COCOA = (4, 2, 1, 1), (1, 4, 2, 1), (12, 2, 1, 1), (4, 2, 2, 0)
BIT = math.log(2)  # In nats. The story is told in bits, where its surprises are whole numbers
WEIGHTS = {"caption": "weights"}
NARROWEST = 0.09  # A column with room for words


def in_the_cafe(state: Settings) -> Values:
    p, q = on_same_outcomes(state.p, state.q)
    extra, savings = extra_and_savings(p, q)
    terms = excess_surprise(p, q)
    nats: Values = {
        "ideal": surprise(p),
        "paid": surprise(q),
        "areas": p[p > 0] * surprise(p)[p > 0],
        "first_paid": surprise(q)[0],
        "terms": terms,
        "saved": -terms[terms < 0],
        "h": entropy(p),
        "cross": cross_entropy(p, q),
        "extra_bits": extra,
        "savings_bits": savings,
        "kl_bits": kl_divergence(p, q),
        "reverse_bits": kl_divergence(q, p),
    }
    return {"widths": p, "beliefs": q, "bit": BIT, **{name: size / BIT for name, size in nats.items()}}


def menu(state: Settings) -> BarList:
    numbers = in_the_cafe(state)
    series = [
        BarSeries(say("chance"), numbers["widths"], Role.TRUTH, full_scale=0.6),
        BarSeries(say("bits"), numbers["ideal"].round(12), Role.DATA, name="bits"),
    ]
    return BarList(DRINKS, series, heading=say("order"), about=say("about_bits", **numbers))


def as_written(share: float) -> Words:
    fraction = Fraction(share).limit_denominator(99)
    return str(fraction) if math.isclose(fraction, share) else say("rounded", value=share)


def captions(p: Array, name: str, shares: Array, rows_up: int) -> list[Layer]:
    return [
        Note(middle, 0, say("share", name=name, value=as_written(share)), rows_up=rows_up, role=Role.PRIOR)
        for middle, share in zip(middles_of(p)[p > NARROWEST], shares[p > NARROWEST], strict=True)
    ]


def columns(state: Settings) -> Plot:
    numbers = in_the_cafe(state)
    p, ideal = numbers["widths"], numbers["ideal"]
    # A typed list may be longer or shorter than the menu.
    names: Sequence[Words] = [*DRINKS, *map(str, range(len(DRINKS) + 1, p.size + 1))]
    ticks = {float(middle): names[k] for k, middle in enumerate(middles_of(p)) if p[k] > NARROWEST}
    layers = [
        # Alternate shades keep equal neighbours apart.
        Area(*outline(p, np.where(np.arange(p.size) % 2 == odd, ideal, 0)), role=Role.TRUTH, faint=bool(odd))
        for odd in (0, 1)
    ]
    return Plot(
        Axis(0, 1, ticks=ticks),
        Axis(0, 4, say("bits"), whole=True).holding(ideal),
        [*layers, *captions(p, "p", p, 0)],
        about=say("about_columns", **numbers),
    )


def believed(state: Settings) -> Plot:
    numbers = in_the_cafe(state)
    p = numbers["widths"]
    layers = [
        Area(*outline(p, numbers["ideal"]), role=Role.TRUTH, label=say("knowing")),
        Line(*outline(p, numbers["paid"]), role=Role.ESTIMATE, label=say("believing")),
        *captions(p, "p", p, 0),
        *captions(p, "q", numbers["beliefs"], 1),
    ]
    return replace(columns(state), layers=layers, about=say("about_belief", **numbers))


def balance(state: Settings, with_areas: bool = False) -> Plot:
    numbers, plot = in_the_cafe(state), believed(state)
    p, ideal, paid, terms = (numbers[name] for name in ("widths", "ideal", "paid", "terms"))
    upward = plot.y.holding(paid[p > 0])
    layers = [*compared(p, ideal, paid, upward), *(layer for layer in plot.layers if isinstance(layer, Note))]
    if not with_areas:
        return replace(plot, y=upward, layers=layers)
    layers += [
        Note(middle, height, say("term", size=abs(term)))
        for middle, height, term in zip(middles_of(p), (ideal + paid) / 2, terms, strict=True)
        if term
    ]
    return replace(plot, y=upward, layers=layers, about=say("about_terms", **numbers))


def tangent(_state: Settings) -> Plot:
    x = np.linspace(0.02, 3, 241)
    layers = [
        Line(x, x - 1, role=Role.PRIOR, label="x − 1"),
        Line(x, np.log(x), role=Role.ESTIMATE, label="log x"),
        Marks(1, 0, role=Role.FOCUS),
    ]
    return Plot(Axis(0, 3, "x"), Axis(-2, 2), layers, about=say("about_tangent"))


MENU = View(settings={"p": JOON, "q": ANA}, picture=menu, facts=in_the_cafe)
COLUMNS, BALANCE, TANGENT = (MENU.but(picture=picture) for picture in (columns, balance, tangent))
AREAS = MENU.but(picture=partial(balance, with_areas=True))

STEPS = (
    Read("orders", MENU.but(show="", about="about_orders")),
    Check(
        "halvings",
        MENU,
        Amount(
            lambda v: v["ideal"][1] + v["ideal"][3],
            {
                "multiplied": lambda v: v["ideal"][1] * v["ideal"][3],
                "one_in": lambda v: 1 / (v["widths"][1] * v["widths"][3]),
            },
            form="count",
        ),
    ),
    Check(
        "average",
        COLUMNS,
        Amount("h", {"unweighted": lambda v: v["ideal"].mean(), "added": lambda v: v["ideal"].sum()}),
    ),
    Do(
        "most",
        COLUMNS.but(controls="p", relabel={"p": WEIGHTS}, readouts="area_bits"),
        lambda v: len(v["p"]) == len(DRINKS) and v["h"] == 2,
        {"p": "2,2,2,2"},
    ),
    Read("believing", MENU.but(picture=believed)),
    Check(
        "net",
        AREAS,
        Amount("kl_bits", {"extra": "extra_bits", "added": lambda v: v["extra_bits"] + v["savings_bits"]}),
    ),
    Read("ratio", AREAS),
    Predict("favourite", COLUMNS.at(q=JOON), Options("lower same higher", "higher"), after=BALANCE.at(q=MAX)),
    Do(
        "match",
        BALANCE.but(controls="q", relabel={"q": WEIGHTS}, readouts="cross_bits"),
        lambda v: v["kl"] == 0,
        {"q": "4,2,1,1"},
    ),
    Read("tangent", TANGENT),
    Check(
        "bound",
        TANGENT,
        Amount(
            lambda v: (v["beliefs"] - v["widths"]).sum(),
            {"one_sum": lambda v: v["beliefs"].sum(), "other_sum": lambda v: -v["widths"].sum()},
        ),
    ),
    Predict("never", COLUMNS.at(q=JOON), Options("small infinite zero", "infinite"), after=BALANCE.at(q=NO_COCOA)),
    Read("summary", AREAS),
)
