"""A page to read and scroll: the help, a lesson's source, a long message."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from probtui.content.catalogue import in_language, load
from probtui.model.phrase import Words
from probtui.render.canvas import BOLD, Canvas
from probtui.render.cells import width_of
from probtui.render.look import Look
from probtui.render.palette import Ink
from probtui.render.prose import Row, wrap
from probtui.screens.base import Screen
from probtui.widgets.commands import Command, command, shown_cap, stepping
from probtui.widgets.scroller import Scroller

if TYPE_CHECKING:
    from probtui.screens.shell import Shell


class ReaderScreen(Screen):
    """`rows` typesets the page for a look and a width. The key that opened it, `closer`, also closes it."""

    def __init__(self, shell: "Shell", title: Words, rows: Callable[[Look, int], Sequence[Row]], closer: str) -> None:
        super().__init__(shell)
        self._title, self._rows, self._closer = title, lru_cache(maxsize=1)(rows), closer
        self._scroller = Scroller()

    def scroll(self, rows: int) -> None:
        self._scroller.scroll(rows)

    def commands(self) -> list[Command]:
        return [
            stepping("scroll", "↑↓", self.scroll, "up", "down"),
            self._scroller.paging(),
            command("back", "Esc", self.shell.back, "escape", self._closer),
        ]

    def paint(self, canvas: Canvas) -> None:
        body = self.paint_header(canvas, self.look.words(self._title)).region(1, 0)
        self._scroller.paint(body, self.look, self._rows(self.look, body.width - 2))


def help_rows(look: Look, width: int) -> list[Row]:
    def said(entry: dict[str, str]) -> str:
        return look.words.spelt(in_language(entry, look.words.language))

    sections = load("interface/help")["section"]
    caps = {
        key["cap"]: " ".join(shown_cap(cap, look) for cap in key["cap"].split()) for s in sections for key in s["keys"]
    }
    column = max(map(width_of, caps.values())) + 4
    rows: list[Row] = []
    for section in sections:
        rows += [(), *wrap(said(section["title"]), width, Ink.TEXT | BOLD)]
        for key in section["keys"]:
            for index, row in enumerate(wrap(said(key), width - column)):
                cap = "" if index else caps[key["cap"]]
                rows.append(((f"  {cap}" + " " * (column - 2 - width_of(cap)), Ink.ACCENT | BOLD), *row))
    return rows
