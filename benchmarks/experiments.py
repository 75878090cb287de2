"""`data` on a million rows, in each format and for each question, beside the pandas script for the same job."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.commands import side_by_side
from benchmarks.tables import print_table

MAKE_FILES = """
import json, os, sys, numpy, pandas
os.chdir(sys.argv[1])
rng, n = numpy.random.default_rng(0), 1_000_000
p = rng.uniform(0.001, 0.999, n).round(6)
frame = pandas.DataFrame({
    "a": (rng.gamma(3, 2, n) + 0.001).round(4), "b": rng.gamma(3, 2, n).round(4),
    "group": rng.choice(["new", "old"], n),
    "p": p, "y": (rng.random(n) < p).astype(int), "z": (rng.random(n) < p).astype(int), "ok": rng.random(n) < 0.8,
    "x30": rng.choice([f"x{k}" for k in range(30)], n), "y30": rng.choice([f"y{k}" for k in range(30)], n),
})
frame.to_csv("all.csv", index=False)
few = frame[["a", "b", "group"]]
few.to_csv("few.csv.gz", index=False, compression={"method": "gzip", "compresslevel": 1})
few.to_json("few.json", orient="records")
few.to_json("few.jsonl", orient="records", lines=True)
with open("nested.jsonl", "w") as file:
    file.writelines(json.dumps({"step": k, "eval": {"a": a}}) + "\\n" for k, a in enumerate(frame.a.tolist()))
numpy.save("one.npy", frame.a.to_numpy())
numpy.save("fields.npy", frame[["a", "b"]].to_records(index=False))
"""
START = "import sys, numpy, pandas\nfrom scipy import stats\npath = sys.argv[1]\n"
ONE_COLUMN = """
x = numpy.asarray(x, float); x = x[~numpy.isnan(x)]
print(stats.ttest_1samp(x, 0).confidence_interval(), stats.sem(x))
for q in (0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99, 0.999):
    print(numpy.quantile(x, q), stats.quantile_test(x, p=q).confidence_interval())
print(stats.norm.fit(x), stats.laplace.fit(x))
print([family.fit(x, floc=0) for family in (stats.lognorm, stats.expon, stats.gamma, stats.weibull_min)])
"""
FORMATS = {
    "JSON Lines": ("few.jsonl", "a", "pandas.read_json(path, lines=True).a"),
    "JSON Lines, nested": ("nested.jsonl", "eval.a", "pandas.read_json(path, lines=True)['eval'].str['a']"),
    "JSON records": ("few.json", "a", "pandas.read_json(path).a"),
    "gzip of CSV": ("few.csv.gz", "a", "pandas.read_csv(path, usecols=['a']).a"),
    "npy": ("one.npy", "1", "numpy.load(path)"),
    "npy, structured": ("fields.npy", "a", "numpy.load(path)['a']"),
}
JOBS = {
    "intervals": ("a", "x = d.a" + ONE_COLUMN),
    "proportion": ("ok", "print(stats.binomtest(int(d.ok.sum()), len(d)).proportion_ci(method='wilson'))"),
    "paired t": ("a b --paired", "r = stats.ttest_rel(d.a, d.b); print(r, r.confidence_interval())"),
    "McNemar": ("y z --paired", "print(stats.binomtest(int((d.y > d.z).sum()), int((d.y != d.z).sum())))"),
    "Welch": (
        "a group",
        "g = d.groupby('group').a; r = stats.ttest_ind(*(x for _, x in g), equal_var=False)\n"
        "print(g.describe(), r, r.confidence_interval())",
    ),
    "calibration": (
        "p y --calibration",
        "from sklearn import calibration, metrics as m\n"
        "print([f(d.y, d.p) for f in (m.brier_score_loss, m.log_loss, m.roc_auc_score)])\n"
        "print(calibration.calibration_curve(d.y, d.p, n_bins=10))",
    ),
    "30 × 30 table": ("x30 y30", "print(pandas.crosstab(d.y30, d.x30, normalize=True))"),
}


def race(path, words, script):
    """The script imports only what it uses."""
    options = [word if word.startswith("--") else f"--column={word}" for word in words.split()]
    start = START if "pandas." in script else START.replace(", pandas", "")
    start = start if "stats." in script else start.replace("from scipy import stats\n", "")
    ours = [sys.executable, "-m", "probtui", "data", path, "--json", *options]
    return side_by_side(ours, [sys.executable, "-c", start + script, path], rounds=3)


def run():
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-c", MAKE_FILES, folder], check=True)
        rows = [
            [name, *race(Path(folder, file), column, f"x = {reading}{ONE_COLUMN}")]
            for name, (file, column, reading) in FORMATS.items()
        ]
        for name, (words, script) in JOBS.items():
            reading = f"d = pandas.read_csv(path, usecols={words.split()[:2]})\n"
            rows.append([name, *race(Path(folder, "all.csv"), words, reading + script)])
    header = ["", "ms", "theirs ms", "theirs ÷ ours", "MiB"]
    print_table("A million rows, beside pandas with SciPy or scikit-learn", header, rows, worst=1)
