"""The palette as Rich styles. Text names its styles, so it needs no theme until it is shown."""

from collections.abc import Callable
from functools import cache

from rich.color import Color
from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment
from rich.style import Style
from rich.theme import Theme

from probtui.plot.palette import NAMED, Ink, rgb_of

# Flags that are added to an ink's number.
BOLD = 1 << 8
REVERSE = 1 << 9
INKS = {
    **NAMED,
    **{name.replace("ink", "lit"): ink | BOLD for name, ink in NAMED.items()},
    "strong": Ink.TEXT | BOLD,
    "heading": Ink.ACCENT | BOLD,
    "formula": NAMED["ink-truth"],
    "hint": NAMED["ink-truth"] | BOLD,
    "right": Ink.GOOD | BOLD,
    "chosen": Ink.TEXT | BOLD | REVERSE,
    "cursor": Ink.ACCENT | BOLD | REVERSE,
}


def _style(ink: int, colour: Callable[[int], Color]) -> Style:
    return Style(color=colour(ink & 255), bold=bool(ink & BOLD) or None, reverse=bool(ink & REVERSE) or None)


@cache
def style_of(theme: str, ink: int, paper: int | None = None) -> Style:
    colours = rgb_of(theme)
    style = _style(ink, lambda number: Color.from_rgb(*colours[number]))
    return style if paper is None else style + Style(bgcolor=Color.from_rgb(*colours[paper]))


@cache
def rich_theme(theme: str | None) -> Theme:
    """With no theme, a style's colour is just its ink's number."""
    return Theme({name: style_of(theme, ink) if theme else _style(ink, Color.from_ansi) for name, ink in INKS.items()})


@cache
def _console(theme: str | None) -> Console:
    return Console(theme=rich_theme(theme), markup=False, emoji=False, highlight=False, legacy_windows=False)


@cache
def _options(theme: str | None) -> ConsoleOptions:
    """Rich would ask the terminal for its size each time."""
    return _console(theme).options


def render_lines(renderable: RenderableType, width: int, theme: str | None = None) -> list[list[Segment]]:
    return list(Segment.split_lines(_console(theme).render(renderable, _options(theme).update_width(width))))


def plain_lines(renderable: RenderableType, width: int) -> list[str]:
    return ["".join(segment.text for segment in line).rstrip() for line in render_lines(renderable, width)]
