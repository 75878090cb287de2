"""A graph of up to three nodes and their arrows, as an unframed plot.

A node is a box that fills from the left like a bar. Arrows run level or upright, so that a single character can be
their head. Lengths are shares of the plot, chosen to stay apart in 38 columns and 9 rows.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.layers import Area, Layer, Line, Marks, Note, Role, Shape
from probtui.model.phrase import Words

Place = tuple[float, float]

HALF_WIDTH, HALF_HEIGHT = 0.165, 0.13
GAP_ACROSS, GAP_UP = 0.03, 0.06  # Between a box and the end of an arrow
LANE_ACROSS, LANE_UP = 0.085, 0.075  # How far each of two opposite arrows keeps to its own side
LEFT, MIDDLE, RIGHT, UPPER, LOWER = HALF_WIDTH, 0.5, 1 - HALF_WIDTH, 0.74, 0.26

# Where the nodes go, from left to right.
PAIR = ((LEFT, MIDDLE), (RIGHT, MIDDLE))
VALLEY = ((LEFT, UPPER), (MIDDLE, LOWER), (RIGHT, UPPER))
PEAK = ((LEFT, LOWER), (MIDDLE, UPPER), (RIGHT, LOWER))


@dataclass(frozen=True)
class Node:
    label: Words
    place: Place
    share: float | None = None  # How much of the box is filled
    _: KW_ONLY
    role: Role = Role.DATA
    aside: Words = ""  # Just outside the box, away from the arrows


@dataclass(frozen=True)
class Arrow:
    start: int
    end: int
    label: Words = ""


def brief(probability: float) -> str:
    """At most five characters, for a box or an arrow. What is possible never reads as 0, nor what is unsure as 1."""
    text = f"{probability:.3f}".rstrip("0").rstrip(".")
    return f"≈{text}" if text in ("0", "1") and 0 < probability < 1 - 1e-12 else text


def graph_plot(nodes: Sequence[Node], arrows: Sequence[Arrow], **details: Any) -> Plot:
    """`details` are those of any figure."""
    layers = [layer for node in nodes for layer in _box(node)]
    pairs = {(arrow.start, arrow.end) for arrow in arrows}
    for arrow in arrows:
        route = _route(nodes[arrow.start].place, nodes[arrow.end].place, (arrow.end, arrow.start) in pairs)
        layers += _arrow(route, arrow.label)
    return Plot(Axis(0, 1), Axis(0, 1), layers, framed=False, **details)


def _box(node: Node) -> list[Layer]:
    x, y = node.place
    left, top, base = x - HALF_WIDTH, y + HALF_HEIGHT, y - HALF_HEIGHT
    layers: list[Layer] = [Area([left, x + HALF_WIDTH], top, base, faint=True, role=Role.PRIOR), Note(x, y, node.label)]
    if node.share:
        layers.append(Area([left, left + 2 * HALF_WIDTH * node.share], top, base, role=node.role))
    if node.aside:
        outward = 1 if y >= MIDDLE else -1
        layers.append(Note(x, y + outward * (HALF_HEIGHT + 1.5 * GAP_UP), node.aside, role=Role.ESTIMATE))
    return layers


def _route(start: Place, end: Place, two_way: bool) -> list[Place]:
    """The corners of an arrow. One that changes level has its upright leg at the node further from the middle."""
    (x0, y0), (x1, y1) = start, end
    across, up = (1 if x1 > x0 else -1), (1 if y1 > y0 else -1)
    beside, above = across * (HALF_WIDTH + GAP_ACROSS), up * (HALF_HEIGHT + GAP_UP)
    if y0 == y1:
        y = y0 + across * LANE_UP * two_way
        return [(x0 + beside, y), (x1 - beside, y)]
    if abs(x0 - MIDDLE) > abs(x1 - MIDDLE):  # Inward, by the inner lane
        x, y = x0 + across * LANE_ACROSS * two_way, y1 - up * LANE_UP * two_way
        return [(x, y0 + above), (x, y), (x1 - beside, y)]
    x, y = x1 + across * LANE_ACROSS * two_way, y0 - up * LANE_UP * two_way
    return [(x0 + beside, y), (x, y), (x, y1 - above)]


def _arrow(route: Sequence[Place], label: Words) -> list[Layer]:
    x, y = zip(*route, strict=True)
    head: Shape = ("right" if x[-1] > x[-2] else "left") if y[-1] == y[-2] else "up" if y[-1] > y[-2] else "down"
    layers: list[Layer] = [Line(x, y, role=Role.PRIOR), Marks(x[-1], y[-1], head, role=Role.ESTIMATE)]
    if label:  # On the first leg, and above the corner of an upright one, so that it cannot cover the head
        layers.append(Note((x[0] + x[1]) / 2, y[0] + (y[1] - y[0]) / 3, label, role=Role.ESTIMATE))
    return layers
