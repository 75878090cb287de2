"""Styled text as escape codes, sending only the attributes that change and only colours that the terminal has."""

from typing import NamedTuple

from rich.color import Color
from rich.style import Style

from probtui.plot.palette import colour_code

RESET = "\x1b[0m"


class Attributes(NamedTuple):
    """SGR parameters. An empty one leaves that attribute as it is."""

    paper: str
    ink: str
    weight: str
    reverse: str


class Pen:
    """Remembers the terminal's current attributes, starting from its defaults."""

    def __init__(self, theme: str, depth: int) -> None:
        self._theme, self._depth = theme, depth
        self._current = list(self.attributes(None))

    def attributes(self, style: Style | None) -> Attributes:
        style = style or Style.null()
        paper, ink = self._colour(style.bgcolor, paper=True), self._colour(style.color, paper=False)
        return Attributes(paper, ink, "1" if style.bold else "22", "7" if style.reverse else "27")

    def _colour(self, colour: Color | None, paper: bool) -> str:
        if colour is None or colour.is_default:
            return ("49" if self._depth >= 8 else "") if paper else ("39" if self._depth else "")
        return colour_code(self._theme, self._depth, colour.get_truecolor(), paper)

    def switch(self, wanted: Attributes) -> str:
        changes = []
        for index, code in enumerate(wanted):
            if code and code != self._current[index]:
                self._current[index] = code
                changes.append(code)
        return f"\x1b[{';'.join(changes)}m" if changes else ""
