"""What a plot is made of, in data coordinates. Fills are painted first, then lines, then marks and notes.

A layer with a `label` gets an entry in the legend. NaN leaves a gap, and whatever leaves the axes is cut off.
"""

from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import Literal

from numpy.typing import ArrayLike

from probtui.model.phrase import Words


class Role(Enum):
    """What a series means. A role has the same colour in every lesson."""

    DATA = auto()  # Samples, observations, the first of two things compared
    TRUTH = auto()  # The true distribution or value
    ESTIMATE = auto()  # What is computed from data: a fit, a best value
    PRIOR = auto()  # A prior, or any quiet reference
    POSTERIOR = auto()  # A posterior, or another combination of two series
    CONTRAST = auto()  # The rival, the error, the miss
    FOCUS = auto()  # What the learner is moving


Shape = Literal["dot", "ring", "cross", "diamond", "fulcrum", "up", "down", "left", "right", "tick"]


@dataclass(frozen=True, eq=False)
class Layer:
    _: KW_ONLY
    role: Role = Role.DATA
    label: Words = ""
    name: str = ""  # By which a step shows or lights it. One with no name is always shown
    faded: bool = False  # While another is lit


@dataclass(frozen=True, eq=False)
class Line(Layer):
    """A curve. A two-dimensional `y` draws one curve for each row."""

    x: ArrayLike
    y: ArrayLike
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Segments(Layer):
    """Straight strokes from (x0, y0) to (x1, y1): stems, intervals, residuals. Arguments broadcast."""

    x0: ArrayLike
    y0: ArrayLike
    x1: ArrayLike
    y1: ArrayLike
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Rule(Layer):
    """A thin line right across the plot, upright at `x` or level at `y`."""

    x: float | None = None
    y: float | None = None


@dataclass(frozen=True, eq=False)
class Area(Layer):
    """The region between `base` and `y`, for increasing `x`. Two x values make a rectangle."""

    x: ArrayLike
    y: ArrayLike
    base: ArrayLike = 0.0
    faint: bool = False


@dataclass(frozen=True, eq=False)
class Bars(Layer):
    """Upright bars centred on `x`. Touching bars make a histogram."""

    x: ArrayLike
    height: ArrayLike
    width: float = 0.6
    faint: bool = False


@dataclass(frozen=True, eq=False)
class Cloud(Layer):
    """Many fine points."""

    x: ArrayLike
    y: ArrayLike


@dataclass(frozen=True, eq=False)
class Marks(Layer):
    """A few points, each a whole character."""

    x: ArrayLike
    y: ArrayLike
    shape: Shape = "dot"


@dataclass(frozen=True, eq=False)
class Rug(Layer):
    """A tick for each sample along the foot of the plot, taller where they crowd."""

    x: ArrayLike


@dataclass(frozen=True, eq=False)
class Field(Layer):
    """A heatmap over the whole plot: `strength[row, column]` from 0 to 1, with row 0 at the bottom.

    Where several fields overlap, the strongest shows.
    """

    strength: ArrayLike


@dataclass(frozen=True, eq=False)
class Note(Layer):
    """Words at a place, or `rows_up` text rows above it; moved inward if they would leave the plot."""

    x: float
    y: float
    text: Words
    align: Literal["left", "centre", "right"] = "centre"
    rows_up: int = 0
