import pytest

from probtui.lessons import ORDER
from tests.support.commands import as_json, probtui, refusal


def plain(*lines):
    return probtui("learn", "base-rate", "--plain", stdin="".join(f"{line}\n" for line in lines)).out


def test_json_has_the_kinds_the_controls_and_the_answers():
    steps = {step["id"]: step for step in as_json("learn", "base-rate")}
    assert set(steps["town"]) == {"id", "kind", "text", "controls"}
    assert "20 of them are ill" in steps["town"]["text"]
    assert (steps["tip"]["controls"], steps["tip"]["answer"]) == (["prevalence"], "prevalence=0.1")
    assert (steps["well_positives"]["answer"], steps["improve"]["answer"]) == ("98", "B")
    assert as_json("progress")["lessons"]["base-rate"]["steps_done"] == 0


def test_each_step_takes_one_line_and_only_what_is_right_is_done():
    printed = plain("80%", "1", "", "prevalence=0.03", "a", "0.311")
    assert printed.endswith("8 of 11 steps done\n")
    assert all(said in printed for said in ("In fact: 16.2%", "how many it misses", "Answer: 98", "does not reach"))
    assert as_json("progress")["lessons"]["base-rate"]["steps_done"] == 8
    assert "\x1b" not in printed


@pytest.mark.parametrize(
    "line", ["?", "? prevalence=0.3", "specificity=0.99", "prevalence=7", "'", "0.1", "x" * 20_000]
)
def test_a_question_or_an_unreadable_line_asks_again(line):
    assert plain("0.5", "19", "98", line, "prevalence=10%", "B", "0.311").endswith("11 of 11 steps done\n")


def test_a_figure_is_described_when_it_changes():
    printed = plain("0.5", "19")
    assert printed.count("Figure: A crowd of 1000 dots") == 2
    assert printed.endswith("3 of 11 steps done\n")


def test_with_no_lesson_it_continues():
    plain("0.5")
    assert as_json("learn")[0]["id"] == "town"


def test_the_list_has_needs_and_minutes():
    lessons = {lesson["id"]: lesson for lesson in as_json("list")}
    assert lessons["variance"]["needs"] == ["independence", "expectation"]
    assert lessons["variance"]["minutes"] == 10
    assert list(lessons) == list(ORDER)


def test_bad_arguments_are_refused():
    assert "base-rate" in refusal("learn", "baserate", "--plain")
    assert "--seed" in refusal("learn", "base-rate", "--json", "--seed", "-1")
    assert "together" in refusal("learn", "base-rate", "--json", "--plain")
