import pytest

from probtui.lessons import ORDER
from probtui.render.lesson_text import title_of
from tests.support.learner import Learner


@pytest.mark.parametrize(("language", "ascii"), [("en", False), ("ko", False), ("en", True)])
def test_the_map_shows_the_whole_course_at_80_by_24(language, ascii):
    learner = Learner(language, ascii=ascii)
    assert all(learner.shell.look.words(title_of(lesson)) in learner.text for lesson in ORDER)
    for key in ["down"] * len(ORDER) + [
        "?",
        "pagedown",
        "pagedown",
        "escape",
        "w",
        "escape",
        "/",
        "escape",
        "e",
        "escape",
        "R",
    ]:
        assert not learner.press(key).shell.paint().clipped
        assert not ascii or learner.text.isascii()


def test_the_map_shows_where_to_continue_and_what_is_due():
    Learner().open("bayes").press("x").type("-7").press("enter")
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
