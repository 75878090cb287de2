"""The installed program in a real pseudo-terminal."""

import os
import re
import signal
import subprocess
import sys
import termios
import time
from pathlib import Path

import pytest

from probtui.math.numerics import special
from tests.support.commands import as_json
from tests.support.terminal import PROBTUI, QUERY, REPLY, Terminal


def lesson(*more, **env):
    terminal = Terminal([PROBTUI, "open", "gaussian", *more], 80, 24, env)
    terminal.wait_for("? ")
    terminal.settle(first=0.2)
    return terminal


def in_shell(script, **env):
    return Terminal(["bash", "--norc", "-c", script], 80, 24, env)


def test_typing_ahead_few_bytes_and_silence_when_idle():
    with lesson() as terminal:
        assert terminal.output.count(b"The Gaussian") == 1, "the first frame is sent once"
        assert 0 < terminal.press("right").size < 2000
        terminal.send("\x1b[B\r0.25\r\x1b[A\x1b[C")
        terminal.wait_for("z = (1 − 0.2) / 0.25")
        terminal.settle(first=0.2)
        terminal.send(b"\x1b[O\x1b[I\x1b[<35;9;9M")  # The focus and the mouse move
        assert terminal.settle(first=1).size == 0


def test_keys_typed_ahead_follow_the_screens_and_each_burst_is_one_frame():
    with lesson() as terminal:
        for keys, shown in {"n": "Moments", "p\x1b[C": "z = (1 − 0.1)", "/entropy\rf?": "In a guided lesson"}.items():
            frames = terminal.output.count(QUERY)
            terminal.send(keys)
            terminal.wait_for(shown)
            terminal.settle(first=0.3)
            assert terminal.output.count(QUERY) == frames + 1 or len(keys) > 1
        assert b"\x1b]" not in terminal.output


@pytest.mark.parametrize(
    ("ending", "status"), [("q", 0), ("ㅂ", 0), ("ctrl+c", 0), (signal.SIGTERM, 143), (signal.SIGHUP, 129)]
)
def test_the_terminal_is_restored(ending, status):
    with lesson() as terminal:
        watcher = os.dup(terminal.fd)
        assert not termios.tcgetattr(watcher)[3] & termios.ECHO
        terminal.send(ending) if isinstance(ending, str) else os.kill(terminal.pid, ending)
        assert terminal.exit_code(wait=20) == status
        assert termios.tcgetattr(watcher)[3] & termios.ECHO
        os.close(watcher)
        terminal.settle(first=0.1)
        assert all(
            code in terminal.output[-300:] for code in (b"\x1b[0m", b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1000l")
        )


@pytest.mark.parametrize("prefix", ["", "trap '' HUP;"])
def test_a_dropped_connection_ends_the_process_and_keeps_the_answer(prefix):
    answer = as_json("worksheet", "gaussian", "--seed", 1)[0]["answer"]
    with in_shell(f"{prefix} exec {PROBTUI} practice gaussian --seed 1") as terminal:
        terminal.wait_for("Your answer:")
        terminal.send(f"{answer}\r")
        terminal.wait_for("Correct.")
        terminal.hang_up()
        assert terminal.exit_code(wait=20) == 129
    assert as_json("progress")["correct"] == 1


def test_a_challenge_passed_through_in_one_packet_is_earned():
    with lesson() as terminal:
        terminal.send("\x1b[B" + "\x1b[D" * 7 + "\x1b[C" * 7 + "q")
        assert terminal.exit_code(wait=20) == 0
    assert as_json("progress")["lessons"]["gaussian"]["solved"] == 1


def test_without_a_usable_terminal_it_points_the_way():
    piped = subprocess.run([PROBTUI], stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60)
    assert (piped.returncode, "ssh -t" in piped.stderr) == (2, True)
    with Terminal([PROBTUI], env={"TERM": "dumb"}) as terminal:
        assert terminal.exit_code(wait=20) == 2
        assert b"probtui show" in terminal.output
        assert b"\x1b" not in terminal.output


def test_stray_bytes_split_keys_exported_sizes_and_the_mouse():
    with lesson(COLUMNS="200", LINES="60", SSH_TTY="/dev/pts/0") as terminal:
        assert b"\x1b[>" not in terminal.output, "the kitty keyboard protocol stays off"
        assert "q quit" in terminal.lines()[23]
        terminal.send(b"\xff\xfe\x1b")
        time.sleep(0.15)
        terminal.send(b"[C")
        terminal.wait_for("z = (1 − 0.1)")
        y, line = next((y, line) for y, line in enumerate(terminal.lines()) if "μ mean" in line)
        x = line.index("━") + 1
        terminal.send(f"\x1b[<0;{x + 3};{y + 1}M\x1b[<32;{x};{y + 1}M\x1b[<0;{x};{y + 1}m")
        terminal.wait_for("z = (1 − (−3))")
        terminal.resize(120, 40)
        terminal.wait_for("PgDn read on")
        terminal.resize(20, 5)
        terminal.wait_for("Too small")


@pytest.mark.parametrize(
    ("more", "env"),
    [
        (["--ascii"], {}),
        ([], {"TERM": "linux", "COLORTERM": ""}),
        ([], {"TERM": "vt100"}),
        ([], {"PYTHONIOENCODING": "latin-1"}),
    ],
)
def test_ascii_where_nothing_better_can_be_shown(more, env):
    with lesson(*more, **env) as terminal:
        assert terminal.output.isascii()
        assert "mu mean" in terminal.text()
        assert b"\\u" not in terminal.output


@pytest.mark.parametrize(
    ("env", "allowed"),
    [
        ({"NO_COLOR": "1"}, r"0|1|22|7|27"),
        ({"TERM": "xterm", "COLORTERM": ""}, r"0|1|22|7|27|3[1-69]"),
        ({"COLORTERM": ""}, r"0|1|22|7|27|[34]8;5;\d+"),
    ],
)
def test_only_the_colours_that_the_terminal_has(env, allowed):
    with lesson(**env) as terminal:
        codes = set(re.findall(r"\x1b\[([\d;]+)m", terminal.output.decode()))
        assert len(codes) > 2
        assert all(re.fullmatch(f"(({allowed});?)+", code) for code in codes), codes


def test_suspend_and_resume():
    with Terminal(["bash", "--norc", "-i"], 80, 24, {"PS1": "ready> ", "HISTFILE": os.devnull}) as terminal:
        terminal.send(f"{PROBTUI} open gaussian\r")
        terminal.wait_for("q quit")
        terminal.settle(first=0.2)
        before = terminal.lines()
        terminal.send("ctrl+z")
        terminal.wait_for("Stopped")
        terminal.send("clear; fg\r")
        terminal.settle()
        terminal.wait_for("q quit")
        terminal.settle(first=0.3)
        assert terminal.lines() == before
        terminal.send("right")
        terminal.wait_for("z = (1 − 0.1)")
        terminal.send("q")


def test_suspending_under_make_brings_the_prompt_back():
    with Terminal(["bash", "--norc", "-i"], 80, 24, {"PS1": "ready> ", "HISTFILE": os.devnull}) as terminal:
        terminal.send(f"sh -c '{PROBTUI} open gaussian; true'\r")
        terminal.wait_for("q quit")
        terminal.send("ctrl+z")
        terminal.wait_for("Stopped")
        terminal.send("clear; fg\r")
        terminal.wait_for("q quit")
        terminal.send("q")


def test_frames_wait_for_a_terminal_that_is_behind_and_then_merge():
    with lesson() as terminal:
        terminal.answers = False
        start = len(terminal.output)
        for _ in range(6):
            terminal.send("right")
            terminal.settle(first=0.15, quiet=0.02)
        assert terminal.output[start:].count(QUERY) <= 2
        terminal.answers = True
        terminal.send(REPLY * 2)
        terminal.wait_for("z = (1 − 0.6)")
        assert terminal.output[start:].count(QUERY) <= 4


def test_a_terminal_that_stops_answering_is_not_waited_for():
    with lesson() as terminal:
        terminal.answers = False
        for _ in range(4):
            terminal.press("right", quiet=0.05)
        terminal.wait_for("z = (1 − 0.4)")


def test_a_late_answer_does_not_land_in_the_shell():
    with in_shell(f'{PROBTUI} open gaussian; read -r line; echo "got [$line]"') as terminal:
        terminal.wait_for("q quit")
        terminal.settle(first=0.2)
        terminal.answers = False
        terminal.press("right")
        terminal.send("q")
        time.sleep(0.5)
        terminal.send(REPLY)
        while b"\x1b[?1049l" not in terminal.output:
            terminal.settle()
        terminal.send("enter")
        terminal.wait_for("got []")


def test_sigterm_ends_it_though_nothing_is_being_read():
    with lesson() as terminal:
        termios.tcflow(slave := os.open(f"/proc/{terminal.pid}/fd/0", os.O_RDWR | os.O_NOCTTY), termios.TCOOFF)
        terminal.send("nn")
        time.sleep(0.3)
        os.kill(terminal.pid, signal.SIGTERM)
        assert terminal.exit_code(wait=20) == 143
        assert termios.tcgetattr(slave)[3] & termios.ECHO
        os.close(slave)


def test_over_ssh_escape_and_a_letter_both_arrive():
    with lesson(SSH_TTY="/dev/pts/0") as terminal:
        terminal.send("\x1b?")
        terminal.wait_for("In a guided lesson")
        terminal.send("?")
        terminal.wait_for("mastered")


def test_it_follows_a_resize_while_stdout_is_redirected():
    with in_shell(f"exec {PROBTUI} open gaussian > /dev/null") as terminal:
        terminal.wait_for("q quit")
        terminal.resize(120, 40)
        terminal.wait_for("PgDn read on")


def test_the_private_names_that_we_lean_on_are_still_there():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(special.__file__).parents[2].rglob("*.py"))
    used = ", ".join(set(re.findall(r"\bspecial\.\w+", source)))
    script = (
        "import sys; from probtui.math.numerics import special; from probtui.plot.curves import load_plotext\n"
        f"{used}\n"
        "assert special.gammaln(3) > 0.69 and 'scipy.special' not in sys.modules\n"
        "assert load_plotext().figure and 'plotext._doc.sections' not in sys.modules\n"
        "import scipy.stats; assert scipy.stats.t.cdf(0, 2) == 0.5"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_calc_and_data_draw_in_a_terminal():
    with Terminal([PROBTUI, "calc", "binomial(10, 0.5)", "P(3 <= X <= 7)"], 80, 24) as terminal:
        terminal.wait_for("P(3 <= X <= 7) = 57/64 = 0.890625")
        assert "┤" in terminal.text()
    with Terminal([PROBTUI, "data"], 80, 24) as terminal:
        terminal.wait_for("QQ plot")
        terminal.wait_for("q quit")


def test_nothing_needs_posix_until_a_screen_opens_there():
    script = (
        "import sys, pkgutil, importlib, asyncio, subprocess, probtui\n"
        "sys.modules.update(termios=None, tty=None, fcntl=None, pty=None)\n"
        "for module in pkgutil.walk_packages(probtui.__path__, 'probtui.'):\n"
        "    if module.name not in ('probtui.terminal.posix', 'probtui.__main__'): importlib.import_module(module.name)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_data_shows_its_progress_and_clears_it():
    script = "from probtui.commands import data; data.PATIENCE = 0; from probtui.cli import main; main()"
    with Terminal([sys.executable, "-c", script, "data", "--json"], 200, 40) as terminal:
        assert terminal.exit_code(wait=60) == 0
        assert b"Reading" in terminal.output
        assert b"Fitting" in terminal.output
        assert terminal.lines()[0].startswith('{"column": "body_mass_g"')
        assert "Fitting" not in terminal.text()


def test_a_lab_is_edited_in_the_learners_editor_and_the_screen_comes_back(tmp_path):
    editor = tmp_path / "an editor"
    editor.write_text(
        '#!/bin/sh\necho; echo "type the body"; read body; printf "def variance(xs):\\n    $body\\n" > "$2"\n'
    )
    editor.chmod(0o755)
    with Terminal([PROBTUI, "lab", "variance"], 80, 24, {"VISUAL": f"'{editor}' --wait"}) as terminal:
        terminal.wait_for("a few numbers")
        terminal.send("e")
        terminal.wait_for("type the body")
        terminal.send("return xs.var()\n")
        terminal.wait_for("Passed.")
        terminal.send("q")
        assert terminal.exit_code(10) == 0
    assert as_json("progress")["labs"] == ["variance"]


@pytest.mark.parametrize(
    ("command", "start", "keys"), [("lab variance", "a few", "ereturn 77"), ("calc", "5/18", " + 77")]
)
def test_a_dropped_connection_keeps_what_was_being_typed(home, command, start, keys):
    with Terminal([PROBTUI, *command.split()], 80, 24) as terminal:
        terminal.wait_for(start)
        terminal.send(keys)
        terminal.wait_for(keys[1:])
        terminal.hang_up()
        assert terminal.exit_code(10) is not None
    assert any(keys[1:].encode() in path.read_bytes() for path in home.rglob("*.*"))
