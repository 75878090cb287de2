import asyncio
import re

import pytest
from textual import events

from probtui.lessons import ORDER
from probtui.model import demo
from probtui.text.lessons import title_of
from probtui.text.wording import Wording
from probtui.widgets import figure
from tests.support.commands import probtui
from tests.support.learner import Learner, key_event


def test_arrows_their_letters_and_their_jamo():
    assert Learner().open("gaussian").press("right l ㅣ").state.mu == 0.3
    assert Learner().open("gaussian").press("shift+left H").state.mu == -2
    assert Learner().open("gaussian").press("j right tab k k k left").state.view == "loss"
    assert Learner().open("gaussian").press("ㅂ").has_quit


def test_typing_a_value():
    learner = Learner().open("gaussian").press("down enter").type("-1").press("enter")
    assert "sigma must be from" in learner.text
    assert learner.type("1/3 q").has_quit is False
    assert learner.press("backspace backspace enter").state.sigma == 1 / 3
    assert learner.press("enter").type("7").press("escape").state.sigma == 1 / 3
    assert learner.press("0").state == learner.screen.lesson.defaults


def test_language_theme_and_size_change_nothing_else():
    learner = Learner().open("gaussian").press("down right r")
    state = learner.state
    assert "가우시안 분포" in learner.press("g d").text
    assert "사과" not in learner.text
    assert "사과" in learner.resize(120, 40).text
    assert "창이 작습니다" in learner.resize(20, 5).prose
    assert learner.resize(80, 24).state == state
    assert learner.press("right").state.sigma == 1.2


def test_the_text_covers_a_narrow_screen_and_scrolls():
    learner = Learner().open("gaussian").press("t")
    assert "Weigh the same apple" in learner.text
    assert "Bayesian neural networks" in learner.press("pagedown*9").prose
    assert "Try 1" in learner.press("escape").text


def test_the_text_stands_beside_the_demo_on_a_wide_screen_until_it_is_hidden():
    learner = Learner(size=(120, 40)).open("gaussian")
    assert learner.find("Why this bell")[0] < 5 < 35 < learner.find("Try 1")[0]
    assert "Why this bell" not in learner.press("t").text
    assert learner.find("Try 1")[0] < 5
    assert "Why this bell" in learner.press("t").text


def test_the_table_follows_the_learner_and_a_bad_one_is_refused():
    learner = Learner().open("joint").press("=").type("1,2,3;4,5,5").press("enter right down +")
    table = learner.state.table
    assert table.weights == ((1, 2, 3), (4, 5.1, 5))
    assert "edited" in learner.text
    assert "all zeros" in learner.press("=").type("0,0;0,0").press("enter").text
    assert learner.press("escape n n").state.table == table
    assert learner.press("p p tab right").state.table.shape == (5, 5)


def test_a_smaller_table_pulls_the_slice_back_inside():
    learner = Learner().open("conditional", at=5).set_by_keys("table", "1,2;3,4")
    assert learner.state.at == 2


def test_points_are_added_dragged_and_removed():
    learner = Learner().open("likelihood", points="2").press("down right enter + +")
    assert learner.state.points == (2, 0.3)
    assert learner.press("backspace").state.points == (2,)
    assert learner.press("backspace backspace + -").state.points == ()


def test_list_entries():
    learner = Learner().open("entropy", p="1,2,3").press("right + enter").type("7").press("enter right -")
    assert learner.state.p == (1, 7, 2)


def test_challenges_give_a_hint_then_what_they_showed():
    learner = Learner().open("gaussian", sigma=0.2)
    assert "☆☆☆" in learner.text, "opening a solved state earns nothing"
    assert "Lower σ" in learner.press("i").text
    assert "Solved! It is." in learner.press("down right").text
    assert "Try 2" in learner.press("c").text


def test_playback_pauses_and_starts_again_from_the_end():
    learner = Learner().open("independence", t=1).press("space")
    assert learner.state.t == 0
    learner.do(learner.screen.next_frame)
    t = learner.press("space").state.t
    learner.do(lambda: learner.pilot.pause(0.3))
    assert learner.state.t == t > 0


def test_playback_runs_to_its_end_on_its_own():
    learner = Learner().open("independence", t=0.8).press("space")
    for _ in range(200):
        if learner.screen.demo.playing:
            learner.do(lambda: learner.pilot.pause(0.05))
    assert learner.state.t == 1
    assert "Space play" in learner.text


def test_pilots_own_keys_a_paste_and_the_clipboard():
    learner = Learner().open("gaussian")
    learner.do(lambda: learner.pilot.press("right", "shift+right", "down", "equals_sign"))
    learner.send(events.Paste("1/4\n")).press("enter y")
    assert learner.app.clipboard == "probtui open gaussian mu=1.1 sigma=0.25"


def test_a_value_is_edited_by_words():
    assert Learner().open("gaussian").press("=").type("1 + 25").press("ctrl+w 2 enter").state.mu == 3


def test_a_burst_of_keys_costs_one_frame(monkeypatch):
    learner, drawn = Learner().open("gaussian"), []
    draw = learner.screen.figure.draw
    monkeypatch.setattr(learner.screen.figure, "draw", lambda *size: drawn.append(learner.state.mu) or draw(*size))
    learner.type("l" * 10)
    assert drawn == [1]


def test_bold_curves_have_no_braille_and_are_remembered():
    learner = Learner().open("covariance")
    assert re.search("[⠁-⣿]", learner.text)
    assert not re.search("[⠁-⣿]", learner.press("B").text)
    assert not re.search("[⠁-⣿]", probtui("show", "gaussian").out)


def test_a_rescaled_table_is_remarked_on():
    assert "sum to 0.9" in Learner().open("joint").press("=").type(".1,.2;.3,.3").press("enter").text


def test_a_screenshot_is_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "Saved as" in Learner().open("gaussian").press("f2").text
    assert "Gaussian" in next(tmp_path.glob("*.svg")).read_text(encoding="utf-8")


def test_the_source_is_the_real_source():
    assert "return (floats(x) - self.mu) / self.sigma" in Learner().open("gaussian").press("s").text


def test_n_walks_the_whole_course_and_escape_leads_to_the_map():
    learner, seen = Learner().press("f"), []
    for _ in ORDER:
        seen.append(learner.screen.lesson.id)
        learner.press("n")
    assert seen == list(ORDER)
    assert "last lesson" in learner.text
    assert f"▸○ {Wording()(title_of(ORDER[-1]))}" in learner.press("escape").text


def test_sliders_choices_and_the_footer_answer_the_mouse():
    learner = Learner().open("gaussian").click("σ width", offset=10)
    assert learner.state.sigma == 0.1
    learner.drag((14, learner.find("σ width")[1]), (79, 0))
    assert learner.state.sigma == 3
    assert learner.click("density  loss", offset=10).state.view == "loss"
    assert "Moments" in learner.click("n next").text


def test_cells_and_points_answer_the_mouse():
    learner = Learner().open("joint")
    x, y = learner.find("0.11")
    learner.drag((x, y), (x, y - 3))
    assert learner.state.table.weights[2][2] == 14
    learner = Learner(size=(100, 24)).open("likelihood", points="2")
    added = learner.drag((8, 8)).state.points[1]
    learner.drag((8, 8), (14, 8))
    assert added < learner.state.points[1] < 0


@pytest.mark.parametrize("size", [(80, 23), (60, 20), (109, 30)])
def test_smaller_screens_keep_the_controls_and_the_figure(size):
    text = Learner(size=size).open("gaussian").text
    assert all(part in text for part in ("μ mean", "┤", "Try 1", "q quit"))


def test_a_value_on_a_challenges_boundary_counts_despite_rounding():
    assert "Solved!" in Learner().open("large-numbers").press("c =").type("25").press("enter").text


def test_a_challenge_is_earned_only_while_it_is_shown():
    learner = Learner().open("gaussian").set_by_keys("x", "3")
    assert not learner.session.progress.solved
    assert learner.press("c left right").session.progress.solved == {("gaussian", "three_sigma")}


def test_resetting_moves_on_from_what_a_challenge_showed():
    assert "Try 2" in Learner().open("gaussian").set_by_keys("sigma", "0.3").press("0").text


@pytest.mark.parametrize(("lesson_id", "key"), [("gaussian", "right"), ("gaussian", "shift+left"), ("clt", "r")])
def test_a_repeated_key_finds_the_right_picture_ready(monkeypatch, lesson_id, key):
    monkeypatch.setattr(demo, "LONGEST_LOOK_AHEAD", 60)
    unprepared = Learner().open(lesson_id).send(key_event(key), key_event(key))
    expected = unprepared.strips
    unprepared.close()
    learner = Learner().open(lesson_id).press(key)
    before = learner.strips
    learner.do(lambda: asyncio.sleep(0.05))
    assert learner.strips == before
    learner.screen.use_pause = lambda: None
    monkeypatch.setattr(figure, "paint_picture", None)
    assert learner.press(key).strips == expected != before


def test_a_picture_that_was_only_made_ready_earns_nothing_and_is_not_shown():
    learner = Learner().open("gaussian", sigma=0.5).press("down left")
    learner.do(lambda: asyncio.sleep(0.05))
    assert (learner.state.sigma, learner.screen.challenges.stars) == (0.4, "☆☆☆")
    assert learner.press("right").strips == Learner().open("gaussian", sigma=0.5).press("down").strips
