"""Entropy, cross-entropy and KL as areas: each outcome is as wide as it is probable and as tall as it is surprising."""

import math

import numpy as np

from probtui.math.information.entropy import cross_entropy, entropy, in_bits, kl_divergence, on_same_outcomes, surprise
from probtui.math.numerics.arrays import Array, normalised
from probtui.math.sampling.histograms import centres
from probtui.model.axis import Axis
from probtui.model.cell_controls import Numbers, Table
from probtui.model.controls import checked
from probtui.model.figures import BarList, BarSeries, Panels, Plot
from probtui.model.layers import Area, Layer, Line, Note, Role
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

P, Q = (8.0, 4.0, 2.0, 2.0), (2.0, 8.0, 6.0, 4.0)


class Settings(State):
    p = Numbers(P, 0, 20, 1, symbol="p", limits=(0, Table.LARGEST), weights=True)
    q = Numbers(Q, 0, 20, 1, symbol="q", limits=(0, Table.LARGEST), weights=True)


def surprise_plot(p: Array, q: Array, values: Values) -> Plot:
    happens = p > 0
    outcomes, ideal, paid = np.flatnonzero(happens) + 1, surprise(p)[happens], surprise(q)[happens]
    edges = np.append(0, np.cumsum(p[happens]))
    middles, steps = centres(edges), np.repeat(edges, 2)[1:-1]
    upward = Axis(0, 3, say("surprise")).holding(ideal, paid)
    drawn = np.minimum(paid, 2 * upward.high)
    layers: list[Layer] = [
        Area(steps, np.repeat(drawn, 2), role=Role.CONTRAST, label=say("extra")),  # Shows only above the next
        Area(steps, np.repeat(ideal, 2), role=Role.TRUTH, label=say("knowing")),
        Line(steps, np.repeat(drawn, 2), role=Role.ESTIMATE, label=say("believing")),
        *(Note(middle, upward.high, "↑∞", role=Role.CONTRAST) for middle in middles[np.isinf(paid)]),
    ]
    ticks = {
        float(middle): str(k) for middle, k, width in zip(middles, outcomes, p[happens], strict=True) if width > 0.06
    }
    about = say("about_areas", outcomes=outcomes, ideal=ideal, paid=paid, **values)
    return Plot(Axis(0, 1, ticks=ticks), upward, layers, about=about)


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
    values = {
        "entropy": entropy(p),
        "cross_entropy": cross_entropy(p, q),
        "kl": kl_divergence(p, q),
        "reverse_kl": kl_divergence(q, p),
        "entropy_bits": in_bits(entropy(p)),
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
    formulas = [say(key, **values) for key in ("entropy_here", "kl_here", "cross_here", "reverse_here")]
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
