"""A rectangle of cells that everything is painted on."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

import numpy as np
from rich.console import RenderableType
from rich.segment import Segment

from probtui.plot.cells import CONTINUATION, FIRST_CLUSTER, SPACE, WIDE, decode, encode
from probtui.plot.palette import Ink
from probtui.plot.styles import BOLD, REVERSE, render_lines, style_of

Align = Literal["left", "centre", "right"]


class NoRoom(Exception):
    """A figure cannot be drawn at this size."""


@dataclass(frozen=True)
class Target:
    """A place that answers the mouse. `meaning` turns a column and row within it into what was pointed at."""

    left: int
    top: int
    width: int
    height: int
    meaning: Callable[[int, int], Any]

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.left < self.width and 0 <= y - self.top < self.height

    def at(self, x: int, y: int) -> Any:
        """What is pointed at from there, or from the nearest place inside."""
        return self.meaning(min(max(x - self.left, 0), self.width - 1), min(max(y - self.top, 0), self.height - 1))


class Canvas:
    """`ink` is a colour number plus BOLD or REVERSE; `paper` is a colour number."""

    def __init__(self, width: int, height: int, paper: int = Ink.PAGE) -> None:
        self.width, self.height = width, height
        self.left = self.top = 0
        self.glyph = np.full((height, width), SPACE, np.uint32)
        self.ink = np.full((height, width), Ink.TEXT, np.uint16)
        self.paper = np.full((height, width), paper, np.uint8)
        self.targets: list[Target] = []
        self.clipped: list[str] = []  # What did not fit; tests hold this empty
        self.vectors: list[Any] | None = None  # If a list, plots leave their layers in it and do not paint them

    def region(self, x: int, y: int, width: int | None = None, height: int | None = None) -> "Canvas":
        """A window onto the same cells, by default reaching to the right and bottom edges."""
        x, y = max(x, 0), max(y, 0)
        rows = slice(y, None if height is None else y + max(height, 0))
        columns = slice(x, None if width is None else x + max(width, 0))
        part = copy(self)
        part.glyph, part.ink, part.paper = self.glyph[rows, columns], self.ink[rows, columns], self.paper[rows, columns]
        part.height, part.width = part.glyph.shape
        part.left, part.top = self.left + x, self.top + y
        return part

    def write(
        self, x: int, y: int, text: str, ink: int = Ink.TEXT, paper: int | None = None, align: Align = "left"
    ) -> int:
        """Write one line that starts, is centred or ends at x. Returns the column after it."""
        codes = encode(text)
        if align != "left":
            x -= len(codes) if align == "right" else len(codes) // 2
        end = x + len(codes)
        if x < 0 or end > self.width or not 0 <= y < self.height:
            if text.strip():
                self.clipped.append(text)
            if x >= self.width or end <= 0 or not 0 <= y < self.height:
                return end
            codes, x = codes[max(-x, 0) : self.width - x], max(x, 0)
        self.glyph[y, x:end] = codes
        self.ink[y, x:end] = ink
        if paper is not None:
            self.paper[y, x:end] = paper
        return end

    def print(self, renderable: RenderableType, top: int = 0) -> int:
        """Returns the row after the last."""
        lines = render_lines(renderable, self.width)
        for y, line in enumerate(lines, top):
            x = 0
            for text, style, _ in line:
                colour = style.color.number if style and style.color else None
                x = self.write(x, y, text, (colour or Ink.TEXT) | BOLD * bool(style and style.bold))
        return top + len(lines)

    def fill(self, character: str = " ", ink: int = Ink.TEXT, paper: int | None = None) -> None:
        self.glyph[:], self.ink[:] = ord(character), ink
        if paper is not None:
            self.paper[:] = paper

    def paste(self, other: "Canvas") -> None:
        """Copy as much of another canvas as fits."""
        corner = np.s_[: min(self.height, other.height), : min(self.width, other.width)]
        self.glyph[corner], self.ink[corner] = other.glyph[corner], other.ink[corner]
        self.paper[corner] = other.paper[corner]

    def on_click(self, meaning: Callable[[int, int], Any]) -> None:
        self.targets.append(Target(self.left, self.top, self.width, self.height, meaning))

    def mend(self) -> None:
        """Blank what is left of wide characters that were half overwritten."""
        lead, rest = self.glyph >= WIDE, self.glyph == CONTINUATION
        whole = lead[:, :-1] & rest[:, 1:]
        lead[:, :-1] &= ~whole
        rest[:, 1:] &= ~whole
        self.glyph[lead | rest] = SPACE
        # Both halves take the first one's colours, as they do in a terminal.
        self.ink[:, 1:][whole], self.paper[:, 1:][whole] = self.ink[:, :-1][whole], self.paper[:, :-1][whole]

    def lines(self) -> list[str]:
        self.mend()
        return ["".join(map(decode, row)).rstrip() for row in self.glyph.tolist()]

    def segments(self, theme: str) -> list[list[Segment]]:
        """Each row as runs of one style. A blank takes the ink before it, which makes the runs longer."""
        self.mend()
        inked = (self.glyph != SPACE) | (self.ink >= REVERSE) | np.roll(self.ink >= REVERSE, 1, axis=1)
        source = np.maximum.accumulate(inked * np.arange(self.width), axis=1)
        looks = np.take_along_axis(self.ink, source, axis=1).astype(np.int32) << 8 | self.paper
        starts = np.flatnonzero(np.diff(looks, prepend=-1))
        codes = self.glyph.ravel()
        is_plain = CONTINUATION < codes.min(initial=SPACE) <= codes.max(initial=SPACE) < FIRST_CLUSTER
        cells = codes.tobytes().decode("utf-32-le") if is_plain else list(map(decode, codes.tolist()))
        rows: list[list[Segment]] = [[] for _ in range(self.height)]
        for (start, end), look in zip(
            pairwise([*starts.tolist(), codes.size]), looks.ravel()[starts].tolist(), strict=True
        ):
            rows[start // self.width].append(Segment("".join(cells[start:end]), style_of(theme, look >> 8, look & 255)))
        return rows
