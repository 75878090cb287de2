import re

from markdown_it import MarkdownIt

from probtui.commands.worksheet import markdown
from probtui.lessons import ORDER, PARTS
from probtui.tutor.sheets import EDITION
from tests.support.commands import as_json, probtui, refusal

SHEET = ("bayes", "gaussian", "--count", 9, "--seed", 5)


def test_a_seed_fixes_the_sheet_in_both_languages():
    sheet = as_json("worksheet", *SHEET)
    assert sheet == as_json("worksheet", *SHEET) != as_json("worksheet", *SHEET[:-1], 6)
    assert [one["answer"] for one in sheet] == [one["answer"] for one in as_json("worksheet", *SHEET, "--lang", "ko")]
    assert len({one["question"] for one in sheet}) == 9
    assert {one["lesson"] for one in as_json("worksheet", "--count", len(ORDER))} == set(ORDER)


def test_a_sheet_says_how_to_make_it_again_and_keeps_answers_back():
    sheet = probtui("worksheet", "bayes").out
    assert probtui(*re.search("`probtui (.*?)`", sheet)[1].split()).out == sheet
    assert "Answer key" not in sheet
    assert "Answer key" in probtui("worksheet", "bayes", "--answers").out


def test_notation_survives_markdown():
    html = MarkdownIt().render(markdown("E[X](1-p), a*b*c, x_1_2, <b>\n- 1\n  a  b\n  1  2\n2. x"))
    assert "E[X](1-p), a*b*c, x_1_2, &lt;b&gt;" in html
    assert "<pre><code>  a  b\n  1  2" in html
    assert "<li>" not in html


def test_plain_practice_asks_the_sheet_and_saves_each_answer():
    sheet = as_json("worksheet", *SHEET)
    lines = [str(one["answer"]) for one in sheet]
    first_number = next(index for index, one in enumerate(sheet) if not isinstance(one["answer"], str))
    lines[first_number] = "what?\n1,000\n?\n-12345"
    lines[first_number - 1] = ""
    printed = probtui("practice", *SHEET, "--plain", stdin="\ufeff" + "\r\n".join(lines) + "\n").out
    assert all(one["question"] in printed for one in sheet)
    assert printed.count("does not count") == 2
    assert "Hint:" in printed
    assert "Worth another look" in printed
    assert printed.endswith("\n7 of 9 correct\n")
    assert as_json("progress").items() >= {"attempts": 8, "correct": 7}.items()


def test_the_end_of_the_input_ends_the_practice():
    assert probtui("practice", *SHEET, "--plain", stdin="1" * 100_000).out.endswith("0 of 9 correct\n")


def test_review_asks_what_was_missed():
    assert "Nothing is due" in probtui("review").out
    probtui("practice", "variance", "--plain", "--count", 1, "--seed", 1, stdin="-1\n")
    assert as_json("progress")["due"] == 1
    printed = probtui("review", "--plain", "--seed", 1, stdin="\n").out
    assert "What is Var(Y)" in printed
    solution = re.search(r"Answer: (\S+)", printed)[1]
    assert probtui("review", "--plain", "--seed", 1, stdin=solution + "\n").out.endswith("1 of 1 correct\n")
    assert as_json("progress")["due"] == 0


def test_a_sheet_carries_its_edition_and_another_is_refused():
    assert f"--edition {EDITION} " in probtui("worksheet", "variance", "--level", 3).out
    for command in ("worksheet", "practice --plain"):
        assert "only edition" in refusal(*command.split(), "--seed", 1, "--edition", EDITION - 1)


def test_sheets_by_part_and_by_level():
    sheet = as_json("worksheet", "chance", "variance", "--level", 3, "--count", 9)
    assert {(one["lesson"], one["level"]) for one in sheet} == {(x, 3) for x in (*PARTS["chance"], "variance")}
    assert all(len(one["steps"]) >= 2 and one["steps"][-1]["answer"] == one["answer"] for one in sheet)
    assert not set(PARTS) & set(ORDER)
    assert "Did you mean 'chance'" in refusal("worksheet", "chanse")


def test_a_sheet_draws_its_figures():
    estimate = next(one for one in as_json("worksheet", "variance", "--seed", 1) if one["kind"] == "estimate")
    assert estimate["figure"].count("●") == 8
    assert f"```\n{estimate['figure']}\n```" in probtui("worksheet", "variance", "--seed", 1).out
    assert probtui("worksheet", "variance", "--seed", 1, "--ascii", "--answers").out.isascii()


def test_plain_steps_are_asked_on_request_and_only_shown_after_a_miss():
    options = ("variance", "--level", 2, "--seed", 1)
    first, second = as_json("worksheet", *options)
    lines = ["??", -1, *(step["answer"] for step in first["steps"][1:]), "p + 1"]
    printed = probtui("practice", *options, "--plain", stdin="".join(f"{line}\n" for line in lines)).out
    assert "This step is taught in: Expectation." in printed
    assert all(step["question"] in printed for step in first["steps"])
    assert "Read as: p + 1" in printed
    assert second["steps"][0]["question"] not in printed
    assert second["solution"].split("\n")[0] in printed
    assert printed.endswith("\n1 of 2 correct\n")
    assert as_json("progress")["lessons"]["variance"]["known"] == 0


def test_plain_tests():
    printed = probtui("test", "--plain", stdin="?\n" + "\n" * 15).out
    assert "no hints" in printed
    assert f"(probtui learn {ORDER[0]})" in printed
    assert "not finished" in probtui("test", "--plain", stdin="\n").out
    printed = probtui("test", "chance", "--plain", "--seed", 1, stdin="\n" * 4).out
    assert "(probtui learn counting)" in printed
    assert printed.endswith("\n0 of 4 correct\n")
    assert "probtui test spread" in refusal("test", "variance")
