"""A list that narrows as you type: search, the glossary, distributions and columns."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING

from probtui.model.phrase import Words
from probtui.render.canvas import BOLD, Canvas
from probtui.render.cells import shortened, width_of
from probtui.render.palette import Ink
from probtui.render.prose import paint_rows, wrap
from probtui.screens.base import Screen
from probtui.widgets.commands import Command, command, stepping
from probtui.widgets.scroller import paint_scrollbar, window_on
from probtui.widgets.text_field import TextField

if TYPE_CHECKING:
    from probtui.screens.shell import Shell

DETAIL_ROWS = 3


def folded(text: str) -> str:
    """Without case, spaces or accents, and with Korean as jamo, so that a half-typed syllable matches."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


@dataclass(frozen=True)
class Entry:
    cells: Sequence[str]
    detail: str
    choose: Callable[[], object]
    also: Sequence[str] = ()  # Other names that find it

    @cached_property
    def names(self) -> list[str]:
        return [folded(name) for name in (self.cells[0], *self.also)]

    def distance(self, query: str) -> int | None:
        """Lower for a better match; None for none."""
        wanted = folded(query)
        tests = (
            wanted in self.names,
            any(name.startswith(wanted) for name in self.names),
            any(wanted in name for name in self.names),
            all(folded(word) in folded(" ".join((*self.cells, *self.also, self.detail))) for word in query.split()),
        )
        return tests.index(True) if any(tests) else None


class PickerScreen(Screen):
    def __init__(self, shell: "Shell", title: Words, entries: Sequence[Entry]) -> None:
        super().__init__(shell)
        self._title, self._entries = title, entries
        self._field = TextField()
        self._query, self._found = "", list(entries)
        self._selected = self._top = 0

    @property
    def field(self) -> TextField:
        return self._field

    @property
    def found(self) -> list[Entry]:
        if self._query != self._field.text:
            self._query, self._selected = self._field.text, 0
            query = self._query[:100]
            ranked = [(rank, entry) for entry in self._entries if (rank := entry.distance(query)) is not None]
            self._found = [entry for _, entry in sorted(ranked, key=lambda pair: pair[0] * bool(folded(query)))]
        return self._found

    def commands(self) -> list[Command]:
        page = self.shell.height - DETAIL_ROWS - 6
        jumps = {"pageup": -page, "pagedown": page, "tab": 1, "shift+tab": -1}
        return [
            stepping("choose", "↑↓", self.scroll, "up", "down"),
            command("open", "⏎", self._choose_selected, "enter"),
            Command("page", "", {key: partial(self.scroll, rows) for key, rows in jumps.items()}),
        ]

    def scroll(self, rows: int) -> None:
        last = len(self.found) - 1
        self._selected = max(min(self._selected + rows, last), 0)

    def _choose_selected(self) -> None:
        if self.found:
            self._choose(self.found[self._selected])

    def _choose(self, entry: Entry) -> None:
        self.shell.back()
        entry.choose()

    def paint(self, canvas: Canvas) -> None:
        look, found = self.look, self.found
        body = self.paint_header(canvas, look.words(self._title), status=f"{len(found)}/{len(self._entries)}")
        self._field.paint(body.region(1, 1, body.width - 2, 1), look.words.text("screens:type_to_search"))
        rows = body.region(0, 3, None, body.height - 4 - DETAIL_ROWS)
        if not found:
            rows.write(2, 0, look.words.text("screens:nothing_found"), Ink.DIM)
            return
        columns = zip(*(entry.cells for entry in self._entries), strict=True)
        widths = [max(map(width_of, column)) for column in columns]
        while sum(widths) + 2 * len(widths) > rows.width - 2:
            widths[widths.index(max(widths))] -= 1
        self._top = window_on(self._selected, self._top, rows.height, len(found))
        for y, entry in enumerate(found[self._top :][: rows.height]):
            row, selected, x = rows.region(0, y, rows.width - 1, 1), self._top + y == self._selected, 2
            row.button(partial(self._choose, entry))
            if selected:
                row.fill(paper=Ink.SELECTED)
                row.write(0, 0, look.glyphs.pointer, Ink.ACCENT)
            for cell, width in zip(entry.cells, widths, strict=True):
                row.write(x, 0, shortened(cell, width, look.ascii), Ink.DIM if x > 2 else Ink.TEXT | BOLD * selected)
                x += width + 2
        paint_scrollbar(rows, look, self._top, len(found))
        detail = wrap(found[self._selected].detail, body.width - 3)[:DETAIL_ROWS]
        paint_rows(body.region(2, body.height - DETAIL_ROWS), detail)
