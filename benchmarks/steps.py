"""From a key to the last byte of the step, or of the result, that it brings: through every guided lesson."""

import tempfile
import time
from statistics import median

import numpy as np

from benchmarks.tables import print_table
from probtui.lessons import ORDER, load_steps
from tests.support.terminal import PROBTUI, QUERY, Terminal

SIZES = [(80, 24), (120, 40)]
DWELL = 0.12  # Seconds; many movements are then still under way, and the key has to cut them short


def next_frame(terminal, mark):
    """Milliseconds to the end of the first frame that has this mark in its title bar."""
    terminal.settle(first=DWELL, quiet=0.01, limit=DWELL)
    start = time.perf_counter()
    terminal.send("pagedown")
    while terminal.read(1):
        if terminal.output.endswith(QUERY):
            elapsed = time.perf_counter() - start
            if mark in terminal.lines()[0]:
                return 1000 * elapsed
    raise SystemExit(f"no step {mark}:\n{terminal.text()}")


def times_for(lesson_id, size):
    steps, times = load_steps(lesson_id), []
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal([PROBTUI, "learn", lesson_id], *size, {"PROBTUI_HOME": home}) as terminal,
    ):
        terminal.wait_until_drawn(quiet=0.3)
        for number, step in enumerate(steps[:-1], 1):
            for reached in range(number + (step.kind == "read"), number + 2):
                terminal.lines()  # The emulator catches up outside the timing
                times.append(next_frame(terminal, f" {reached}/{len(steps)}"))
    return times


def run():
    for size in SIZES:
        times = {lesson_id: times_for(lesson_id, size) for lesson_id in ORDER}
        pooled = np.concatenate(list(times.values()))
        rows = [[lesson_id, median(some), max(some)] for lesson_id, some in times.items()]
        print_table("Steps at {}×{}".format(*size), ["lesson", "median ms", "slowest ms"], rows, worst=2)
        print(f"All {pooled.size}: median {median(pooled):.1f}, p95 {np.percentile(pooled, 95):.1f} ms")
