"""How things are drawn for this user and terminal: language, theme, colours and characters."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from probtui.content.wording import Wording


@dataclass(frozen=True)
class Glyphs:
    level: str
    upright: str
    dashed_level: str
    dashed_upright: str
    track: str
    filled_track: str
    knob: str
    pointer: str
    thumb: str
    corners: str
    line: str
    cloud: str
    rug: str  # From one sample to a crowd
    more: str  # Above and below
    shades: str  # From light to heavy
    patterns: str  # Fills that differ without colour
    markers: str  # Lines that differ without colour
    people: str  # Filled and hollow, in pairs
    shapes: Mapping[str, str]


SHAPES = ("dot", "ring", "cross", "diamond", "fulcrum", "up", "down", "left", "right", "tick")
UNICODE = Glyphs(
    "─", "│", "╌", "┊", "─", "━", "●", "▸", "┃", "╭╮╰╯", "⠒", "⠢", "╷│┃", "↑↓",
    "░▒▓█", "░▓▒█▚╱╲", "•+×o~=#", "●○■□•·◆◇",
    dict(zip(SHAPES, "●○×◆▲↑↓←→│", strict=True)),
)  # fmt: skip
ASCII = Glyphs(
    "-", "|", "-", ":", "-", "=", "O", ">", "#", "++++", "*", ".", ",|H", "^v",
    ".:%#", ":#/%=\\$", "*+xo~@&", "#o@O+.&_",
    dict(zip(SHAPES, "@ox#A^v<>|", strict=True)),
)  # fmt: skip


@dataclass(frozen=True)
class Look:
    words: Wording = Wording()  # noqa: RUF009
    theme: str = "dark"
    depth: int = 24  # Bits of colour: 24, 8, 4, or 0 for none

    @property
    def ascii(self) -> bool:
        return self.words.ascii

    @property
    def glyphs(self) -> Glyphs:
        return ASCII if self.ascii else UNICODE

    @property
    def tinted(self) -> bool:
        """Whether fills can be washes of colour. Otherwise they are patterns, and lines get markers."""
        return self.depth >= 8

    def of_lesson(self, lesson: str) -> "Look":
        return replace(self, words=self.words.of_lesson(lesson))
