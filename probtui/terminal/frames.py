"""What the screen should show and what it does show, and the escape codes that take it from one to the other."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress, count
from operator import ne

from rich.segment import Segment
from rich.style import Style

from probtui.plot.cells import decode, encode
from probtui.terminal.pen import RESET, Attributes, Pen

Cell = tuple[str, Attributes]  # The right half of a wide character has no text
UNKNOWN: Cell = ("", Attributes("", "", "", ""))
BRIDGE = 3  # Up to this many unchanged blanks are cheaper to write again than to jump over
# What Textual's own widgets draw: the ends of a scrollbar's thumb, and a line that is cut short.
IN_ASCII = str.maketrans("▁▂▃▄▅▆▇…", "       ~")


class Frames:
    def __init__(self, theme: str, depth: int, ascii: bool) -> None:
        self._pen, self._ascii = Pen(theme, depth), ascii
        self._cells = lru_cache(maxsize=1024)(self._split)
        self._attributes = lru_cache(maxsize=512)(self._pen.attributes)
        self._wanted: dict[int, list[Cell]] = {}
        self._shown: dict[int, list[Cell]] = {}
        self._changed: set[int] = set()
        self._at: tuple[int, int] | None = None
        self._opening = RESET
        self.caret: tuple[int, int] | None = None  # Where an input method should compose

    def _split(self, text: str, style: Style | None) -> list[Cell]:
        inked = self._attributes(style)
        blank = inked if inked.reverse == "7" else inked._replace(ink="", weight="")
        text = text.translate(IN_ASCII) if self._ascii else text
        characters = text if text.isascii() else map(decode, encode(text).tolist())
        return [(character, blank if character == " " else inked) for character in characters]

    def paint(self, x: int, y: int, segments: Iterable[Segment]) -> None:
        cells: list[Cell] = []
        for text, style, _ in segments:
            cells += self._cells(text, style)
        row = self._wanted.setdefault(y, [])
        row += [UNKNOWN] * (x - len(row))
        row[x : x + len(cells)] = cells
        self._changed.add(y)

    def changes(self) -> str:
        parts = []
        for y in sorted(self._changed):
            row, before = self._wanted[y], self._shown.get(y, [])
            before += [UNKNOWN] * (len(row) - len(before))
            for x in compress(count(), map(ne, row, before)):
                character, attributes = row[x]
                if character:
                    parts += [self._move(x, y, row), self._pen.switch(attributes), character]
                    following = x + 1 + (x + 1 < len(row) and not row[x + 1][0])
                    self._at = (following, y) if following < len(row) else None
            self._shown[y] = row.copy()
        self._changed.clear()
        if self.caret and self.caret != self._at:
            parts.append(self._move(*self.caret, []))
            self._at = self.caret
        if parts:
            parts.insert(0, self._opening)
            self._opening = ""
        return "".join(parts)

    def _move(self, x: int, y: int, row: list[Cell]) -> str:
        if self._at is None or self._at[1] != y or self._at[0] > x:
            return f"\x1b[{y + 1};{x + 1}H"
        gap = x - self._at[0]
        if not gap:
            return ""
        if gap <= BRIDGE and row and row[x - gap][0] == " " and row[x - gap : x] == [row[x - gap]] * gap:
            return self._pen.switch(row[x - gap][1]) + " " * gap
        return f"\x1b[{gap}C"
