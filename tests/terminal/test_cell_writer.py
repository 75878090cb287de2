"""Replays what is written in a terminal emulator: sending only changes must give what a full redraw gives."""

import unicodedata
from random import Random

import pyte
import pytest
from textual.driver import Driver as TextualDriver

from probtui.render.canvas import BOLD, REVERSE, Canvas
from probtui.render.look import Look
from probtui.terminal.cell_writer import CellWriter
from probtui.terminal.driver import CellDriver
from tests.support.learner import Learner

WORDS = ["확률", "가", "μ̂", "x̄", "σ²", "⣿⠒", "a", "   ", "한글 text", "█"]


class Emulator:
    def __init__(self, canvas):
        self.screen = pyte.Screen(canvas.width, canvas.height)
        self.feed = pyte.Stream(self.screen).feed
        self.feed("\x1b[?7l")

    def cells(self):
        """What can be seen: a blank shows only its paper."""
        screen = self.screen
        return [
            [
                (" ", cell.bg) if cell.data == " " and not cell.reverse else cell
                for cell in map(row.__getitem__, range(screen.columns))
            ]
            for row in map(screen.buffer.__getitem__, range(screen.lines))
        ]


def assert_shows(emulator, canvas, look):
    redrawn = Emulator(canvas)
    redrawn.feed(CellWriter().frame(canvas, look))
    assert emulator.cells() == redrawn.cells()
    rows = [
        "".join(row[x].data for x in range(canvas.width)).rstrip() for _, row in sorted(redrawn.screen.buffer.items())
    ]
    assert [unicodedata.normalize("NFC", line) for line in canvas.lines()] == rows


class Wire(TextualDriver):
    """Stands in for the platform's driver, and sends its output to an emulator."""

    def write(self, data):
        self.emulator.feed(data)

    def flush(self): ...
    def disable_input(self): ...
    def start_application_mode(self): ...
    def stop_application_mode(self): ...


class Driver(CellDriver, Wire):
    def __init__(self, canvas):
        self.emulator = Emulator(canvas)
        self.start_application_mode()


def scribble(canvas, rng):
    for _ in range(rng.randint(0, 6)):
        ink = rng.randint(3, 15) | rng.choice([0, 0, BOLD, REVERSE])
        x, y = rng.randint(-2, canvas.width), rng.randrange(canvas.height)
        if rng.random() < 0.15:  # A dialog, which may cut wide characters in two
            canvas.region(x, y, rng.randint(1, 8), 2).fill(paper=rng.randint(0, 2))
        else:
            canvas.write(x, y, rng.choice(WORDS), ink, rng.choice([None, None, 0, 30]))


@pytest.mark.parametrize("seed", range(30))
def test_random_frames_with_resizes_foreign_output_and_suspends(seed):
    rng = Random(seed)
    canvas, look = Canvas(16, 4), Look(depth=rng.choice([24, 8, 4, 0]))
    driver = Driver(canvas)
    for _ in range(40):
        event = rng.random()
        if event < 0.05:
            canvas = Canvas(rng.randint(4, 20), rng.randint(1, 5))
            driver.emulator.screen.resize(canvas.height, canvas.width)
        elif event < 0.1:
            driver.write("\x1b[2;2H\x1b[1;41mjunk")
        elif event < 0.15:
            driver.stop_application_mode()
            driver.emulator.feed("\x1b[2J\x1b[H$ ls")
            driver.show(canvas, look)
            assert driver.emulator.screen.display[0].rstrip() == "$ ls"
            driver.start_application_mode()
        elif event < 0.2:
            look = Look(theme=rng.choice(["dark", "light"]), depth=look.depth)
        scribble(canvas, rng)
        driver.show(canvas, look)
        assert_shows(driver.emulator, canvas, look)


def test_real_screens_and_an_unchanged_one_costs_nothing():
    learner, writer = Learner("ko").open("mle"), CellWriter()
    emulator = Emulator(learner.shell.paint())
    for key in [
        "right",
        "down",
        "enter",
        "=",
        "escape",
        "?",
        "escape",
        "g",
        "t",
        "t",
        "n",
        "right",
        "d",
        "y",
        "escape",
        "w",
    ]:
        canvas = learner.press(key).shell.paint()
        emulator.feed(writer.frame(canvas, learner.shell.look))
        assert_shows(emulator, canvas, learner.shell.look)
        assert writer.frame(learner.shell.paint(), learner.shell.look) == ""
