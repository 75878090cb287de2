"""From saving a lab to its verdict, and from a key in the workbench to its frame."""

import os
import time
from pathlib import Path
from statistics import median

from benchmarks.tables import print_table
from probtui.labs import LESSON_OF, load_lab
from tests.support.labs import as_file, solved_by
from tests.support.terminal import PROBTUI, QUERY, Terminal

PAUSE = 0.5  # Seconds between saves
MODELS = {"two dice": "", "an A/B test, integrated on every key": "a/b", "a meeting, the slowest": "meet"}


def until(terminal, act, is_shown):
    """Milliseconds to the end of the first frame that shows it."""
    terminal.settle(first=PAUSE, quiet=PAUSE, limit=PAUSE)
    terminal.lines()  # The emulator catches up outside the timing
    start, seen = time.perf_counter(), len(terminal.output)
    act()
    while terminal.read(5):
        if terminal.output.endswith(QUERY) and is_shown(bytes(terminal.output[seen:])):
            return 1000 * (time.perf_counter() - start)
    raise SystemExit(f"it did not appear:\n{terminal.text()}")


def lab_times(lab_id):
    lab, path = load_lab(lab_id), Path(os.environ["PROBTUI_HOME"], "labs", f"{lab_id.replace('-', '_')}.py")
    with Terminal([PROBTUI, "lab", lab_id], 80, 24) as terminal:
        terminal.wait_for("•")
        time.sleep(1)  # Nobody has written anything sooner
        saves = [(as_file(lab, lab.mistakes[0]), "✗"), (solved_by(lab), "✓")] * 2
        return [
            until(terminal, lambda code=code: path.write_text(code), lambda sent, mark=mark: mark.encode() in sent)
            for code, mark in saves
        ]


def key_times(search):
    with Terminal([PROBTUI, "calc"], 120, 40) as terminal:
        terminal.wait_until_drawn()
        terminal.press(f"\x0f{search}\r")
        times = []
        for key in [" ", "backspace"] * 5:
            terminal.send(key)  # So that the timed key arrives while the model is being worked out
            time.sleep(0.03)
            terminal.settle(first=0.001, quiet=0.001)
            start = time.perf_counter()
            terminal.send(key)
            while terminal.read(5) and not terminal.output.endswith(QUERY):
                pass
            times.append(1000 * (time.perf_counter() - start))
        return times


def run():
    rows = [[lab_id, median(times), max(times)] for lab_id in LESSON_OF for times in [lab_times(lab_id)]]
    print_table("From save to verdict", ["lab", "median ms", "slowest ms"], rows, worst=2)
    rows = [[name, median(times), max(times)] for name, search in MODELS.items() for times in [key_times(search)]]
    print_table("A key in the workbench", ["model", "median ms", "slowest ms"], rows, worst=2)
