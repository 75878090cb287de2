"""The Dirichlet distribution: counts of several outcomes sharpen a belief on the simplex."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from probtui.math.estimation.dirichlet import (
    dirichlet_log_density,
    dirichlet_mean,
    dirichlet_mode,
    dirichlet_posterior,
    dirichlet_sd,
    multinomial,
)
from probtui.math.information.softmax import CORNERS, simplex_point
from probtui.math.numerics.arrays import Array, normalised
from probtui.math.sampling.seeds import generator
from probtui.model.axis import Axis
from probtui.model.cell_controls import Numbers
from probtui.model.controls import Number, Seed
from probtui.model.figures import BarList, BarSeries, Panels, Plot
from probtui.model.layers import Area, Field, Layer, Line, Marks, Note, Role, Rule, Shape
from probtui.model.lesson import Challenge, Lesson, Playback, Scene, Values
from probtui.model.phrase import InputError, Words, say
from probtui.model.state import State

COUNTS = (5.0, 2.0, 0.0)
ALPHAS = (0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 4, 5, 6, 7, 8, 10, 15)
THROWS = 100  # Playback stops at this total
ACROSS, UPWARD = Axis(-0.1, 1.1), Axis(-0.1, 0.97)
ROWS, COLUMNS = 72, 120  # Of the heatmap
RIM = 0.06
FULL_SHADE = 6  # The least density that gets the strongest shade, so that a flat belief looks faint


class Settings(State):
    counts = Numbers(COUNTS, 0, 50, 1, symbol="n", limits=(0, 1e6), sizes=(2, 10))
    alpha = Number(2, 0.1, 20, ALPHAS, symbol="α", limits=(1e-6, 1e6))
    seed = Seed()


def check(state: Settings) -> None:
    for count in state.counts:
        if count % 1:
            raise InputError("errors:not_whole", name="counts", value=count)


def names_of(size: int) -> list[Words]:
    return [say("rock"), say("paper"), say("scissors")] if size == 3 else [str(k + 1) for k in range(size)]


@cache
def heatmap_points() -> tuple[Array, Array]:
    """Which of the heatmap's cells lie inside the triangle, and the θ of each of those."""
    x, y = np.meshgrid(ACROSS.grid(2 * COLUMNS + 1)[1::2], UPWARD.grid(2 * ROWS + 1)[1::2])
    theta = np.stack([x, y, np.ones_like(x)], axis=-1) @ np.linalg.inv(np.column_stack([CORNERS, np.ones(3)]))
    inside = (theta > 0).all(axis=-1)
    return inside, theta[inside]


def shading(a: Array) -> Array:
    """In proportion to the density. The rim may be infinite, so it does not set the scale."""
    inside, theta = heatmap_points()
    density, strength = np.exp(dirichlet_log_density(a, theta)), np.zeros(inside.shape)
    peak = density[theta.min(axis=1) > RIM].max() if a.min() < 1 else density.max()
    strength[inside] = np.minimum(density / max(peak, FULL_SHADE * min(a.min(), 1)), 1)
    return strength


def mark(theta: ArrayLike, shape: Shape, role: Role, label: Words, name: str = "") -> Marks:
    x, y = simplex_point(theta)
    return Marks(x, y, shape, role=role, label=label, name=name)


def triangle(a: Array, mode: Array | None, role: Role = Role.POSTERIOR) -> Plot:
    """Outcomes after the second share a corner: their sum is Dirichlet too, with the sum of their numbers."""
    merged, is_merged = np.append(a[:2], a[2:].sum()), a.size > 3
    names: Sequence[Words] = ["1", "2", say("others")] if is_merged else names_of(3)
    layers: list[Layer] = [
        Field(shading(merged), role=role, name="heat"),
        Line(*np.vstack([CORNERS, CORNERS[0]]).T, role=Role.PRIOR),
        *(Note(x, y, name, rows_up=1 if y else -1) for name, (x, y) in zip(names, CORNERS, strict=True)),
    ]
    if mode is not None and not is_merged:  # Merging keeps the mean, but moves the peak
        layers.append(mark(mode, "cross", role=Role.CONTRAST, label="MAP", name="map"))
    mean = dirichlet_mean(merged)
    layers.append(mark(mean, "dot", role=Role.ESTIMATE, label=say("mean"), name="mean"))
    about = say("about_triangle", names=names, a=merged, mean=mean, sd=dirichlet_sd(merged))
    title = say("prior" if role is Role.PRIOR else "posterior")
    return Plot(ACROSS, UPWARD, layers, framed=False, title=title, about=about, name="triangle")


def edge(a: Array, mode: Array | None) -> Plot:
    """With two outcomes the simplex is a line, and the Dirichlet is a Beta."""
    mean, sd = dirichlet_mean(a)[0], dirichlet_sd(a)[0]
    x = np.union1d(np.linspace(0.002, 0.998, 125), mean + sd * np.linspace(-4, 4, 41))
    x = x[(x > 0) & (x < 1)]
    y = np.exp(dirichlet_log_density(a, np.column_stack([x, 1 - x])))
    layers: list[Layer] = [
        Area(x, y, role=Role.POSTERIOR, faint=True),
        Line(x, y, role=Role.POSTERIOR),
        Rule(x=mean, role=Role.ESTIMATE, label=say("mean")),
    ]
    if mode is not None:
        layers.append(Rule(x=mode[0], role=Role.CONTRAST, label="MAP"))
    upward = Axis(0, 4, say("posterior")).up_to(y if a.min() >= 1 else y[(x > 0.01) & (x < 0.99)])
    return Plot(Axis(0, 1, "θ₁"), upward, layers, about=say("about_edge", a=a, mean=mean, sd=sd))


def count_bars(state: Settings) -> BarList:
    mean = dirichlet_mean(dirichlet_posterior(state.counts, state.alpha))
    return BarList(
        names_of(len(state.counts)),
        [
            BarSeries(say("count"), state.counts, Role.DATA, 5),
            BarSeries(say("mean"), mean, Role.ESTIMATE, 0.6, name="next"),
        ],
        edits=("counts",),
        about=say("about_counts", counts=state.counts, mean=mean),
        name="counts",
    )


def beside(belief: Plot, bars: BarList) -> Panels:
    """A heatmap fills its panel, so the panel is kept near the triangle's own shape."""
    return Panels([belief, bars], "auto" if len(bars.names) <= 4 else "across", (1, 1), (4, 1))


def scene(state: Settings) -> Scene:
    counts, alpha = state.counts, state.alpha
    a, mode = dirichlet_posterior(counts, alpha), dirichlet_mode(counts, alpha)
    mean, sd = dirichlet_mean(a), dirichlet_sd(a)
    values = {"posterior_mean": mean, "map": mode, "posterior_alpha": a, "posterior_sd": sd}
    readouts = [
        say("updated", a=a) if a.size <= 4 else say("updated_many", alpha=alpha),
        say("first_mean", n=counts[0], alpha=alpha, total=a.sum(), mean=mean[0]),
    ]
    if mode is None:
        readouts.append(say("flat" if alpha == 1 else "unbounded"))
    else:
        readouts.append(say("first_map", top=a[0] - 1, bottom=a.sum() - a.size, map=mode[0]))
    readouts.append(say("first_sd", sd=sd[0]))
    return Scene(beside((edge if a.size == 2 else triangle)(a, mode), count_bars(state)), values, readouts)


def habit(size: int) -> Array:
    """The true θ from which playback draws."""
    return normalised(np.arange(size, 0, -1))


def throw(state: Settings) -> Settings | None:
    """Each throw has a random stream of its own, so a run can be paused and resumed."""
    size, total = len(state.counts), round(sum(state.counts))
    if total >= THROWS:
        return None
    thrown = generator(state.seed, total).choice(size, p=habit(size))
    return state.replace(counts=tuple(count + int(k == thrown) for k, count in enumerate(state.counts)))


def is_mean(values: Values, wanted: Sequence[float]) -> bool:
    return len(values["posterior_mean"]) == len(wanted) and bool(
        np.allclose(values["posterior_mean"], wanted, 1e-12, 0)
    )


LESSON = Lesson(
    "dirichlet",
    Settings,
    scene,
    challenges=(
        Challenge("raw_shares", lambda state, values: state.counts == COUNTS and state.alpha == 1, {"alpha": "1"}),
        Challenge(
            "aim",
            lambda state, values: state.alpha == 1 and is_mean(values, (0.5, 0.3, 0.2)),
            {"alpha": "1", "counts": "4,2,1"},
        ),
        Challenge(
            "sharp",
            lambda state, values: (
                state.alpha == 1 and is_mean(values, [1 / 3] * 3) and 0.045 < values["posterior_sd"][0] < 0.05
            ),
            {"alpha": "1", "counts": "30,30,30"},
        ),
    ),
    source=(multinomial, dirichlet_log_density, dirichlet_posterior, dirichlet_mean, dirichlet_mode),
    facts=lambda: {"habit": habit(3), "throws": THROWS},
    playback=Playback(throw, lambda state: state.replace(counts=(0.0,) * len(state.counts)), 0.15),
    check=check,
)
