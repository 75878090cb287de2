import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from probtui.lessons import ORDER
from tests.support.commands import as_json, probtui, refusal
from tests.support.learner import Learner
from tests.support.terminal import PROBTUI

ROOT = Path(__file__).parents[2]


def test_list():
    lessons = as_json("list")
    assert [lesson["id"] for lesson in lessons] == list(ORDER)
    controls = {control["name"]: control for control in lessons[ORDER.index("gaussian")]["controls"]}
    assert controls["mu"].items() >= {"kind": "number", "default": 0, "min": -3, "max": 3}.items()
    assert controls["view"]["choices"] == ["density", "loss"]
    assert as_json("--lang", "ko", "list") == as_json("list", "--lang=ko") != lessons


def test_the_locale_chooses_the_language(monkeypatch):
    monkeypatch.setenv("LANG", "ko_KR.UTF-8")
    assert "기댓값" in probtui("list").out


def test_show_takes_numbers_lists_and_tables():
    shown = as_json("show", "conditional", "given=x", "at=2", "table=1,2,3;4,6,4")
    assert shown["values"]["conditional"] == pytest.approx([0.25, 0.75])
    assert shown["controls"]["table"][0] == pytest.approx([0.05, 0.1, 0.15])
    assert as_json("show", "gaussian", "sigma=25%", "--json", "mu=1/4")["controls"]["sigma"] == 0.25


def test_undefined_is_null_and_infinity_is_a_string():
    assert as_json("show", "conditional", "at=1", "table=0,1;0,1")["values"]["conditional"] is None
    assert as_json("show", "entropy", "p=1,1", "q=1,0")["values"]["kl"] == "inf"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("show gausian", "'gaussian'"),
        ("shwo gaussian", "'show'"),
        ("show gaussian sigm=1", "'sigma'"),
        ("open gaussian sigma=0", "sigma must be from"),
        ("show gaussian n=1.5", "whole"),
        ("show gaussian mu=abc", "mu:"),
        ("show gaussian view=lss", "'loss'"),
        ("show gaussian mu", "NAME=VALUE"),
        ("show gaussian mu=1 mu=2", "twice"),
        ("show conditional at=3 'table=1,2;3,4'", "from 1 to 2"),
        ("show gaussian --width 5", "--width"),
        ("show", "LESSON"),
        ("list --lang fr", "ko"),
        ("list --nope", "--nope"),
        ("worksheet --count 0", "--count"),
        ("show '\x1b[2J'", r"\x1b"),
        ("open gaussian", "ssh -t"),
        ("", "probtui show"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    assert cause in refusal(*shlex.split(arguments))


@pytest.mark.parametrize("lesson_id", ORDER)
def test_show_text_is_a_whole_lesson_with_no_escape_codes(lesson_id):
    printed = probtui("show", lesson_id, "--text", "--ascii", "--width", 70).out
    assert printed.isascii()
    assert "\x1b" not in printed
    assert max(map(len, printed.splitlines())) <= 70
    assert all(heading in printed for heading in ("The figures", "Values", "Challenge 1:"))
    assert "A larger window" not in printed + probtui("show", lesson_id).out


def test_a_copied_command_reopens_the_exact_state():
    learner = Learner().open("conditional").press("right tab tab right + + down -").press("enter").type("1/3")
    learner.press("enter y")
    words = shlex.split(learner.app.clipboard)
    assert words[:3] == ["probtui", "open", "conditional"]
    assert learner.screen.lesson.parse(dict(word.split("=") for word in words[3:])) == learner.state
    assert as_json("show", *words[2:])["controls"]["table"][1][1] == pytest.approx(1 / 3)


def test_printing_never_imports_textual_or_needless_scipy():
    script = (
        "import sys; from probtui.cli import run\n"
        "for words in ('list --json', 'show gaussian --text', 'progress', 'worksheet gaussian'): run(words.split())\n"
        "assert not {'textual', 'scipy'} & set(sys.modules)\n"
        "for words in ('calc gamma(2,1) cdf(1)', 'data', 'review'): run(words.split())\n"
        "assert not {'textual', 'scipy.stats'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, stdout=subprocess.DEVNULL)


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen(
        [PROBTUI, "worksheet", "--count", "500"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_an_ascii_locale_gets_ascii(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert b"mu mean" in subprocess.check_output([PROBTUI, "show", "gaussian"])
    korean = subprocess.run([PROBTUI, "list", "--lang", "ko"], capture_output=True, text=True)
    assert (korean.returncode, "cannot carry Korean" in korean.stderr) == (2, True)


def test_a_built_wheel_has_all_its_content(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
    script = (
        "import probtui; from probtui.cli import run; from probtui.text.glossary import terms_of\n"
        "print(probtui.__file__, terms_of('events')[0].lesson); run(['show', 'mcmc', '--text']); run(['data'])"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.startswith(str(tmp_path))
    assert "Metropolis" in printed
    assert "4201.75" in printed


def test_a_setting_that_has_no_effect_is_refused():
    assert "points has no effect" in refusal("show", "mle", "family=bernoulli", "points=1,1,0,1")
    assert "heads has no effect" in refusal("show", "mle", "heads=3")


def test_probabilities_that_do_not_sum_to_1_are_rescaled_aloud():
    assert "sum to 0.9" in probtui("show", "marginal", "table=.1,.2;.3,.3", "--json").err
    assert not probtui("show", "marginal", "table=.1,.2;.3,.4").err + probtui("show", "marginal", "table=1,2;3,3").err
