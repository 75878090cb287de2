"""From a key to the last byte of its frame, for each kind of control in every lesson and in the explorer."""

import sys
import time
from itertools import product
from statistics import mean, median

import numpy as np

from benchmarks.tables import print_table
from probtui.explore.demo import explorer_lesson
from probtui.lessons import ORDER, load_lesson
from probtui.model.controls import Choice, Number
from probtui.model.demo import LONGEST_LOOK_AHEAD
from probtui.plot.canvas import Canvas
from probtui.plot.look import Look
from probtui.plot.picture import paint_picture
from tests.support.sweep import extreme_states, reachable
from tests.support.terminal import KEYS as CODES
from tests.support.terminal import PROBTUI, Terminal

SIZES = {"default": [(80, 24), (120, 40)], "heaviest": [(120, 40), (200, 60)]}
EXPLORED = ("binomial", "normal", "gamma", "student_t")
# A repeated key finds its picture ready. Here repeats come two to a packet, so that no frame has been foreseen.
KEYS = {
    "number": ["left", "left left", "right", "right right", "right right", "left"],
    "choice": ["right"] * 4 + ["left"] * 4,
    **dict.fromkeys(("expression", "text"), ["right"] * 4 + ["left"] * 4),
    "seed": ["r"] + ["r r"] * 4,
    **dict.fromkeys(("list", "points", "table"), ("-", "-", "+", "+", "+", "-")),
}
QUIET = 0.015


def cost(lesson, state):
    """Seconds to work out and paint a state that no cache has seen."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("probtui.lessons", "probtui.math")):
            for cached in (value for value in vars(module).values() if hasattr(value, "cache_clear")):
                cached.cache_clear()
    start = time.process_time()
    paint_picture(Canvas(78, 28), lesson.scene(state).picture, Look().of_lesson(lesson.id))
    return time.process_time() - start


def heaviest(lesson):
    """The dearest of the sweep's extremes, and of every slider at its top under each combination of choices."""
    tops = {control.name: control.high for control in lesson.controls if isinstance(control, Number)}
    choices = {control.name: control.choices for control in lesson.controls if isinstance(control, Choice)}
    topped = [
        reachable(lesson, dict(zip(choices, picked, strict=True)) | tops) for picked in product(*choices.values())
    ]
    states = topped + (extreme_states(lesson) if lesson.id in ORDER else [])
    return max(states, key=lambda state: min(cost(lesson, state), cost(lesson, state)))


def time_keys(terminal, keys):
    bursts = []
    for key in keys:
        time.sleep(LONGEST_LOOK_AHEAD)
        terminal.send("".join(CODES.get(name, name) for name in key.split()))
        bursts.append(terminal.settle(first=0.25, quiet=QUIET))
    return [burst for burst in bursts if burst.size]  # A key at a slider's end draws nothing


def frame_rate(terminal):
    terminal.send("space")
    times = []
    while len(times) < 8 and terminal.settle(first=0.9, quiet=QUIET).size:
        times.append(time.perf_counter())
    return (len(times) - 2) / (times[-1] - times[1]) if len(times) > 2 else None


def measure(opening, lesson, state, sizes):
    """For each size, the frames of each kind of control; and the rate of playback."""
    settings = [f"{name}={text}" for name, text in lesson.settings(state).items()]
    results = {}
    with Terminal([PROBTUI, *opening, *settings], *sizes[0]) as terminal:
        terminal.wait_until_drawn()
        for size in sizes:
            terminal.resize(*size)
            terminal.settle(first=0.1, quiet=0.05)
            for control in lesson.visible(state):
                results.setdefault((size, control.kind), []).extend(time_keys(terminal, KEYS[control.kind]))
                time_keys(terminal, ["tab"])
            if lesson.is_random:
                results[size, "seed"] = time_keys(terminal, KEYS["seed"])
        return results, frame_rate(terminal) if lesson.playback else None


def run():
    demos = [(["open", name], load_lesson(name)) for name in ORDER]
    demos += [(["explore", name], explorer_lesson(name)) for name in EXPLORED]
    rows, lessons, rates = [], [], []
    for opening, lesson in demos:
        for label, state in (("default", lesson.defaults), ("heaviest", heaviest(lesson))):
            results, rate = measure(opening, lesson, state, SIZES[label])
            for (size, kind), bursts in results.items():
                if times := [1000 * burst.seconds for burst in bursts]:
                    summary = median(times), float(np.percentile(times, 95)), round(mean(one.size for one in bursts))
                    rows.append([opening[1], label, "{}×{}".format(*size), kind, *summary])
            pooled = [
                1000 * one.seconds for (size, _), bursts in results.items() if size == (120, 40) for one in bursts
            ]
            lessons.append([opening[1], label, median(pooled), float(np.percentile(pooled, 95))])
            if rate:
                rates.append([opening[1], "{}×{}".format(*SIZES[label][-1]), 1 / lesson.playback.interval, rate])
    print_table("Keys", ["demo", "settings", "size", "control", "median ms", "p95 ms", "bytes"], rows, worst=4)
    groups = {(label, size): [row for row in rows if row[1:3] == [label, size]] for _, label, size, *_ in rows}
    typical = [[*group, *(median(row[at] for row in some) for at in (4, 5, 6))] for group, some in groups.items()]
    print_table("The typical case", ["settings", "size", "median ms", "p95 ms", "bytes"], typical)
    print_table("All keys of each demo at 120×40", ["demo", "settings", "median ms", "p95 ms"], lessons, worst=2)
    print_table(
        "Playback",
        ["demo", "size", "frames/s asked", "given"],
        sorted(rates, key=lambda row: row[3] / row[2]),
    )
