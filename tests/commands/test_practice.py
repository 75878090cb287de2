import re

from markdown_it import MarkdownIt

from probtui.commands.worksheet import markdown
from probtui.lessons import ORDER
from tests.support.commands import as_json, probtui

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
    probtui("practice", "gaussian", "--plain", "--count", 1, "--seed", 1, stdin="-1\n")
    assert as_json("progress")["due"] == 1
    printed = probtui("review", "--plain", "--seed", 1, stdin="\n").out
    assert "What is its density" in printed
    solution = re.search(r"Answer: (\S+)", printed)[1]
    assert probtui("review", "--plain", "--seed", 1, stdin=solution + "\n").out.endswith("1 of 1 correct\n")
    assert as_json("progress")["due"] == 0


def test_a_sheet_from_the_first_release_keeps_its_key():
    sheet = as_json("worksheet", "--seed", 1, "--count", 4)
    assert [(one["lesson"], one["type"], one["answer"]) for one in sheet] == [
        ("laplace", "predict_pull", "C"),
        ("hypothesis-test", "false_claim", "D"),
        ("joint", "missing_cell", 0.02),
        ("map", "predict_zero", "C"),
    ]
