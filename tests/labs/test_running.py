"""Learners' code in its child process, and their files."""

import json
import os
import subprocess
import sys
import time

import numpy as np
import pytest
from scipy import stats

from probtui.labs import load_lab
from probtui.marking import files, runner, worker
from probtui.marking.judging import judge
from probtui.math.sampling.closeness import FALSE_ALARM, allowed_gap, cdf_gap
from tests.support.commands import as_json, probtui, refusal
from tests.support.labs import solved_by

LAB = load_lab("variance")
RIGHT = "    return xs.var()\n"


def checked(folder, code, *more):
    (folder / "variance.py").write_bytes(code if isinstance(code, bytes) else code.encode())
    return probtui("lab", "variance", "--check", "--folder", folder, *more)


def test_the_file_is_written_once_and_a_pass_is_saved(tmp_path):
    first = probtui("lab", "variance", "--check", "--json", "--folder", tmp_path / "new")
    assert (first.status, json.loads(first.out)["passed"]) == (1, False)
    assert "def variance(xs):" in (tmp_path / "new/variance.py").read_text()
    assert checked(tmp_path, solved_by(LAB)).status == 0
    assert (tmp_path / "variance.py").read_text() == solved_by(LAB)
    assert (
        [one["id"] for one in as_json("lab", "--list") if one["passed"]] == as_json("progress")["labs"] == ["variance"]
    )
    assert "Did you mean 'softmax'" in refusal("lab", "sofmax", "--check")


def test_a_failure_gives_the_smallest_input_both_results_and_the_cause(tmp_path):
    printed = checked(tmp_path, "def variance(xs):\n    return xs.var(ddof=1)\n").out
    assert "variance([1, 5])\n    Expected: 4\n    Got:      8\n    It divides by n − 1." in printed


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("    x = 1\n    return (x\n", "Line 3: SyntaxError"),
        ("    x = 1\n    return xs[99]\n", "Line 3: IndexError"),
        ("    exit()\n", "Line 2: exit() ends"),
        ("    import os\n    os._exit(0)\n", "Python stopped"),
        ("    return input()\n", "Line 2: there is no keyboard"),
        ("    return variance(xs)\n", "Line 2: RecursionError"),
        ("    while True:\n        print('x' * 999)\n", "Line 3: it prints more"),
        ("    xs.var()\n", "returns nothing"),
        ("    return str(xs)\n", "made of numbers"),
        ("    xs -= xs.mean()\n" + RIGHT, "It changes xs"),
        pytest.param(
            "    return bytearray(2**32)\n",
            "Line 2: it needs more",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space"),
        ),
    ],
)
def test_what_goes_wrong_gets_a_message_with_its_line(tmp_path, body, said):
    result = checked(tmp_path, f"def variance(xs):\n{body}")
    assert (result.status, said in result.out) == (1, True), result.out


def test_an_endless_loop_is_stopped_even_if_it_catches_everything(tmp_path):
    code = "def variance(xs):\n    while True:\n        try: 9 ** 9 ** 9\n        except BaseException: pass\n"
    assert f"Line 3: still running after {worker.SECONDS} seconds" in checked(tmp_path, code).out


def test_printing_is_shown_as_text_and_does_not_fail_right_code(tmp_path):
    result = checked(tmp_path, f"def variance(xs):\n    print('\\x1b[2J', len(xs))\n{RIGHT}")
    assert (result.status, "Line 2 printed: \\x1b[2J 2\n" in result.out) == (0, True)


def test_only_the_named_file_is_run_however_it_was_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("numpy", "statistics", "sitecustomize", "softmax"):
        (tmp_path / f"{name}.py").write_text("open('was_run', 'w')")
    code = f"\ufeffimport statistics  # 분산\ndef variance(xs):\n{RIGHT}if __name__ == '__main__':\n    exit()"
    assert checked(tmp_path, code.replace("\n", "\r\n")).status == 0
    assert not (tmp_path / "was_run").exists()
    assert "SyntaxError" in checked(tmp_path, "x = '분산'".encode("cp949")).out


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_nothing_that_the_code_starts_is_left_running(tmp_path):
    code = "import subprocess, sys\nprint(subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)']).pid)"
    child = runner.Runner()
    pid = int(child(LAB, code.encode()).printed[0]["printed"])
    for _ in range(200):
        if not os.path.exists(status := f"/proc/{pid}/stat") or ") Z" in open(status).read():  # noqa: SIM115
            return
        time.sleep(0.01)
    pytest.fail("it is still running")


def test_what_is_unread_when_the_child_exits_is_still_read(monkeypatch):
    communicate = subprocess.Popen.communicate

    def starved(child, timeout):
        if child.poll() is None:
            child.wait()
            raise subprocess.TimeoutExpired(child.args, timeout)
        return communicate(child, timeout=timeout)

    monkeypatch.setattr(subprocess.Popen, "communicate", starved)
    assert judge(LAB, runner.Runner()(LAB, solved_by(LAB).encode())).passed


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
@pytest.mark.parametrize("leaving", ["pass", "os.setsid()"])
def test_a_grandchild_that_holds_the_pipe_does_not_hold_up_the_verdict(leaving):
    code = f"import os, time\nif not os.fork():\n    {leaving}; time.sleep(5); os._exit(0)\n{solved_by(LAB)}"
    start = time.monotonic()
    assert judge(LAB, runner.Runner()(LAB, code.encode())).passed
    assert time.monotonic() - start < 5


def test_an_edit_never_replaces_what_was_saved_elsewhere_meanwhile(tmp_path):
    (path := tmp_path / "kl.py").write_bytes(b"theirs")
    assert files.save(path, b"mine", was=b"older").read_bytes() == b"mine"
    assert path.read_bytes() == b"theirs"
    assert files.save(path, b"mine", was=b"theirs").read_bytes() == path.read_bytes() == b"mine"


def test_the_gap_is_kolmogorovs_and_a_right_sampler_almost_never_exceeds_it():
    sample = np.random.default_rng(0).normal(size=500)
    assert cdf_gap(sample, stats.norm.cdf) == pytest.approx(stats.kstest(sample, "norm").statistic, abs=1e-7)
    assert stats.kstwo.sf(allowed_gap(2000), 2000) <= FALSE_ALARM
    assert cdf_gap(np.array([0.0, 0, 0, 1]), stats.bernoulli(0.25).cdf) == pytest.approx(0, abs=1e-12)
