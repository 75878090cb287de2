"""What holds for every lab. `-k softmax` runs it for one."""

import inspect
import re

import numpy as np
import pytest

from probtui.labs import LESSON_OF, lab_title, load_lab
from probtui.lessons import ORDER
from probtui.marking.files import example_of, starting_code, task_of
from probtui.marking.judging import expected
from probtui.marking.pictures import picture_of
from probtui.marking.wrapping import wrapped
from probtui.math.sampling.closeness import FALSE_ALARM
from probtui.model.figures import Panels
from probtui.model.lab import Code
from probtui.plot.cells import width_of
from probtui.text.catalogue import LANGUAGES, find
from probtui.text.wording import Wording
from tests.support.labs import as_file, marked, painted, solved_by

pytestmark = pytest.mark.parametrize("lab_id", LESSON_OF)


def written(argument):
    if isinstance(argument, np.ndarray):
        return f"np.array({argument.tolist()}, '{argument.dtype}')".replace("inf", "np.inf")
    return argument.text if isinstance(argument, Code) else repr(argument)


def test_is_complete(lab_id):
    lab, texts = load_lab(lab_id), f"lab-{lab_id}"
    assert (lab.id, LESSON_OF[lab_id] in ORDER) == (lab_id, True)
    assert all(Wording(language)(lab_title(lab_id)) for language in LANGUAGES)
    assert 2 <= len(lab.checks) <= 6
    assert list(lab.checks) == list(find(texts, "checks", "en"))
    assert len(lab.mistakes) >= 3
    assert {mistake.__name__ for mistake in lab.mistakes} == set(find(texts, "mistakes", "en"))
    assert list(find(texts, "hints", "en")) in (["1", "2"], ["1", "2", "3"])
    assert lab.source
    assert all(inspect.unwrap(function).__module__.startswith("probtui.math") for function in lab.source)
    assert all(width_of(name) <= 21 for language in LANGUAGES for name in find(texts, "checks", language).values())
    assert not lab.cdf or len(lab.calls) * FALSE_ALARM < 1e-6


@pytest.mark.parametrize("language", LANGUAGES)
def test_starts_unsolved_with_its_task_in_the_learners_language(lab_id, language):
    lab = load_lab(lab_id)
    verdict = marked(lab, code := starting_code(lab, Wording(language)))
    assert verdict.is_blank
    assert not any(check.passed for check in verdict.checks)
    assert any("가" <= letter <= "힣" for letter in code) == (language == "ko")
    assert max(map(width_of, code.split("\n"))) <= 76


@pytest.mark.parametrize("name", ["first", "second"])
def test_is_passed_and_the_plot_shows_the_two_agreeing(lab_id, name):
    lab = load_lab(lab_id)
    verdict = marked(lab, solved_by(lab, name))
    assert verdict.passed, [*map(Wording(), verdict.failure.message)]
    picture = picture_of(lab, verdict)
    if isinstance(picture, Panels):
        heights, yours = (grid.cells for grid in picture.parts)
    else:
        right, marks = picture.layers
        heights, yours = right.y if lab.sweep else right.height, marks.y
    assert heights.size >= 2, "give it a sweep"
    slack = 0.1 * np.abs(heights).max() + 0.02 if lab.is_random else 1e-5
    assert yours == pytest.approx(heights, abs=slack, rel=1e-5)
    painted(picture, "ko", height=9)


def test_opens_on_its_example_with_a_tick_or_a_cell_for_each_entry(lab_id):
    lab = load_lab(lab_id)
    picture, example = picture_of(lab, marked(lab, starting_code(lab, Wording()))), expected(lab, 0)
    assert "…" not in painted(picture)
    if np.ndim(example) == 2:
        assert np.array_equal(picture.parts[0].cells, example)
        assert not lab.parts or picture.parts[0].rows == lab.parts
    elif not (lab.sweep or lab.cdf):
        assert np.array_equal(picture.layers[0].height, example)
        assert picture.x.ticks == dict(enumerate(lab.parts or map(str, range(len(example)))))


def test_no_argument_can_be_ignored(lab_id):
    lab = load_lab(lab_id)
    calls, names = [call for calls in lab.checks.values() for call in calls], ", ".join(lab.parameters)
    for place, name in enumerate(lab.parameters):
        for value in {written(call[place]) for call in calls}:
            code = f"def {lab.function}({names}):\n    {name} = {value}\n    return right({names})"
            assert not marked(lab, f"{solved_by(lab)}import numpy as np\nright = first\n{code}").passed, (name, value)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_task_fits_the_small_screen_and_no_line_ends_inside_a_formula(lab_id, language):
    lab, words = load_lab(lab_id), Wording(language)
    text = f"{task_of(lab, words)}\n{example_of(lab, words)}"
    assert len(wrapped(text, 76).split("\n")) <= 10
    for row in (row for width in (46, 60, 76) for row in wrapped(text, width).split("\n")):
        assert (row.count("("), row.count("[")) == (row.count(")"), row.count("]")), row
        assert not re.search(r"^[-+*/=<>]+ | [-+*/=<>]+$", row), row


def test_each_mistake_fails_and_is_named(lab_id):
    lab = load_lab(lab_id)
    for mistake in lab.mistakes:
        verdict = marked(lab, as_file(lab, mistake))
        assert not verdict.passed, mistake.__name__
        said = [Wording()(line) for line in verdict.failure.message]
        assert verdict.failure.message[-1].key == f"lab-{lab_id}:mistakes.{mistake.__name__}", said
        assert "NameError" not in str(said)
        assert len({line.partition(":")[2].strip() for line in said[1:3]}) == len(said[1:3]), said
        painted(picture_of(lab, verdict))
