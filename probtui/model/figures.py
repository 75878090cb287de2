"""The kinds of figure, and how they are arranged. None has a language, a colour or a size."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal

from numpy.typing import ArrayLike

from probtui.model.axis import Axis
from probtui.model.layers import Layer, Role
from probtui.model.phrase import Phrase, Words


@dataclass(frozen=True, eq=False)
class Figure:
    _: KW_ONLY
    about: Phrase  # A sentence that stands for the picture, for those who cannot see it
    title: Words = ""
    name: str = ""  # By which a step shows it. One with no name is always shown
    edits: tuple[str, ...] = ()  # Controls that a click on it sets, and whose cursor it shows


@dataclass(frozen=True, eq=False)
class Plot(Figure):
    """Layers on two axes. `edits` names the control along x, then the one along y; "" skips one."""

    x: Axis
    y: Axis
    layers: Sequence[Layer]
    equal: bool = False  # One unit is as long on both axes, so circles are round
    framed: bool = True  # A diagram has no axes


@dataclass(frozen=True, eq=False)
class Grid(Figure):
    """A heatmap with the number in each cell; NaN is an undefined cell. Row 0 is at the top."""

    cells: ArrayLike
    rows: Sequence[Words]
    columns: Sequence[Words]
    row_title: Words = "Y"
    column_title: Words = "X"
    role: Role = Role.DATA
    diverging: bool = False
    full_scale: float | None = None  # The size that gets the strongest colour; by default the largest cell
    lit_row: int | None = None  # Everything else is dimmed
    lit_column: int | None = None
    bottom: "Margin | None" = None
    side: "Margin | None" = None
    asked: Collection[tuple[int, int]] = ()  # Cells that show a question mark, by row and column


@dataclass(frozen=True, eq=False)
class Margin:
    """Sums drawn as bars in a margin of a grid."""

    label: Words
    values: ArrayLike
    role: Role = Role.ESTIMATE
    name: str = ""
    asked: Collection[int] = ()


@dataclass(frozen=True, eq=False)
class BarSeries:
    """Negative values grow leftward; NaN is undefined."""

    label: Words
    values: ArrayLike
    role: Role = Role.DATA
    full_scale: float | None = None  # The size that fills the width; by default the largest value
    name: str = ""
    asked: Collection[int] = ()  # Entries that show a question mark and no bar


@dataclass(frozen=True, eq=False)
class BarList(Figure):
    """One named row for each item, and for each series a column of level bars with their numbers."""

    names: Sequence[Words]
    series: Sequence[BarSeries]
    heading: Words = ""
    lit: int | None = None


@dataclass(frozen=True, eq=False)
class Sheet(Figure):
    """Words and numbers in columns. Without a header it is a message or a short list."""

    header: Sequence[Words]
    rows: Sequence[Sequence[Words | float | None]]
    lit: int | None = None


@dataclass(frozen=True, eq=False)
class Tokens(Figure):
    """A strip of words with a number under each up to the current one. A click sets `edits` to a position from 1."""

    words: Sequence[Words]
    values: Sequence[float]
    current: int


@dataclass(frozen=True, eq=False)
class Group:
    label: Words
    count: int
    role: Role
    filled: bool = True
    faded: bool = False

    def called(self, label: Words) -> "Group":
        return replace(self, label=label)

    def fading(self, faded: bool) -> "Group":
        return replace(self, faded=faded)


@dataclass(frozen=True, eq=False)
class Crowd(Figure):
    """One symbol for each individual, group after group."""

    groups: Sequence[Group]


@dataclass(frozen=True, eq=False)
class Panels:
    """Figures that share the room in proportion to `weights`.

    `auto` puts them side by side on a short screen and one above the other on a tall one.
    """

    parts: Sequence["Figure | Panels"]
    direction: Literal["auto", "across", "down"] = "auto"
    weights: Sequence[float] = ()
    weights_down: Sequence[float] = ()  # If they differ when the figures are stacked


def figures_in(picture: Figure | Panels) -> Iterator[Figure]:
    if isinstance(picture, Panels):
        for part in picture.parts:
            yield from figures_in(part)
    else:
        yield picture
