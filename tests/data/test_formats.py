"""JSON, gzip and npy."""

import gzip
import io
import json
import tracemalloc

import numpy as np
import pytest

from probtui.data import files, json_records
from tests.support.commands import as_json, refusal

HOW_READ = {"format", "delimiter", "decimal", "header_row", "missing_cells"}
QUESTIONS = ["x", "ok", "x m.p", "x 집단", "집단 ok", "x m.p --paired", "m.p ok --calibration"]


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def answer(path, question):
    options = [word if word.startswith("--") else f"--column={word}" for word in question.split()]
    return {key: value for key, value in as_json("data", path, *options).items() if key not in HOW_READ}


@pytest.mark.filterwarnings("ignore:Stored array in format 3.0")
@pytest.mark.parametrize("seed", range(len(QUESTIONS)))
def test_every_format_gives_what_csv_does(saved, monkeypatch, seed):
    rng = np.random.default_rng(seed)
    monkeypatch.setattr(json_records, "BATCH_CHARACTERS", int(rng.integers(1, 400)))
    names = ["a: b", "},{", "다, 라", *map("g{}".format, range(27))][: rng.choice([2, 30])]
    array = np.zeros(n := rng.integers(20, 60), [("x", ">f8"), ("집단", "U5"), ("ok", "?"), ("m", [("p", "f8")])])
    array["x"] = np.where(rng.random(n) < 0.1, np.nan, rng.normal(size=n).round(rng.integers(1, 9)))
    array["집단"], array["ok"], array["m"]["p"] = rng.choice(names, n), rng.random(n) < 0.6, rng.random(n)
    rows = array.tolist()
    csv = "x,집단,ok,m.p\n" + "".join(f'{x},"{name}",{str(ok).lower()},{p}\n' for x, name, ok, (p,) in rows)
    gaps = [{}, {"x": None}, {"x": np.nan}]
    records = [
        {"집단": name, "ok": ok, "m": {"p": p}, "notes": [{}, {}]} | ({"x": x} if x == x else rng.choice(gaps))
        for x, name, ok, (p,) in rows
    ]
    texts = ["\r\n".join(map(json.dumps, records)), json.dumps(records, indent=[None, 2][seed % 2], ensure_ascii=False)]
    packed = gzip.compress([csv, *texts][seed % 3].encode())
    expected = answer(saved(csv), QUESTIONS[seed])
    for content in (*texts, packed, npy(array)):
        assert answer(saved(content), QUESTIONS[seed]) == expected


def test_plain_arrays(saved):
    grid = np.array([[1, 20], [4, -999], [10, 30]])
    assert as_json("data", saved(npy(grid[:, 0].astype("f2"))))["mean"] == 5
    result = as_json("data", saved(npy(np.asfortranarray(grid))), "--column", 2, "--missing=-999")
    assert (result["mean"], result["missing_cells"]) == (25, {"-999": 1})


def test_records_are_read_as_rows_are(saved):
    rows = {"a": "10%", "b": 0, "c": "NA", "d": "50%"}
    assert as_json("data", saved(json.dumps([{"k": k, "x": x} for k, x in rows.items()])))["mean"] == pytest.approx(0.2)
    path = saved(json.dumps([{"k": k, "x": x} for k, x in {"a": 81, "b": 70, "c": 9, "Total": 160}.items()]))
    assert as_json("data", path, "--skip", 1, "--keep", 4)["n"] == 3
    assert as_json("data", path)["left_out"] == {"total": [4]}


ONES = npy(np.ones(3))
UNUSABLE = [
    ('{"x": 1}\n{"x": 2\n{"x": 3}', "Line 2"),
    ('{"x": 1}\n[2]', "Line 2"),
    ('[{"x": 1},\n{"x": 2},]', "not valid JSON"),
    ('[{"x": 1}, {"x": 2}', "not valid JSON"),
    ("{'x': 1}", "not valid JSON"),
    ('{"x": 1}\n{"x": 2, "x": 3}', "Line 2: the record has the key 'x'"),
    ('{"x": {"0": 1, "1": 2}}', "orient="),
    ('{"x": 1}\n{"x": [2]}', "Row 2"),
    ('{"x": 1}\n{"x": {"y": 2}}', "Row 2"),
    ('{"x": 1}\n{"x": true}\n{"x": 5}', "Row 2"),
    ('{"x": 1}\n{"x": Infinity}', "Row 2"),
    ('{"x": 1}\n{"x": 1%s}' % ("0" * 400), "beyond the limit"),
    ('{"x": 1}\n{"x": "\\ud800\\n"}', "Row 2"),
    ('{"x":' * 3000 + "1" + "}" * 3000, "nested"),
    ('// runs\n{"x": 1}', "Line 1"),
    ("[{}]", "no data"),
    (gzip.compress(b"x\n1\n2\n")[:-5], "gzip"),
    (npy(np.array([1, "a"], object)), "never loaded"),
    (npy(np.ones((2, 2, 2))), "3 dimensions"),
    (npy(np.ones(0)), "no data"),
    (npy(np.ones(2, complex)), "real number"),
    (ONES[:-1], "cut short"),
    (ONES + ONES, "more than one"),
    (ONES.replace(b"(3,), }" + b" " * 9, b"(9999999999,), }"), "limit"),
]


@pytest.mark.parametrize(("content", "message"), UNUSABLE, ids=range(len(UNUSABLE)))
def test_bad_input_gets_one_line(saved, content, message):
    assert message in refusal("data", saved(content), "--column", 1)


@pytest.mark.parametrize("option", ["--header=no", "--delimiter=tab", "--decimal=,", "--sheet=a", "--encoding=cp949"])
def test_options_without_effect(saved, option):
    assert "no effect" in refusal("data", saved(ONES), option)


def test_gzip_is_measured_before_it_is_kept(saved, monkeypatch):
    monkeypatch.setattr(files, "MOST_MIB", 4)
    last = gzip.compress(b"7\n")
    assert as_json("data", saved(gzip.compress(b"x\n1\n") + last))["mean"] == 4
    path = saved(gzip.compress(b"1\n" * 3_000_000, 1) + last)
    with pytest.raises(files.InputError, match="too_large_gzip"):
        tracemalloc.start()
        files._unpacked(path.read_bytes(), 4 * 2**20)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**20
    assert "Unpacked" in refusal("data", path)
