"""A few screens in colour. Each lesson's text is checked as it opens, in tests/lessons."""

import pytest

from tests.support.learner import Learner
from tests.support.snapshots import check_snapshot


@pytest.mark.parametrize(("lesson_id", "keys"), [("gaussian", "B"), ("conditional", "g"), ("base-rate", "d")])
def test_in_colour(lesson_id, keys):
    """Each cell's look is a letter, under the text; the key to the letters follows."""
    learner, letters, rows = Learner().open(lesson_id).press(keys), {}, []
    for line in learner.strips:
        looks = [(style.bgcolor.name, *([style.color.name] if text.strip() else [])) for text, style, _ in line]
        marks = (letters.setdefault(look, chr(ord("A") + len(letters))) for look in looks)
        rows.append("".join(mark * segment.cell_length for mark, segment in zip(marks, line, strict=True)))
    key = [f"{letter} {' '.join(look)}" for look, letter in letters.items()]
    check_snapshot(f"{lesson_id}-in-colour", "\n".join([learner.text, *rows, *key]))
