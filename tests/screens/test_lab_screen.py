import re
import time

import pytest

from probtui.lessons import load_steps
from probtui.screens.messages import OpenLab
from tests.support.labs import solved_by
from tests.support.learner import Learner


def waited(learner, words):
    deadline = time.monotonic() + 30
    while words not in learner.prose:
        assert time.monotonic() < deadline, learner.text
        time.sleep(0.02)
    return learner


def opened(**options):
    return waited(Learner(**options).go(OpenLab("variance")), "a few numbers")


@pytest.mark.parametrize("editor", ["", "vi"])
def test_b_opens_the_built_in_editor_whether_or_not_there_is_another(monkeypatch, editor):
    monkeypatch.setenv("EDITOR", editor)
    assert "raise NotImplementedError" in opened().press("b").text


def test_a_lab_from_start_to_pass_in_the_built_in_editor():
    learner = opened()
    assert "Divide by n" in learner.prose
    assert learner.screen.figure.region.right < 80
    assert "Hint 1 of 2" in learner.press("i").text
    learner.press("e").type("if True:").press("enter").type("return xs.std()").press("ctrl+s")
    assert "That is the standard deviation" in waited(learner, "Fails on").prose
    waited(learner.type("**2").press("escape"), "Passed.")
    assert "def sample_variance" in learner.text
    assert "    if True:\n        return xs.std()**2" in learner.screen.path.read_text()
    assert learner.session.progress.labs == {"variance"}


def test_a_save_from_elsewhere_is_checked_at_once_even_during_an_endless_loop():
    learner = opened(size=(120, 40))
    learner.screen.path.write_text("while True: pass")
    waited(learner, "checking")
    learner.screen.path.write_text(solved_by(learner.screen.lab))
    row = next(row for row in waited(learner, "Passed.").text.splitlines() if "# yours" in row)
    assert "# probtui/math" in row


def test_the_task_is_one_visible_key_away_from_a_failure():
    learner = waited(opened().press("e").type("return 7").press("escape"), "Fails on")
    assert "t task" in learner.text
    assert "Divide by n, the number of values.\n" in re.sub(" +\n", "\n", learner.press("t").text)
    assert "Fails on" in learner.press("t").text


def test_what_was_typed_is_saved_on_quitting():
    learner = opened().press("e").type("return 7")
    path = learner.screen.path
    learner.close()
    assert path.read_text().endswith("    return 7\n")


def test_it_is_reached_from_the_map_and_from_the_end_of_its_lesson():
    assert Learner().press("b").type("softm").press("enter").screen.lab.id == "softmax"
    learner = Learner().learn("variance")
    learner.do(lambda: (learner.screen.guide.go(len(load_steps("variance")) - 1), learner.screen.show()))
    assert "Write it in numpy: Variance" in learner.text
