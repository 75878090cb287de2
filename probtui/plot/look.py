"""How things are drawn for this user and terminal: language, theme, colours and characters."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import get_args

from probtui.model.layers import Shape
from probtui.text.wording import Wording

CURVES = ("fine", "bold")


@dataclass(frozen=True)
class Glyphs:
    upright: str
    track: str
    filled_track: str
    knob: str
    pointer: str
    rug: str  # From one sample to a crowd
    shades: str  # From light to heavy
    rising: str  # A bar's top, from empty to full
    people: str  # Filled and hollow, in pairs
    # Each of these tells series apart without colour.
    level_rules: str
    upright_rules: str
    patterns: str
    markers: str
    shapes: Mapping[str, str]


UNICODE = Glyphs(
    upright="│",
    track="─",
    filled_track="━",
    knob="●",
    pointer="▸",
    rug="╷│┃",
    shades="░▒▓█",
    rising=" ▁▂▃▄▅▆▇█",
    people="●○■□•·◆◇",
    level_rules="╌─┄━",
    upright_rules="┊│╎┃",
    patterns="░▓▒█▚╱╲",
    markers="•+×o~=#",
    shapes=dict(zip(get_args(Shape), "●○×◆▲↑↓←→│", strict=True)),
)
ASCII = Glyphs(
    upright="|",
    track="-",
    filled_track="=",
    knob="O",
    pointer=">",
    rug=",|H",
    shades="_:=#",
    rising=" _.=#",
    people="#o@O+.&_",
    level_rules="-=_~",
    upright_rules="!|;:",
    patterns=":#/%=\\$",
    markers="*+xo~@&",
    shapes=dict(zip(get_args(Shape), "@oxXA^v<>|", strict=True)),
)


@dataclass(frozen=True)
class Look:
    words: Wording = Wording()  # noqa: RUF009
    theme: str = "dark"
    depth: int = 24  # Bits of colour: 24, 8, 4, or 0 for none
    curves: str = "fine"  # Or "bold": in quarter blocks, for a projector or a font with no braille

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
