"""Seeded random keys, pastes, clicks and resizes. Set PROBTUI_FUZZ to a number of rounds for a longer run."""

import os
from random import Random

import pytest

from probtui.lessons import ORDER
from probtui.terminal.cell_writer import CellWriter
from probtui.tools.families import FAMILIES
from tests.support.learner import Learner

ROUNDS = int(os.environ.get("PROBTUI_FUZZ", "1"))
EDITING = ["left", "right", "up", "down", "tab", "shift+right", "shift+left", "+", "-", "home", "end", "backspace"]
OTHERS = [
    *"=0123456789.,;ABrtixsy/w?gdcnpmveoRㅂ한\u0302",
    "enter",
    "space",
    "escape",
    "pagedown",
    "pageup",
    "ctrl+d",
    "f5",
]
PASTES = [
    "0",
    "1",
    "-1",
    "1e9",
    "1e-9",
    "-1e12",
    "1e-300",
    "1/3",
    "4000",
    "1000,0",
    "1,2;3,4",
    "0,0,1",
    "1e9,1e9,1e9",
    "1/x",
    "x^x",
    "[/b]\x1b[2J\n",
    "가" * 300,
    "9" * 9000,
    "",
    "\ud800",
    "👨‍🔧",
]
SIZES = [(80, 24), (120, 40), (20, 5), (60, 20), (400, 120), (61, 120), (400, 20), (110, 21), (1, 1)]
STARTS = [*ORDER, *(f"explore {name}" for name in FAMILIES), "home", "data", "practice"]


def act(shell, rng):
    roll = rng.random()
    if roll < 0.5:
        shell.press(rng.choice(EDITING))
    elif roll < 0.68:
        shell.press(rng.choice(OTHERS))
    elif roll < 0.83:
        shell.press(rng.choice(["enter", "="]))
        shell.paste(rng.choice(PASTES))
        shell.press("enter")
        if shell.screen.field:
            shell.press("escape")
    elif roll < 0.92:
        shell.mouse_down(rng.randrange(shell.width), rng.randrange(shell.height))
        shell.mouse_drag(rng.randrange(shell.width), rng.randrange(shell.height))
    elif roll < 0.95:
        shell.tick()
    elif roll < 0.97:
        shell.screen.scroll(rng.choice([-3, 3]))
    else:
        shell.width, shell.height = rng.choice(SIZES + SIZES[:2] * 5)


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("seed", range(ROUNDS))
def test_nothing_crashes(start, seed, monkeypatch):
    monkeypatch.setattr("probtui.tutor.quiz.fresh_seed", lambda: seed)
    rng, writer = Random(f"{start}/{seed}"), CellWriter()
    shell = Learner(rng.choice(["en", "ko"]), ascii=rng.random() < 0.3, depth=rng.choice([24, 8, 4, 0])).shell
    openers = {
        "home": shell.routes.home,
        "data": shell.routes.sample_data,
        "practice": lambda: shell.routes.practice(ORDER),
    }
    for step in range(100 if start in ORDER or " " in start else 400):
        if step % 25 == 0:
            if start in openers:
                openers[start]()
            else:
                (shell.routes.explorer if " " in start else shell.routes.lesson)(start.split()[-1])
        act(shell, rng)
        if rng.random() < 0.7:
            canvas = shell.paint()
            assert (canvas.width, canvas.height) == (shell.width, shell.height)
            assert "\x1b[2J" not in writer.frame(canvas, shell.look).encode().decode()
