"""Shows every step of guided lessons as a learner sees it: `python -m scripts.steps LESSON [--png FOLDER]`."""

import argparse
import os
import re
import signal
import tempfile
from pathlib import Path

from rich.cells import cell_len

from scripts.drawing import Cell, drawn, sheet_of
from tests.support.learner import Learner
from tests.support.walk import walk

COLUMNS = 2


def cells_of(learner):
    for y, line in enumerate(learner.strips):
        x = 0
        for text, style, _ in line:
            colours = [colour.get_truecolor().hex if colour else "#888888" for colour in (style.color, style.bgcolor)]
            for character in re.findall(".[\u0300-\u036f]*", text):
                yield Cell(x, y, character, *(reversed(colours) if style.reverse else colours), bool(style.bold))
                x += cell_len(character)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="+")
    parser.add_argument("--lang", default="en")
    parser.add_argument("--size", default="80x24")
    parser.add_argument("--ascii", action="store_true")
    parser.add_argument("--hints", action="store_true", help="also show each hint")
    parser.add_argument("--png", type=Path, metavar="FOLDER", help="save pictures there instead of printing")
    options = parser.parse_args()
    size = tuple(map(int, options.size.split("x")))
    learner = Learner(options.lang, size, options.ascii, 0 if options.ascii or not options.png else 24)
    for lesson in options.lessons:
        pictures = []
        for moment in walk(learner.learn(lesson)):
            if moment == "hinted" and not options.hints:
                continue
            if options.png:
                pictures.append(drawn(cells_of(learner), size))
            else:
                print(f"\n===== {lesson}: {learner.screen.guide.step.id}, {moment}\n{learner.text}")
        each = COLUMNS * (96 // size[1])
        for start in range(0, len(pictures), each):
            options.png.mkdir(parents=True, exist_ok=True)
            path = options.png / f"{lesson}-{options.lang}-{start // each + 1}.png"
            sheet_of(pictures[start : start + each], COLUMNS).save(path)
            print(path)
    learner.close()


if __name__ == "__main__":
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    with tempfile.TemporaryDirectory() as os.environ["PROBTUI_HOME"]:
        main()
