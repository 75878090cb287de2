import gc
import re

import pytest
from textual.strip import Strip

from probtui.lessons import NEEDS, ORDER
from probtui.screens.messages import Pose
from probtui.terminal.frames import IN_ASCII
from probtui.text.lessons import title_of
from probtui.tutor.plans import Fixed
from probtui.tutor.questions import make_question
from tests.support.learner import Learner


@pytest.mark.parametrize(("language", "ascii"), [("en", False), ("ko", False), ("en", True)])
def test_the_map_scrolls_through_the_whole_course_at_80_by_24(language, ascii):
    learner = Learner(language, ascii=ascii)
    for lesson in ORDER:
        assert re.search(
            f"^[▸>]. {re.escape(learner.session.look.words(title_of(lesson)))}", learner.text, re.MULTILINE
        )
        learner.press("down")
    for key in ["end", "right", "right", "?", "pagedown", "pagedown", "escape", "w", "escape", "e", "escape", "R"]:
        assert learner.press(key).text.translate(IN_ASCII).isascii() or not ascii


def test_the_map_shows_where_to_continue_and_what_is_due():
    Learner().open("bayes").go(Pose(Fixed([make_question("bayes", "next_toss", 0)]))).answer(-7)
    text = Learner().text
    assert "▸! Bayes' theorem" in text
    assert "problems due: 1" in text.splitlines()[0]
    assert "Review › Bayes' theorem" in Learner().press("v").text


@pytest.mark.parametrize(
    ("query", "lesson"),
    [
        ("bayes", "bayes"),
        ("공분산", "covariance"),
        ("가우ㅅ", "gaussian"),
        ("큰수", "large-numbers"),
        ("KURTOSIS", "moments"),
        ("perplexity", "entropy"),
        ("기대값", "expectation"),
        ("대수의 법칙", "large-numbers"),
        ("크로스엔트로피", "entropy"),
        ("결합확률분포", "joint"),
        ("주변확률분포", "marginal"),
        ("파라미터", "distribution"),
        ("우도", "likelihood"),
        ("doctors confirm", "base-rate"),
        ("전용차로", "variance"),
    ],
)
def test_search_in_either_language(query, lesson):
    assert Learner().press("/").type(query).press("enter").screen.lesson.id == lesson


def test_search_takes_every_printable_key_as_text():
    learner = Learner().press("/").type("q[/b]zz?g").press("enter")
    assert "q[/b]zz?g" in learner.text
    assert "Nothing matches" in learner.text


def test_a_glossary_entry_leads_to_its_lesson():
    learner = Learner().press("w").type("z-score")
    assert "How many standard deviations" in learner.text
    assert learner.press("enter").screen.lesson.id == "gaussian"


@pytest.mark.parametrize(("query", "theme"), [("light", "light"), ("밝은", "light"), ("drklght", "light")])
def test_the_palette_finds_actions_fuzzily_in_either_language(query, theme):
    learner = Learner().open("gaussian").press("ctrl+p").type(query).press("enter")
    assert learner.app.theme == learner.session.progress.settings["theme"] == theme


def test_the_palette_finds_lessons_and_the_screens_own_actions():
    learner = Learner().open("gaussian").press("ctrl+p").type("cvrnce").press("enter")
    assert learner.screen.lesson.id == "covariance"
    assert "Hint:" in learner.press("f ctrl+p").type("hint").press("enter").text


def test_a_long_list_scrolls_to_its_end():
    assert "z-score" in Learner().press("w pagedown*30").text


def test_the_help_has_a_line_for_every_key_that_the_key_bar_names():
    learner = Learner(size=(120, 120)).open("bayes")
    names = [one.binding.description for one in learner.screen.active_bindings.values() if one.binding.description]
    page = learner.press("?").prose
    assert len(names) > 20
    assert all(learner.session.look.words.text(f"keys:help_for.{name}") in page for name in names)


def test_lessons_open_from_the_map_by_keys_and_by_the_mouse():
    assert Learner().press("home right*3 down enter").screen.lesson.id == "variance"
    assert Learner().press("home").click("Counting").screen.lesson.id == "counting"


def test_a_match_in_the_text_shows_its_sentence():
    assert "That is why doctors confirm with a different kind of test." in Learner().press("/").type("doctors c").text
    assert "Marginals" in Learner().press("/").type("ELBO").text


def test_every_lesson_comes_after_what_it_needs():
    assert all(ORDER.index(need) < ORDER.index(lesson) for lesson in ORDER for need in NEEDS[lesson])


def test_the_map_says_what_this_is_and_what_a_lesson_needs():
    learner = Learner()
    assert "Press Enter to start" in learner.text
    details = " ".join(line[39:].strip() for line in learner.press("right*3 down").text.split("\n"))
    assert re.search(r"A core lesson 12 steps, about 1\d minutes .* builds on: ○ Independence ○ Expectation", details)


def test_a_goal_shows_just_the_way_to_it_and_is_saved():
    learner = Learner(size=(120, 40)).press("o").type("base rates").press("enter")
    listed = re.findall("^ +▸?○ (.+?)(?:  |$)", "\n".join(line[:42] for line in learner.text.split("\n")), re.MULTILINE)
    way = ["events", "random-variable", "distribution", "pmf-pdf-cdf", "joint", "marginal", "conditional"]
    assert listed == [learner.session.look.words(title_of(lesson)) for lesson in (*way, "independence", "base-rate")]
    assert "Goal: Base rates. Lessons taken: 0 of 9" in Learner().text
    assert "0 of 29" in Learner().press("o down enter").text


def test_a_tools_help_begins_with_its_own_keys():
    assert Learner().press("c tab ?").text.split("\n")[2].strip() == "In the workbench"
    assert "In a guided lesson" in Learner().press("?").text.split("\n")[2]


def test_a_closed_screen_leaves_none_of_its_lines_behind():
    def lines_kept():
        gc.collect()
        return sum(isinstance(one, Strip) for one in gc.get_objects())

    learner = Learner().press("w escape w escape")
    before = lines_kept()
    learner.press("w escape " * 5)
    assert lines_kept() < before + 200
