"""Text to read and scroll."""

from collections.abc import Callable

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.containers import VerticalScroll

from probtui.plot.look import Look
from probtui.widgets.drawn import Lines
from probtui.widgets.keys import key


class Page(VerticalScroll):
    BLANK = True
    BINDINGS = [
        key("down", "scroll_down", "scroll", "↑↓"),
        key("pagedown", "page_down", "page", "PgDn PgUp"),
    ]

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._lines = Lines()
        self._showing: object = None

    def compose(self) -> ComposeResult:
        yield self._lines

    def show(self, look: Look, subject: object, typeset: Callable[[], RenderableType]) -> None:
        """`typeset` is called only if the look or the subject has changed."""
        if (look, subject) != self._showing:
            self._showing = (look, subject)
            self._lines.show(look, typeset())
