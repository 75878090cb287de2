"""Regenerates the README's pictures from the real program in a pseudo-terminal: `make screenshots`."""

import contextlib
import tempfile
from pathlib import Path

from scripts.drawing import Cell, drawn, sheet_of
from tests.support.terminal import PROBTUI, Terminal

FOLDER = Path(__file__).parents[1] / "docs" / "images"
BASE_RATE = ("", "enter", "enter 90 enter", "pagedown " * 9)
ATTEMPT = """import numpy as np
def softmax(logits):
    return np.exp(logits) / np.exp(logits).sum(axis=-1, keepdims=True)
"""
# Each picture's size, its columns, and the arguments and keys of each screen in it.
PICTURES = {
    "lesson": ((80, 24), 2, [("learn base-rate", keys) for keys in BASE_RATE]),
    "tour": (
        (80, 24),
        2,
        [("", "down down down"), ("open dirichlet --lang ko", ""), ("lab softmax --folder labs", ""), ("calc", "")],
    ),
}


def picture(arguments, keys, size):
    with (
        tempfile.TemporaryDirectory() as home,
        contextlib.chdir(home),
        Terminal([PROBTUI, *arguments.split()], *size, {"PROBTUI_HOME": home}) as terminal,
    ):
        terminal.wait_until_drawn()
        if (lab_file := Path(home, "labs", "softmax.py")).exists():
            lab_file.write_text(ATTEMPT)
        for key in keys.split():
            terminal.press(key, quiet=0.3)
        terminal.settle(first=1, quiet=1)  # A verdict, an answer or the end of a movement
        rows = terminal.screen.buffer
    cells = []
    for y in range(size[1]):
        for x in range(size[0]):
            cell = rows[y][x]
            ink, paper = (cell.bg, cell.fg) if cell.reverse else (cell.fg, cell.bg)
            cells.append(Cell(x, y, cell.data, f"#{ink}", f"#{paper}", cell.bold))
    return drawn(cells, size)


def main():
    FOLDER.mkdir(exist_ok=True)
    for name, (size, columns, screens) in PICTURES.items():
        sheet_of([picture(*screen, size) for screen in screens], columns).save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
