import shlex
import threading

import pytest
from textual import events

from probtui.calc import bench
from probtui.calc.classics import CLASSICS
from probtui.screens import workbench
from probtui.screens.messages import Calculate
from tests.support.commands import probtui
from tests.support.learner import Learner


def worked_out(learner):
    while job := learner.screen.job:
        job.exception(timeout=60)
        learner.do(lambda: None)
    return learner


def with_model(text, **options):
    learner = Learner(**options)
    learner.session.progress.remember("model", text)
    return worked_out(learner.go(Calculate()))


def test_answers_follow_the_keys_and_the_model_is_kept():
    learner = worked_out(Learner().press("c"))
    assert "P(A + B >= 9) = 5/18" in learner.text
    assert "= 1/12" in worked_out(learner.press("left backspace").type("11")).text
    learner.close()
    assert "P(A + B >= 11) = 1/12" in worked_out(Learner().go(Calculate())).text


def test_a_slider_rewrites_its_constant_and_the_command_is_copied():
    learner = with_model("p = 0.5  # it's a coin\nX ~ Bin(2, p)\nP(X = 2)")
    assert "= 9/25 = 0.36" in worked_out(learner.press("tab shift+right")).text
    assert learner.screen.editor.text.startswith("p = 0.6  # it's")
    assert probtui(*shlex.split(learner.press("ctrl+g").app.clipboard)[1:]).out == "0.36\n"


def test_an_error_points_at_its_place_and_the_answers_before_it_stay():
    learner = with_model("X ~ die(6)\nE[X]\nP(X > Why)")
    assert "E[X] = 7/2" in learner.text
    row = next(line for line in learner.strips if "line 3:" in "".join(segment.text for segment in line))
    assert [segment.text for segment in row if segment.style.reverse] == ["Why"]


def test_keys_do_not_wait_for_a_slow_model_and_its_late_answer_is_dropped(monkeypatch):
    learner, release = with_model("1 + 1"), threading.Event()
    monkeypatch.setattr(workbench, "work_out", lambda *given: release.wait(60) and bench.work_out(*given))
    assert "1 + 123" in learner.type("2").type("3").text
    assert "working" in learner.text.splitlines()[0]
    release.set()
    assert "1 + 123 = 124" in worked_out(learner).text


def test_a_classic_can_be_undone_and_what_is_pasted_stays_text():
    learner = with_model("1 + 1").press("ctrl+o").type("monty").press("enter")
    assert "= 2/3" in worked_out(learner).text
    assert learner.press("ctrl+z").screen.editor.text == "1 + 1"
    assert "\\x1b[2J[b]" in worked_out(learner.send(events.Paste("\r\n\x1b[2J[b]"))).text


@pytest.mark.parametrize("name", CLASSICS)
def test_each_classic_is_answered_and_drawn_whole(name):
    learner = with_model(f"# A story\n{CLASSICS[name]}", language="ko")
    assert learner.screen.outcome.error is None
    assert learner.screen.outcome.picture or name == "birthdays"
    assert not learner.screen.figure.canvas.clipped
    assert "probtui learn" in str(
        [learner.session.look.words(x) for x in bench.work_out(CLASSICS[name], True).working[-2:] if hasattr(x, "key")]
    )


def test_the_plot_draws_the_distribution_and_lights_the_event():
    whole, lit = bench.work_out("A, B ~ die(6); P(A + B > 9 | A > 1)", False).picture.layers
    assert dict(zip(whole.x, (whole.height * 30).round(9), strict=True)) == dict(
        enumerate([1, 2, 3, 4, 5, 5, 4, 3, 2, 1], 3)
    )
    assert lit.height.sum() == pytest.approx(6 / 30)
