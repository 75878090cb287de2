"""The start of each command, and `calc` and `data` beside the scripts that people would write instead."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from benchmarks.tables import print_table
from tests.support.terminal import PROBTUI, Terminal

ROUNDS = 5
PRINTING = [
    "--version", "list", "list --json", "show gaussian", "show bayes --json", "show mcmc --text", "progress",
    "worksheet", "worksheet --count 1000", "practice --plain", "review --plain", "data",
]  # fmt: skip
SCREENS = ["", "open gaussian", "open bayes", "practice", "explore gamma", "data"]
CALCULATIONS = {
    "'binomial(10, 0.5)' 'P(3 <= X <= 7)'": "b = stats.binom(10, 0.5); print(b.cdf(7) - b.cdf(2))",
    "'normal(0, 1)' 'P(X > 9)'": "print(stats.norm.sf(9))",
    "'student_t(7)' 'quantile(0.975)'": "print(stats.t.ppf(0.975, 7))",
    "'poisson(1e6)' median": "print(stats.poisson.median(1e6))",
}
FITS = """
import sys, pandas
from scipy import stats
x = pandas.read_csv(sys.argv[1], usecols=["c0"])["c0"].dropna().to_numpy()
print(stats.norm.fit(x), stats.laplace.fit(x))
print([family.fit(x, floc=0) for family in (stats.lognorm, stats.expon, stats.gamma, stats.weibull_min)])
"""
MAKE_FILE = """
import csv, sys, numpy, pandas
path, rows, columns, form = sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), sys.argv[4]
rng = numpy.random.default_rng(0)
frame = pandas.DataFrame(rng.gamma(3, 2, (rows, columns)) + 0.001).add_prefix("c")
if "text" in form:
    frame.insert(0, "name", "Lee, J.")
frame.mask(rng.random(frame.shape) < 0.02 * ("missing" in form)).to_csv(
    path, index=False, na_rep="NA", float_format=None if "17 digits" in form else "%.4f",
    quoting=csv.QUOTE_ALL if "all quoted" in form else csv.QUOTE_MINIMAL,
)
"""
FILES = [
    (1000, 1, ""),
    (250_000, 1, ""),
    (1_000_000, 1, ""),
    (4_000_000, 1, ""),
    (1_000_000, 1, "2% missing"),
    (1_000_000, 1, "17 digits"),
    (1_000_000, 20, ""),
    (300_000, 40, "2% missing, quoted text"),
    (300_000, 20, "all quoted"),
    (50_000, 300, ""),
]
FILL_STORE = """
import time
from probtui.lessons import ORDER, load_lesson, load_problems
from probtui.tutor.progress import Progress
from probtui.tutor.schedule import Attempt
from probtui.tutor.store import Store, default_path
progress = Progress(Store(default_path()))
attempts = [Attempt(name, kind, time.time(), True) for name in ORDER for kind in load_problems(name)]
for attempt in attempts:
    progress.record(attempt)
with progress.store.writing() as database:
    rows = (attempts[index % len(attempts)][:5] for index in range(100_000))
    database.executemany("INSERT INTO attempts VALUES (?, ?, ?, ?, ?)", rows)
"""


def timed(command):
    """Milliseconds, and the peak memory in MiB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        raise SystemExit(f"failed: {command}")
    return 1000 * (time.perf_counter() - start), usage.ru_maxrss / 1024


def side_by_side(ours, theirs, rounds=ROUNDS):
    results = [(*timed(ours), timed(theirs)[0]) for _ in range(rounds)]
    our_time, memory, their_time = map(median, zip(*results, strict=True))
    return [our_time, their_time, f"{their_time / our_time:.2f}", memory]


def first_frame(arguments, **env):
    with Terminal([PROBTUI, *arguments.split()], env=env) as terminal:
        return 1000 * terminal.wait_until_drawn(quiet=0.8)


def run():
    rows = [[words, median(timed([PROBTUI, *words.split()])[0] for _ in range(ROUNDS))] for words in PRINTING]
    rows += [[f"{words} (screen)".strip(), median(first_frame(words) for _ in range(3))] for words in SCREENS]
    print_table("The start of each command", ["probtui", "ms"], rows, worst=1)

    header = ["", "ms", "theirs ms", "theirs ÷ ours", "MiB"]
    rows = [
        [
            words,
            *side_by_side(
                [PROBTUI, "calc", *shlex.split(words)], [sys.executable, "-c", f"from scipy import stats; {code}"]
            ),
        ]
        for words, code in CALCULATIONS.items()
    ]
    print_table("calc beside scipy.stats", header, rows, worst=1)

    with tempfile.TemporaryDirectory() as folder:
        path, rows = str(Path(folder) / "data.csv"), []
        for shape in FILES:
            subprocess.run([sys.executable, "-c", MAKE_FILE, path, *map(str, shape)], check=True)
            result = side_by_side(
                [PROBTUI, "data", path, "--column", "c0"], [sys.executable, "-c", FITS, path], rounds=3
            )
            rows.append(["{:,} × {} {}".format(*shape), *result])
        print_table("data beside pandas and scipy.stats", header, rows, worst=1)

        subprocess.run([sys.executable, "-c", FILL_STORE], check=True, env=os.environ | {"PROBTUI_HOME": folder})
        rows = []
        # Opening another lesson than last time is a write, before which the whole file is checked.
        for name, openings in {"the course map": [""], "a lesson": ["open gaussian", "open laplace"]}.items():
            turns = islice(cycle(openings), 16)
            pairs = [(first_frame(words), first_frame(words, PROBTUI_HOME=folder)) for words in turns]
            empty, full = map(median, zip(*pairs, strict=True))
            rows.append([name, empty, full, f"{median(full / empty for empty, full in pairs):.2f}"])
        print_table("Start with 100,000 stored attempts", ["", "empty ms", "full ms", "ratio"], rows)
