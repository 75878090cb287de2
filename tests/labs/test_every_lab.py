"""What holds for every lab. `-k softmax` runs it for one."""

import inspect

import numpy as np
import pytest

from probtui.labs import LESSON_OF, lab_title, load_lab
from probtui.lessons import ORDER
from probtui.marking.files import starting_code
from probtui.marking.pictures import picture_of
from probtui.math.sampling.closeness import FALSE_ALARM
from probtui.plot.canvas import Canvas
from probtui.plot.cells import width_of
from probtui.plot.look import Look
from probtui.plot.picture import paint_picture
from probtui.text.catalogue import LANGUAGES, find
from probtui.text.wording import Wording
from tests.support.labs import as_file, marked, solved_by

pytestmark = pytest.mark.parametrize("lab_id", LESSON_OF)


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
    right, yours = (plot := picture_of(lab, verdict)).layers
    heights = np.ravel(np.transpose(right.y) if lab.sweep and not lab.cdf else right.height)
    assert heights.size >= 2, "give it a sweep"
    assert yours.y == pytest.approx(
        heights, abs=0.1 * np.abs(heights).max() + 0.02 if lab.cdf or lab.accepts else 1e-5, rel=1e-5
    )
    paint_picture(canvas := Canvas(54, 9), plot, Look(Wording("ko")))
    assert not canvas.clipped


def test_each_mistake_fails_and_is_named(lab_id):
    lab = load_lab(lab_id)
    for mistake in lab.mistakes:
        verdict = marked(lab, as_file(lab, mistake))
        assert not verdict.passed, mistake.__name__
        said = [Wording()(line) for line in verdict.failure.message]
        assert verdict.failure.message[-1].key == f"lab-{lab_id}:mistakes.{mistake.__name__}", said
        assert "NameError" not in str(said)
        paint_picture(Canvas(54, 11), picture_of(lab, verdict), Look())
