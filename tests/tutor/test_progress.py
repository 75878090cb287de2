import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from probtui.lessons import load_problems, load_steps
from probtui.tutor import store
from probtui.tutor.mastery import Standings, due_questions
from probtui.tutor.progress import Progress
from probtui.tutor.schedule import Attempt
from probtui.tutor.store import Store, default_path
from tests.support.commands import as_json, probtui, refusal
from tests.support.learner import Learner
from tests.support.terminal import PROBTUI

DAY = 86_400


def opened():
    return Progress(Store(default_path()))


def answer(progress, correct, at=None, **details):
    progress.record(Attempt("gaussian", "tail_share", at or time.time(), correct, **details))
    return progress.cards["gaussian", "tail_share"]


def run_sql(statement):
    with closing(sqlite3.connect(default_path())) as database, database:
        return database.execute(statement).fetchall()


def test_reading_creates_nothing(home):
    assert as_json("progress")["attempts"] == 0
    assert not home.exists()


def test_everything_is_there_next_time():
    Learner().open("gaussian").set_by_keys("sigma", "0.3").press("g d")
    answer(opened(), True)
    again = opened()
    assert again.settings == {"lesson": "gaussian", "language": "ko", "theme": "light"}
    assert ("gaussian", "tall_peak") in again.solved
    assert Standings(again)["gaussian"].known == 1
    assert "가우시안" in probtui("list").out
    assert run_sql("PRAGMA journal_mode") == [("delete",)]


def test_right_answers_come_back_later_and_later_and_wrong_ones_at_once():
    progress, now = opened(), time.time() - 400 * DAY
    gaps = []
    for _ in range(3):
        gaps.append(answer(progress, True, now).due - now)
        now += gaps[-1]
    assert DAY <= gaps[0] < gaps[1] < gaps[2]
    assert [(one.lesson, one.type) for one in due_questions(progress, 0)] == [("gaussian", "tail_share")]
    assert answer(progress, True).due > time.time() + DAY
    assert due_questions(progress, 0) == []
    answer(progress, False)
    assert not answer(progress, True, retry=True).known
    assert len(due_questions(progress, 0)) == 1


def test_a_clock_set_back_does_no_harm():
    progress = opened()
    answer(progress, True)
    assert answer(progress, True, time.time() - 30 * DAY).attempts == 2


@pytest.mark.parametrize("correct", [True, False])
def test_a_clock_ten_years_ahead_cannot_take_a_problem_out_of_review(correct):
    progress = opened()
    answer(progress, True, time.time() - 3 * DAY)
    answer(progress, correct, time.time() + 3650 * DAY)
    assert len(due_questions(progress, 0)) == as_json("progress")["due"] == 1
    assert 0 < answer(progress, True).due - time.time() < 10 * DAY
    assert due_questions(progress, 0) == []


def test_a_clock_decades_behind_cannot_either():
    progress = opened()
    answer(progress, True, 400 * DAY)
    assert answer(progress, True).due - time.time() < 100 * DAY


def test_days_are_those_of_the_learners_calendar(monkeypatch):
    monkeypatch.setenv("TZ", "KST-9")
    time.tzset()
    try:
        progress, evening = opened(), datetime(2024, 3, 1, 20).timestamp()
        dues = [answer(progress, True, evening + turn * 23 * 3600).due for turn in range(3)]
        days = [datetime.fromtimestamp(due) - datetime(2024, 3, 1 + turn) for turn, due in enumerate(dues)]
    finally:
        monkeypatch.undo()
        time.tzset()
    assert days[0] < days[1] < days[2]
    assert all(gap.seconds == 0 for gap in days)


def test_a_hinted_answer_comes_back_sooner_than_an_unaided_one():
    progress = opened()
    progress.record(Attempt("gaussian", "density_at", time.time(), True))
    assert answer(progress, True, helped=True).due < progress.cards["gaussian", "density_at"].due


def start_practice(count, seed):
    command = [PROBTUI, "practice", "gaussian", "--plain", "--count", str(count), "--seed", str(seed)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def answers(count, seed):
    return "".join(f"{one['answer']}\n" for one in as_json("worksheet", "gaussian", "--count", count, "--seed", seed))


def test_a_kill_just_after_an_answer_loses_nothing():
    with start_practice(3, 1) as process:
        process.stdin.write(answers(1, 1))
        process.stdin.flush()
        assert any(line.startswith("Correct") for line in process.stdout)
        process.kill()
    assert as_json("progress")["correct"] == 1


def test_two_copies_at_once_both_keep_their_answers():
    typed = [answers(40, seed) for seed in (1, 2)]
    copies = [start_practice(40, seed) for seed in (1, 2)]
    for process, text in zip(copies, typed, strict=True):
        process.stdin.write(text)
        process.stdin.close()
    for process in copies:
        with process:
            assert process.stdout.read().endswith("40 of 40 correct\n")
    assert as_json("progress")["attempts"] == run_sql("SELECT count(*) FROM attempts")[0][0] == 80


def overwrite(start, content):
    with default_path().open("r+b") as file:
        file.seek(start)
        file.write(content)


DAMAGE = {
    "not a database": lambda: default_path().write_text("my notes\n" * 200),
    "one byte": lambda: default_path().write_text("x"),
    "cut short": lambda: default_path().write_bytes(default_path().read_bytes()[:6000]),
    "a spoilt page of attempts": lambda: overwrite(
        4096 * (run_sql("SELECT rootpage FROM sqlite_master WHERE name = 'attempts'")[0][0] - 1), b"\xff" * 4096
    ),
    "a missing table": lambda: run_sql("DROP TABLE cards"),
    "a wrong type": lambda: run_sql("UPDATE cards SET due = 'soon'"),
    "another program's": lambda: run_sql("PRAGMA application_id = 7"),
    "newer": lambda: run_sql("PRAGMA user_version = 99"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_or_newer_store_is_reported_and_left_intact(kind):
    answer(opened(), True)
    DAMAGE[kind]()
    before = default_path().read_bytes()
    result = probtui("practice", "gaussian", "--plain", "--seed", 1, "--count", 2, stdin=answers(2, 1))
    assert result.out.endswith("2 of 2 correct\n")
    assert result.err.count("newer version" if kind == "newer" else "is damaged") == 1
    assert "cannot be read" in refusal("progress", "--json")
    assert probtui("progress", "--reset", stdin="yes\n").status == 1
    assert "left as it is" in Learner().open("events").prose
    assert default_path().read_bytes() == before


def test_with_nowhere_to_save_it_still_teaches_and_says_so_once(home):
    home.write_text("a file where the folder should be")
    learner = Learner().open("gaussian")
    assert "cannot be saved" in learner.prose
    assert "Solved" in learner.set_by_keys("sigma", "0.3").prose
    assert "cannot be saved" not in learner.press("g g").prose
    home.unlink()
    learner.press("d")
    assert ("gaussian", "tall_peak") in opened().solved


@pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits")
def test_a_full_disk():
    answer(opened(), True)
    command = f"ulimit -f 0; trap '' XFSZ; exec {PROBTUI} practice gaussian --plain --seed 1 --count 3"
    result = subprocess.run(["sh", "-c", command], input=answers(3, 1), capture_output=True, text=True)
    assert result.stdout.endswith("3 of 3 correct\n")
    assert result.stderr.count("cannot be saved") == 1
    assert as_json("progress")["attempts"] == 1


def test_an_answer_held_back_by_a_lock_is_saved_with_the_next(monkeypatch):
    monkeypatch.setattr(store, "WAIT_FOR_LOCK", 0.01)
    progress = opened()
    answer(progress, True)
    with closing(sqlite3.connect(default_path())) as other:
        other.execute("BEGIN EXCLUSIVE")
        answer(progress, True)
    answer(progress, False)
    assert as_json("progress")["attempts"] == 3


@pytest.mark.parametrize("unlocked", [True, False])
def test_an_answer_held_back_by_a_lock_is_saved_at_exit_or_reported_lost(unlocked):
    answer(opened(), True)
    code = "from probtui.tutor import store; store.WAIT_FOR_LOCK = 0.05; from probtui.cli import main; main()"
    command = [sys.executable, "-c", code, "practice", "gaussian", "--plain", "--count=2", "--seed=1"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with closing(sqlite3.connect(default_path())) as other, subprocess.Popen(command, **pipes, text=True) as process:
        other.execute("BEGIN IMMEDIATE")
        process.stdin.write(answers(1, 1))
        process.stdin.flush()
        assert any(line.startswith("Correct") for line in process.stdout)
        if unlocked:
            other.rollback()
        assert ("before closing" in process.communicate()[1]) != unlocked
    assert as_json("progress")["attempts"] == 1 + unlocked


@pytest.mark.parametrize("command", ["progress --json", "review --plain"])
def test_a_locked_store_is_not_passed_off_as_empty(monkeypatch, command):
    monkeypatch.setattr(store, "WAIT_FOR_LOCK", 0.01)
    answer(opened(), False)
    with closing(sqlite3.connect(default_path())) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "locked" in refusal(*command.split())


def test_resetting_asks_first():
    answer(opened(), True)
    assert probtui("progress", "--reset", stdin="").status == 1
    assert "Nothing was erased" in Learner().press("R enter").text
    assert as_json("progress")["attempts"] == 1
    assert "was erased" in Learner().press("R").type("yes").press("enter").text
    assert as_json("progress")["attempts"] == 0


def test_a_store_of_format_1_opens_whole(home):
    home.mkdir()
    shutil.copy(Path(__file__).with_name("format-1.sqlite"), default_path())
    progress = opened()
    assert progress.settings == {"lesson": "gaussian", "language": "ko", "theme": "light"}
    assert progress.solved == {("gaussian", "tall_peak")}
    assert as_json("progress")["lessons"]["gaussian"] | {"mastery": 0} == {
        "solved": 1, "challenges": 3, "known": 1, "kept": 0, "level": 1,
        "types": len(load_problems("gaussian")), "attempts": 3, "correct": 2, "due": 2, "mastery": 0,
        "steps_done": 0, "steps": len(load_steps("gaussian")),
    }  # fmt: skip
    assert default_path().read_bytes() == Path(__file__).with_name("format-1.sqlite").read_bytes()
    assert answer(progress, True).attempts == 3
    assert progress.news() is None


@pytest.mark.parametrize("version", [1, 2])
def test_the_first_write_migrates_an_earlier_format_and_keeps_every_row(home, version):
    def rows():
        with closing(sqlite3.connect(default_path())) as database:
            return {line for line in database.iterdump() if line.startswith("INSERT")}

    home.mkdir()
    shutil.copy(Path(__file__).with_name(f"format-{version}.sqlite"), default_path())
    before, progress = rows(), opened()
    held = dict(progress.cards), set(progress.solved), dict(progress.settings), {*progress.steps, ("variance", "coin")}
    progress.finish_step("variance", "coin")
    assert progress.flush()
    assert len(before) >= 8
    before = {line[:-2] + ",0);" if '"cards"' in line else line for line in before}
    assert [line[:19] for line in rows() ^ before] == ['INSERT INTO "steps"']
    assert (opened().cards, opened().solved, opened().settings, opened().steps) == held
