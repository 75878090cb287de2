import os
import re
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy import stats

from probtui.commands.usage import COMMANDS
from probtui.lessons import ORDER
from tests.support.commands import probtui, refusal
from tests.support.terminal import PROBTUI


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_the_help_comes_in_korean(command, capsys):
    from probtui.cli import run

    with pytest.raises(SystemExit):
        run([*command.split(), "--help", "--lang", "ko"])
    page = capsys.readouterr().out
    assert page.startswith("사용 방법: probtui")
    assert not re.search(r"\b(the|show this|options|arguments)\b", page)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("show", "빠진 인수"),
        ("list --jsn", "알 수 없는 인수"),
        ("data --header 7", "쓸 수 없는 값"),
        ("data nowhere", "폴더가 없음"),
    ],
)
def test_usage_and_system_errors_come_in_korean(arguments, cause):
    assert cause in refusal(*arguments.split(), "--lang", "ko")


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("op", "open"),
        ("open ga", "gaussian"),
        ("show gaussian si", "sigma="),
        ("explore wei", "weibull"),
        ("data --del", "--delimiter"),
    ],
)
def test_bash_completes(line, offered):
    script = f"""eval "$(probtui completion bash)"; COMP_LINE='probtui {line}'; COMP_POINT=${{#COMP_LINE}}
        _python_argcomplete probtui; echo "${{COMPREPLY[@]}}" """
    path = f"{os.path.dirname(PROBTUI)}{os.pathsep}{os.environ['PATH']}"
    found = subprocess.run(["bash", "-c", script], env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert found.stdout.split() == [offered]


@pytest.mark.parametrize("lesson_id", ORDER)
def test_every_lesson_is_saved_as_svg(lesson_id, tmp_path):
    assert probtui("show", lesson_id, "--svg", tmp_path / "figure.svg", "--lang", "ko")[:2] == (0, "")
    drawing = ElementTree.parse(tmp_path / "figure.svg").getroot()
    assert len(list(drawing.iter())) > 20
    assert not re.search("nan|inf|[⠁-⣿]", ElementTree.tostring(drawing, "unicode"))


def test_the_curve_in_an_svg_is_the_density():
    path = max(
        re.findall(r'<path d="([^"]+)"', probtui("show", "gaussian", "mu=1", "--svg", "-").out),
        key=lambda d: d.count("L"),
    )
    x, y = np.array(re.findall(r"[ML](\S+?) ([^ML]+)", path), float).T
    heights = (y.max() - y) / np.ptp(y) * stats.norm.pdf(0)
    assert heights == pytest.approx(stats.norm.pdf(-5 + 10 * x / x.max(), 1), abs=0.002)


def test_names_in_an_svg_are_only_text():
    drawing = probtui("show", "joint", "table=Y\\X,<b>,&;c,1,2;d,3,4", "--svg", "-").out
    assert "<b>" in ElementTree.fromstring(drawing).itertext()


def test_ticks_in_an_svg_are_evenly_spaced():
    labels = re.findall(r'<text x="-10" y="([\d.]+)".*?>([\d.]+)<', probtui("show", "gaussian", "--svg", "-").out)
    places, values = np.array(labels[:-1], float).T
    assert values.tolist() == [0, 0.1, 0.2, 0.3, 0.4]
    assert np.ptp(np.diff(places)) < 0.3
