"""Each lesson's screen as text, and a few in colour. PROBTUI_SNAPSHOTS=write saves them anew; look at the diff."""

import os
from pathlib import Path

import pytest

from probtui.lessons import ORDER
from tests.support.learner import Learner

FOLDER = Path(__file__).with_name("snapshots")


def check(name, found):
    path = FOLDER / f"{name}.txt"
    if os.environ.get("PROBTUI_SNAPSHOTS") == "write":
        path.write_text(found + "\n", encoding="utf-8")
    assert found + "\n" == path.read_text(encoding="utf-8")


@pytest.mark.parametrize("lesson_id", ORDER)
def test_every_lesson_as_it_opens(lesson_id):
    check(lesson_id, Learner().open(lesson_id).text)


@pytest.mark.parametrize(("lesson_id", "keys"), [("gaussian", "B"), ("conditional", "g"), ("base-rate", "d")])
def test_in_colour(lesson_id, keys):
    """Each cell's look is a letter, under the text; the key to the letters follows."""
    learner, letters, rows = Learner().open(lesson_id).press(keys), {}, []
    for line in learner.strips:
        looks = [(style.bgcolor.name, *([style.color.name] if text.strip() else [])) for text, style, _ in line]
        marks = (letters.setdefault(look, chr(ord("A") + len(letters))) for look in looks)
        rows.append("".join(mark * segment.cell_length for mark, segment in zip(marks, line, strict=True)))
    key = [f"{letter} {' '.join(look)}" for look, letter in letters.items()]
    check(f"{lesson_id}-in-colour", "\n".join([learner.text, *rows, *key]))
