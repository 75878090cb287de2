"""Our driver's output against Textual's own, each replayed in a terminal emulator."""

from random import Random

import pyte
import pytest
from rich.console import Console
from rich.segment import Segment
from rich.style import Style

from probtui.terminal.driver import strips_in
from probtui.terminal.frames import Frames
from tests.support.learner import Learner

CONSOLE = Console(color_system="truecolor")


class Emulator:
    def __init__(self, width, height):
        self._screen = pyte.Screen(width, height)
        self.feed = pyte.Stream(self._screen).feed
        self.feed("\x1b[?7l")

    @property
    def cells(self):
        """What can be seen: a blank has no ink, and the right half of a wide character nothing of its own."""
        rows = ([self._screen.buffer[y][x] for x in range(self._screen.columns)] for y in range(self._screen.lines))
        return [[seen(cell) for cell in row] for row in rows]


def seen(cell):
    if cell.data == " " and not cell.reverse:
        return " ", cell.bg
    return (cell.data, cell.fg, cell.bg, cell.bold, cell.reverse) if cell.data else ""


@pytest.mark.parametrize("language", ["en", "ko"])
def test_real_screens_come_out_as_the_stock_driver_draws_them(language, monkeypatch):
    ours, stock, frames, sizes = Emulator(110, 30), Emulator(110, 30), Frames("dark", 24, False), []

    def display(app, screen, update):
        if update is not None:
            for x, y, strip in strips_in(update):
                frames.paint(x, y, strip)
            ours.feed(codes := frames.changes())
            stock.feed(whole := update.render_segments(CONSOLE))
            sizes.append((len(codes), len(whole)))

    monkeypatch.setattr("probtui.app.TutorApp._display", display)
    learner = Learner(language, (110, 30)).open("gaussian")
    for key in ["right", "down", "enter", "5", "enter", "pagedown", "y", "n", "/", "b", "enter", "x", "escape", "?"]:
        learner.press(key)
        assert ours.cells == stock.cells, key
    assert ["".join(cell[:1][0] if cell else "" for cell in row).rstrip() for row in ours.cells] == learner.text.split(
        "\n"
    )
    assert 0 < 3 * sum(size for size, _ in sizes) < sum(size for _, size in sizes)


def test_random_rows_of_wide_and_combined_characters():
    rng, ours, frames = Random(0), Emulator(12, 3), Frames("dark", 24, False)
    styles = [
        Style.parse(words) for words in ("#ff0000 on #000000", "bold #00ff00 on #111111", "reverse #0000ff on #000000")
    ]
    for _ in range(300):
        stock = Emulator(12, 3)
        for y in range(3):
            pieces = [Segment(rng.choice(["  ", "가", "ab", "μ\u0302 ", " x"]), rng.choice(styles)) for _ in range(6)]
            frames.paint(0, y, pieces)
            stock.feed(f"\x1b[{y + 1};1H" + "".join(style.render(text) for text, style, _ in pieces))
        ours.feed(frames.changes())
        assert ours.cells == stock.cells
    assert frames.changes() == ""
