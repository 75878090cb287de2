"""Moving about: switching lessons, opening other screens, idling, and memory over a long sitting."""

import os
import time
from pathlib import Path
from statistics import median

from benchmarks.tables import print_table
from probtui.lessons import ORDER
from tests.support.terminal import PROBTUI, Terminal

VISITS = 10
DWELL = 0.5  # Seconds spent on a screen before the first move to another
OPENINGS = {
    "scroll the text": "pagedown",
    "practice": "x",
    "search": "/",
    "palette": "ctrl+p",
    "glossary": "w",
    "source": "s",
    "help": "?",
}


def milliseconds(terminal, key, after=0.0):
    time.sleep(after)
    return 1000 * terminal.press(key, quiet=0.02).seconds


def cpu_seconds(terminal):
    fields = Path(f"/proc/{terminal.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def run():
    rows, memory = [], []
    with Terminal([PROBTUI, "open", ORDER[0]]) as terminal:
        rows.append(["start", 1000 * terminal.wait_until_drawn(), ""])
        for name, key in OPENINGS.items():
            times = []
            for _ in range(4):
                times.append(milliseconds(terminal, key, after=DWELL))
                terminal.press("pageup" if key == "pagedown" else "escape", quiet=0.05)
            rows.append([name, times[0], f"then {median(times[1:]):.1f}"])
        first = {lesson: milliseconds(terminal, "n", after=DWELL) for lesson in ORDER[1:]}
        slowest = max(first, key=first.get)
        rows.append(["switch lesson, slowest first visit", first[slowest], slowest])
        rows.append(["switch lesson, median first visit", median(first.values()), ""])
        for visit in range(1, VISITS + 1):
            memory.append([f"after visit {visit} to every lesson", terminal.memory_mib])
            again = [milliseconds(terminal, "p" if visit % 2 else "n") for _ in ORDER[1:]]
        rows.append(["switch lesson, median later visit", median(again), ""])
        before = cpu_seconds(terminal)
        written = terminal.settle(first=10).size
        idle = f"Idle for 10 s: {10 * (cpu_seconds(terminal) - before):.1f}% CPU, {written} bytes"
    print_table("Moving about at 120×40", ["", "ms", ""], rows, worst=1)
    print_table("Memory", ["", "MiB"], memory)
    print(f"\n{idle}")
