"""The board with its falling balls, and the exact bars with their bell."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.distributions.discrete import Binomial
from probtui.math.distributions.galton import bounces, likely_counts, matching_gaussian
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.layers import Bars, Cloud, Layer, Line, Marks, Note, Role, Rule
from probtui.model.phrase import say

BALLS, MOST_ROWS, FEW_ROWS = 400, 30, 6
FALL, END = 12, 120  # In ticks of the clock: one ball's fall, and the whole run
RELEASES = (END - FALL) * np.linspace(0, 1, BALLS) ** 0.4  # A lone ball first, then a thickening stream
HEAP_TOP = 0.45  # The share of the picture's height that the bins take


@lru_cache(maxsize=4)
def routes(n: int, p: float, seed: int) -> Array:
    return bounces(n, p, BALLS, generator(seed))


def track(turns: ArrayLike) -> Array:
    """Where a ball is at each row, and last of all its bin: a bounce moves it half a bin."""
    moves = np.asarray(turns) - 0.5
    return moves.shape[-1] / 2 + np.insert(np.cumsum(moves, axis=-1), 0, 0, axis=-1)


def level(depth: ArrayLike, floor: float) -> Array:
    """The height at this share of the way from the first peg down to the bins."""
    return 0.97 - (0.97 - floor) * np.asarray(depth)


def pegs(n: int, floor: float) -> Layer:
    row, place = np.tril_indices(n)
    x, y = (n - row) / 2 + place, level(row / n, floor)
    return Marks(x, y, "ring", role=Role.PRIOR) if n <= FEW_ROWS else Cloud(x, y, role=Role.PRIOR)


def route_line(turns: ArrayLike, floor: float) -> tuple[Array, Array]:
    x = track(turns)
    return x, level(np.linspace(0, 1, x.shape[-1]), floor)


def board_with(n: int, layers: Sequence[Layer], floor: float, about: str, **numbers: object) -> Plot:
    across, upward = Axis(-0.5, n + 0.5, say("bin"), whole=True), Axis(0, 1, ticks={})
    return Plot(across, upward, [pegs(n, floor), *layers], about=say(about, n=n, **numbers), name="board")


def falling(turns: Array, depths: Array, floor: float) -> Layer:
    """Each ball on its own route, part of the way down."""
    n = turns.shape[1]
    x = [np.interp(depth * n, np.arange(n + 1), way) for depth, way in zip(depths, track(turns), strict=True)]
    return Marks(x, level(depths, floor))


def heap_at(n: int, p: float, time: int, seed: int) -> Array:
    return np.bincount(routes(n, p, seed)[time - RELEASES >= FALL].sum(axis=1), minlength=n + 1)


def board(n: int, p: float, time: int, seed: int) -> Plot:
    turns, depths, heap = routes(n, p, seed), (time - RELEASES) / FALL, heap_at(n, p, time, seed)
    bins, in_flight = np.arange(n + 1), (depths >= 0) & (depths < 1)
    # The scale gives way as the balls land, so that the first one shows and the last one fits.
    full = max(heap.max(), 3 + heap.max() * (BALLS / max(heap.sum(), 1)) ** 0.5)
    heights = HEAP_TOP * heap / full
    layers = [Bars(bins, heights, 0.7 if n <= 10 else 1), falling(turns[in_flight], depths[in_flight], HEAP_TOP)]
    if n <= FEW_ROWS:
        layers += [Note(x, 0, str(count)) for x, count in enumerate(heap.tolist()) if count]
    return board_with(n, layers, HEAP_TOP, "about_board", landed=int(heap.sum()), heap=heap)


def exact(n: int, p: float, k: int) -> Plot:
    count = Binomial(n, p)
    x = likely_counts(count, 0, min(n, MOST_ROWS))
    mass, width = count.density(x), float(x[1] - x[0]) if x.size > 1 else 1.0
    across, upward = Axis(x[0] - width / 2, x[-1] + width / 2, say("bin"), whole=True), Axis(0, 0.4, say("probability"))
    layers: list[Layer] = [
        Bars(x, mass, width, role=Role.TRUTH, faint=True),
        Bars(x[x <= k], mass[x <= k], width, role=Role.TRUTH, label=f"X ≤ {k}", name="at_most"),
        Bars(k, count.density(k), width, role=Role.FOCUS, label=f"X = {k}", name="chosen"),
    ]
    tops = [mass.max()]
    if bell := matching_gaussian(count):
        grid = across.grid(121)
        layers.append(Line(grid, bell.density(grid), role=Role.ESTIMATE, label=say("bell"), name="bell"))
        layers.append(Rule(x=k + 0.5, role=Role.ESTIMATE, name="edge"))
        tops.append(min(float(bell.density(bell.mu)), 1))
    about = say("about_exact", n=n, p=p, k=k, mean=count.mean, probability=float(count.density(k)))
    top = max(tops)
    upward = Axis(0, 1.1 * top, upward.label) if top < 0.2 else upward.up_to(top)
    return Plot(across, upward, layers, about=about, name="exact", edits=("k",))
