"""What the scripts that show screens share."""

import argparse
import os
import re
import signal
import tempfile
from pathlib import Path

from rich.cells import cell_len

from scripts.drawing import Cell, drawn, sheet_of
from tests.support.learner import Learner

COLUMNS = 2


def cells_of(learner):
    for y, line in enumerate(learner.strips):
        x = 0
        for text, style, _ in line:
            colours = [colour.get_truecolor().hex if colour else "#888888" for colour in (style.color, style.bgcolor)]
            for character in re.findall(".[\u0300-\u036f]*", text):
                yield Cell(x, y, character, *(reversed(colours) if style.reverse else colours), bool(style.bold))
                x += cell_len(character)


def show_moments(description, moments):
    """`moments` drives a learner through a lesson, and names each moment at which to look."""
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("lessons", nargs="+")
    parser.add_argument("--lang", default="en")
    parser.add_argument("--size", default="80x24")
    parser.add_argument("--ascii", action="store_true")
    parser.add_argument("--hints", action="store_true", help="also show each step's hint")
    parser.add_argument("--seed", type=int, default=0, help="of the problems")
    parser.add_argument("--png", type=Path, metavar="FOLDER", help="save pictures there instead of printing")
    with tempfile.TemporaryDirectory() as os.environ["PROBTUI_HOME"]:
        _show(moments, parser.parse_args())


def _show(moments, options):
    size = tuple(map(int, options.size.split("x")))
    learner = Learner(options.lang, size, options.ascii, 0 if options.ascii or not options.png else 24)
    for lesson in options.lessons:
        pictures = []
        for moment in moments(learner, lesson, options):
            if options.png:
                pictures.append(drawn(cells_of(learner), size))
            else:
                print(f"\n===== {lesson}: {moment}\n{learner.text}")
        each = COLUMNS * (96 // size[1])
        for start in range(0, len(pictures), each):
            options.png.mkdir(parents=True, exist_ok=True)
            path = options.png / f"{lesson}-{options.lang}-{start // each + 1}.png"
            sheet_of(pictures[start : start + each], COLUMNS).save(path)
            print(path)
    learner.close()
