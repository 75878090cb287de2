"""Bayesian networks: what one node says about another, and how seeing differs from doing."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

import numpy as np

from probtui.lessons.shared_table import spoken_bars
from probtui.math.numerics.arrays import Array, floats
from probtui.math.numerics.rational import as_fraction
from probtui.math.tables.networks import (
    Parents,
    any_cause,
    belief,
    ends_are_independent,
    intervened,
    joint_of,
    parameter_count,
)
from probtui.model.controls import Choice, Number
from probtui.model.figures import BarList, BarSeries, Panels, Plot
from probtui.model.graphs import PEAK, VALLEY, Arrow, Node, brief, graph_plot
from probtui.model.layers import Role
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

A, B, C = range(3)
PARENTS: dict[str, Parents] = {"chain": ((), (A,), (B,)), "fork": ((B,), (), (B,)), "collider": ((), (A, C), ())}
NAMES = {"chain": ("advert", "crowd", "slow"), "fork": ("sales", "crowd", "slow"), "collider": ("crowd", "slow", "bug")}
ROOT = Fraction(1, 5)  # P(yes) for a node with no parents

BOOST, CROWD, SLOW = range(3)
CONFOUNDED: Parents = ((CROWD,), (), (BOOST, CROWD))
CROWDED = Fraction(1, 2)
SLOW_IF = np.array([[3, 8], [1, 6]]) * Fraction(1, 10)  # By boost, then by crowd


def in_network(state: "Settings") -> bool:
    return state.view == "network"


def in_simpson(state: "Settings") -> bool:
    return state.view == "simpson"


class Settings(State):
    structure = Choice("chain", tuple(PARENTS), when=in_network)
    observed = Choice("none", ("none", "middle"), when=in_network)
    first = Choice("unknown", ("unknown", "yes", "no"), when=in_network)
    on = Number(0.8, 0, 1, 0.05, when=in_network)
    off = Number(0.1, 0, 1, 0.05, when=in_network)
    habit = Number(0.8, 0, 1, 0.05, when=in_simpson)
    act = Choice("see", ("see", "do"), when=in_simpson)
    view = Choice("network", ("network", "simpson"))


def network_joint(state: Settings) -> Array:
    parents, on, off = PARENTS[state.structure], as_fraction(state.on), as_fraction(state.off)
    return joint_of(parents, [any_cause(len(own), on, off) if own else np.array(ROOT) for own in parents])


def known_middle(state: Settings) -> dict[int, int]:
    return {B: 1} if state.observed == "middle" else {}


def known_in(state: Settings) -> dict[int, int]:
    return known_middle(state) | ({} if state.first == "unknown" else {A: int(state.first == "yes")})


def arrows_of(parents: Parents) -> list[Arrow]:
    return [Arrow(parent, child) for child, own in enumerate(parents) for parent in own]


def node_label(name: str, share: float | None, known: int | None) -> Phrase:
    if known is not None:
        return say("is_yes" if known else "is_no", name=say(name))
    return say("node", name=say(name), p="?" if share is None else brief(share))


def drawn(
    names: tuple[str, ...], parents: Parents, joint: Array, known: Mapping[int, int], *, asked: str, lettered: bool
) -> Plot:
    """Each box holds its node's probability given what is known, unless its name is among those `asked` about."""
    nodes, places = [], VALLEY if parents[B] else PEAK
    for index, (name, place) in enumerate(zip(names, places, strict=True)):
        share = None if name in asked.split() else belief(joint, index, known)
        role, letter = Role.FOCUS if index in known else Role.DATA, "ABC"[index] * lettered
        nodes.append(Node(node_label(name, share, known.get(index)), place, share, role=role, aside=letter))
    arrows = arrows_of(parents)
    links = [say("link", start=say(names[one.start]), end=say(names[one.end])) for one in arrows]
    about = say("about_graph", links=links, nodes=[node.label for node in nodes])
    return graph_plot(nodes, arrows, title=say("graph_title"), about=about)


def network_plot(state: Settings, asked: str = "") -> Plot:
    names, parents = NAMES[state.structure], PARENTS[state.structure]
    return drawn(names, parents, network_joint(state), known_in(state), asked=asked, lettered=True)


def ends_bars(state: Settings) -> BarList:
    first, middle, last = map(say, NAMES[state.structure])
    joint, known = network_joint(state), known_middle(state)
    chances = floats([belief(joint, C, known | more) for more in ({}, {A: 1}, {A: 0})])  # type: ignore[arg-type]
    label = say("last_given", last=last, middle=middle) if known else say("last_alone", last=last)
    rows = [say("not_told"), say("is_yes", name=first), say("is_no", name=first)]
    return spoken_bars(rows, [BarSeries(label, chances, Role.POSTERIOR, 1)], say("ends_title"))


def boost_tables(habit: float) -> list[Array]:
    share = as_fraction(habit)
    return [np.array([1 - share, share]), np.array(CROWDED), SLOW_IF]


def boost_values(habit: float) -> Values:
    """The chance of a slow hour, with the boost and then without."""
    tables = boost_tables(habit)
    joint = joint_of(CONFOUNDED, tables)
    return {
        "seeing": [belief(joint, SLOW, {BOOST: boost}) for boost in (1, 0)],
        "doing": [belief(intervened(CONFOUNDED, tables, BOOST, boost), SLOW, {}) for boost in (1, 0)],
        "crowded": [belief(joint, SLOW, {BOOST: boost, CROWD: 1}) for boost in (1, 0)],
        "quiet": [belief(joint, SLOW, {BOOST: boost, CROWD: 0}) for boost in (1, 0)],
        "crowd_if_boost": belief(joint, CROWD, {BOOST: 1}),
    }


def boost_plot(state: Settings, asked: str = "") -> Plot:
    tables, parents = boost_tables(state.habit), CONFOUNDED
    joint = joint_of(parents, tables)
    if state.act == "do":
        joint, parents = intervened(parents, tables, BOOST, 1), ((), *parents[1:])
    plot = drawn(("boost", "crowd", "slow"), parents, joint, {BOOST: 1}, asked=asked, lettered=False)
    return replace(plot, title=say(f"{state.act}_title"))


def boost_bars(state: Settings, rows: str = "crowded quiet seeing doing", asked: tuple[int, ...] = ()) -> BarList:
    values = boost_values(state.habit)
    boosted, plain = floats([values[row] for row in rows.split()]).T
    series = [
        BarSeries(say("with_boost"), boosted, Role.DATA, 1, asked=asked),
        BarSeries(say("without_boost"), plain, Role.CONTRAST, 1, asked=asked),
    ]
    # "Seen" means something only beside "forced".
    names = ["all_hours" if row == "seeing" and "doing" not in rows else row for row in rows.split()]
    return spoken_bars([say(name) for name in names], series, say("slow_title"))


def simpson_readouts(values: Values) -> list[Phrase]:
    (slow_quiet, slow_crowded), (boosted, plain) = floats(SLOW_IF[1]), values["seeing"]
    weights = (("seen", values["crowd_if_boost"], boosted), ("done", float(CROWDED), values["doing"][0]))
    lines = [say(key, w=w, rest=1 - w, high=slow_crowded, low=slow_quiet, p=p) for key, w, p in weights]
    return [*lines, say("reversed" if boosted > plain else "not_reversed")]


def scene(state: Settings) -> Scene:
    joint, known = network_joint(state), known_middle(state)
    beliefs = [belief(joint, node, known_in(state)) for node in (A, B, C)]
    values = {
        "independent": ends_are_independent(joint, bool(known)),
        "beliefs": beliefs,
        "last_if_yes": belief(joint, C, known | {A: 1}),
        "last_if_no": belief(joint, C, known | {A: 0}),
        "joint": floats(joint),
        "parameters": parameter_count(PARENTS[state.structure]),
        **boost_values(state.habit),
    }
    if in_simpson(state):
        return Scene(Panels([boost_plot(state), boost_bars(state)]), values, simpson_readouts(values))
    verdict = ("independent" if values["independent"] else "dependent") + ("_given" if known else "_alone")
    readouts = [say(f"{state.structure}_factors"), say(verdict)]
    if None in (*beliefs, values["last_if_yes"], values["last_if_no"]):
        readouts.append(say("impossible"))
    return Scene(Panels([network_plot(state), ends_bars(state)], weights=(8, 7)), values, readouts)


def facts() -> Values:
    many = 20
    return {
        "root": float(ROOT),
        "many": many,
        "full": 2**many - 1,
        "linked": parameter_count([(), *[(0,)] * (many - 1)]),
    }


def is_at(state: Settings, structure: str, observed: str) -> bool:
    return in_network(state) and (state.structure, state.observed) == (structure, observed)


def passes_a_quarter(state: Settings, values: Values) -> bool:
    return is_at(state, "chain", "none") and abs(values["last_if_yes"] - values["last_if_no"] - 0.25) < 1e-9


def is_even_odds(state: Settings, values: Values) -> bool:
    return is_at(state, "collider", "middle") and state.first == "unknown" and values["beliefs"][C] == 0.5


LESSON = Lesson(
    "bayes-nets",
    Settings,
    scene,
    challenges=(
        Challenge("fading", passes_a_quarter, {"on": "0.6"}),
        Challenge("suspect", is_even_odds, {"structure": "collider", "observed": "middle", "off": "0.05"}),
        Challenge(
            "masked",
            lambda state, values: in_simpson(state) and values["seeing"][0] == values["seeing"][1],
            {"view": "simpson", "habit": "0.7"},
        ),
    ),
    source=(joint_of, belief, ends_are_independent, intervened),
    facts=facts,
)
