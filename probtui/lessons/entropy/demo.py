"""Entropy, cross-entropy and KL as areas: each outcome is as wide as it is probable and as tall as it is surprising."""

import math

import numpy as np

from probtui.math.information.entropy import cross_entropy, entropy, in_bits, kl_divergence, on_same_outcomes, surprise
from probtui.math.information.savings import extra_and_savings
from probtui.math.numerics.arrays import Array, normalised
from probtui.model.axis import Axis
from probtui.model.cell_controls import Numbers, Table
from probtui.model.controls import checked
from probtui.model.figures import BarList, BarSeries, Panels, Plot
from probtui.model.layers import Area, Layer, Note, Role
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

P, Q = (8.0, 4.0, 2.0, 2.0), (2.0, 8.0, 6.0, 4.0)
FORMULAS = ("entropy_here", "kl_here", "net_here", "cross_here", "reverse_here")


class Settings(State):
    p = Numbers(P, 0, 20, 1, symbol="p", limits=(0, Table.LARGEST), weights=True)
    q = Numbers(Q, 0, 20, 1, symbol="q", limits=(0, Table.LARGEST), weights=True)


def outline(p: Array, heights: Array) -> tuple[Array, Array]:
    """The tops of columns that stand side by side, each as wide as its p. An infinite one leaves any plot."""
    edges = np.append(0, np.cumsum(p[p > 0]))
    return np.repeat(edges, 2)[1:-1], np.repeat(np.minimum(heights[p > 0], 1e6), 2)


def middles_of(p: Array) -> Array:
    return np.cumsum(p) - p / 2


def compared(p: Array, ideal: Array, paid: Array, upward: Axis) -> list[Layer]:
    """A fill cannot start part-way up a cell, so the extra and the savings stand behind what both pay."""
    endless = middles_of(p)[(p > 0) & np.isinf(paid)]
    return [
        Area(*outline(p, np.where(paid > ideal, paid, 0)), role=Role.CONTRAST, label=say("extra")),
        Area(*outline(p, np.where(paid < ideal, ideal, 0)), role=Role.POSTERIOR, label=say("savings")),
        Area(*outline(p, np.minimum(ideal, paid)), role=Role.PRIOR, label=say("both_pay")),
        *(Note(middle, upward.high, "↑∞", role=Role.CONTRAST) for middle in endless),
    ]


def surprise_plot(p: Array, q: Array, values: Values) -> Plot:
    happens, ideal, paid = p > 0, surprise(p), surprise(q)
    upward = Axis(0, 3, say("surprise")).holding(ideal[happens], paid[happens])
    ticks = {float(middle): str(k + 1) for k, middle in enumerate(middles_of(p)) if p[k] > 0.06}
    about = say("about_areas", outcomes=np.flatnonzero(happens) + 1, ideal=ideal[happens], paid=paid[happens], **values)
    return Plot(Axis(0, 1, ticks=ticks), upward, compared(p, ideal, paid, upward), about=about)


def remarks(state: Settings, p: Array, q: Array) -> list[Phrase]:
    said = []
    if len(state.p) != len(state.q):
        said.append(say("padded", name="p" if len(state.p) < len(state.q) else "q"))
    for name, other, ruled_out in (("q", "p", (q == 0) & (p > 0)), ("p", "q", (p == 0) & (q > 0))):
        if ruled_out.any():
            return [*said, say("ruled_out", name=name, other=other, k=int(ruled_out.argmax()) + 1)]
    return said


def scene(state: Settings) -> Scene:
    p, q = on_same_outcomes(state.p, state.q)
    extra, savings = extra_and_savings(p, q)
    values = {
        "entropy": entropy(p),
        "cross_entropy": cross_entropy(p, q),
        "kl": kl_divergence(p, q),
        "reverse_kl": kl_divergence(q, p),
        "entropy_bits": in_bits(entropy(p)),
        "extra": extra,
        "savings": savings,
    }
    names = [str(k + 1) for k in range(p.size)]
    lists = [
        BarList(
            names,
            [BarSeries(say(f"bars_{name}"), shares, role, full_scale=0.6)],
            edits=(name,),
            about=say("about_bars", name=say(f"bars_{name}"), shares=shares),
        )
        for name, shares, role in (("p", p, Role.TRUTH), ("q", q, Role.ESTIMATE))
    ]
    parts = (Panels(lists, "across"), surprise_plot(p, q, values))
    picture = Panels(parts, "auto" if len(p) <= 7 else "across", (5, 6), weights_down=(2, 3))
    formulas = [say(key, **values) for key in FORMULAS]
    return Scene(picture, values, [*formulas, *(remarks(state, p, q) or [say("units", **values)])])


def check(state: Settings) -> None:
    """A weight that rounded to probability 0 would make a finite KL look infinite."""
    for name in ("p", "q"):
        for weight in filter(None, state[name]):
            checked(name, weight, (Table.SMALLEST, Table.LARGEST))


def facts() -> Values:
    p, q = on_same_outcomes(P, Q)
    return {
        "coin": entropy(normalised([1, 1])),
        "four": entropy(normalised([1] * 4)),
        "forward": kl_divergence(p, q),
        "reverse": kl_divergence(q, p),
    }


LESSON = Lesson(
    "entropy",
    Settings,
    scene,
    challenges=(
        Challenge("match", lambda state, values: values["kl"] == 0 < values["entropy"], {"q": "4,2,1,1"}),
        Challenge("one_way", lambda state, values: values["kl"] < values["reverse_kl"] == math.inf, {"p": "8,4,2,0"}),
        Challenge("more_entropy", lambda state, values: values["entropy"] > 1.5, {"p": "1,1,1,1,1"}),
    ),
    source=(surprise, cross_entropy, entropy, kl_divergence),
    facts=facts,
    check=check,
)
