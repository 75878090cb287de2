"""Widgets that change on every key. They use Textual's Line API, and draw once for each change of content."""

from collections.abc import Sequence
from itertools import takewhile
from operator import is_
from typing import Any

from rich.console import RenderableType
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from probtui.plot.look import Look
from probtui.plot.palette import Ink
from probtui.plot.styles import render_lines, style_of


class Drawn(Widget):
    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.look = Look()
        self._content: Any = None
        self._base: Style | None = None
        self._drawn: tuple[Size, list[Strip]] | None = None

    def draw(self, width: int, height: int) -> Sequence[Sequence[Segment]]:
        raise NotImplementedError

    def changed_to(self, look: Look, content: Any) -> bool:
        """Draw again, unless this is what is there."""
        if (look, content) == (self.look, self._content):
            return False
        self.look, self._content, self._drawn = look, content, None
        self.refresh()
        return True

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._base = self._drawn = None

    def render_lines(self, crop: Region) -> list[Strip]:
        width, height = size = self.outer_size
        if self._drawn is None or self._drawn[0] != size:
            base = self._base = self._base or self.rich_style
            lines = [*self.draw(width, height), *[()] * height][:height]
            self._drawn = size, [self.as_strip(line, width, base) for line in lines]
        return [strip.crop(crop.x, crop.right) for strip in self._drawn[1][crop.y : crop.bottom]]

    def as_strip(self, line: Sequence[Segment], width: int, base: Style) -> Strip:
        styled = [Segment(text, base + style) for text, style, _ in line]
        return Strip(Segment.adjust_line_length(styled, width, base), width)


class Lines(Drawn):
    """Rich renderables, one under another."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id)
        self._rendered: dict[int, list[list[list[Segment]]]] = {}  # For each width, the lines of each part

    def show(self, look: Look, *parts: RenderableType) -> None:
        before = (self._content or ()) if look == self.look else ()
        if self.changed_to(look, parts):
            kept = sum(takewhile(bool, map(is_, before, parts)))  # A story grows at its end
            self._rendered = {width: blocks[:kept] for width, blocks in self._rendered.items() if kept}
            width, height = self.outer_size
            if not width or (self.styles.is_auto_height and self._height(width) != height):
                self.refresh(layout=True)

    def lines_for(self, width: int) -> list[list[Segment]]:
        blocks, parts = self._rendered.setdefault(width, []), self._content or ()
        blocks += [render_lines(part, max(width, 1), self.look.theme) for part in parts[len(blocks) :]]
        return [line for block in blocks for line in block]

    def draw(self, width: int, height: int) -> list[list[Segment]]:
        return self.lines_for(width)

    def _height(self, width: int) -> int:
        return max(len(self.lines_for(width)), int(self.styles.min_height.value) if self.styles.min_height else 0)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._height(width)


class Readouts(Lines):
    """With a rule between it and the controls. It never shrinks, so the figure holds still as numbers change length."""

    def __init__(self) -> None:
        super().__init__("readouts")
        self.least_height = self._tallest = 0

    def forget_height(self) -> None:
        self._tallest = 0

    def _height(self, width: int) -> int:
        tallest = self._tallest if width == self.outer_size.width else 0
        self._tallest = max(len(self.lines_for(width - 2)), self.least_height, tallest)
        return self._tallest

    def draw(self, width: int, height: int) -> list[list[Segment]]:
        rule = Segment(
            f"{self.look.glyphs.upright if self.least_height else ' '} ", style_of(self.look.theme, Ink.FAINT)
        )
        return [[rule, *line] for line in [*self.lines_for(width - 2), *[[]] * height]]
