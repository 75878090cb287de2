import csv
import io
import json
import statistics

import numpy as np
import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from scipy import stats

from probtui.data import columns, dataset, files, grid
from tests.support.commands import as_json, probtui, refusal

MASSES = [1250.5, 980.25, 2100, 1730.75, 1500]
CLEAN = "name,mass\na,1250.5\nb,980.25\nc,2100\nd,1730.75\ne,1500\n"
GERMAN = "name;mass\na;1.250,5\nb;980,25\nc;2.100\nd;1.730,75\ne;1.500\n"
SAVED = {
    "clean": CLEAN,
    "semicolons and decimal commas": GERMAN,
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", "   "),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows Latin": CLEAN.replace("a,", "café,").encode("cp1252"),
    "a title": "Masses, by hand, in 2020\n\n" + CLEAN,
    "a padded title": "Masses,\n,\n" + CLEAN,
    "sep=": "sep=;\n" + GERMAN,
    "comments": "# made by a script, v2\n" + CLEAN + "# end\n",
    "units": CLEAN.replace("mass\n", "mass\n,(g)\n"),
    "blank rows": CLEAN.replace("\nc", "\n\n,\n  \nc") + "\n\n",
    "a total": CLEAN + "Total,7561.5\n",
    "a footnote": CLEAN + "\nSource: the lab\n",
    "no header": CLEAN.partition("\n")[2],
    "thousands": 'name,mass\na,"1,250.5"\nb,980.25\nc,"2,100"\nd,"1,730.75"\ne,"1,500"\n',
    "money": 'mass\n"$1,250.50"\n$980.25\n"$2,100.00"\n"$1,730.75"\n"$1,500.00"\n',
    "a pandas index": ",mass\n0,1250.5\n1,980.25\n2,2100\n3,1730.75\n4,1500\n",
    "R's row names": '"mass"\t"id"\n"1"\t1250.5\ta\n"2"\t980.25\tb\n"3"\t2100\tc\n"4"\t1730.75\td\n"5"\t1500\te\n',
    "a title like a header": "Masses, by hand\n\n" + CLEAN,
    "one column": "mass\n1250.5\n980.25\n2100\n1730.75\n1500",
    "one column after sep=": "sep=,\nmass\n1250.5\n980.25\n2100\n1730.75\n1500",
    "one column under a title": "Masses in grams\n\nmass\n1250.5\n980.25\n2100\n1730.75\n1500",
    "one column of decimal commas": "mass\n1250,5\n980,25\n2100,0\n1730,75\n1500,0",
    "bare decimal commas": "1250,5\n980,25\n2100\n1730,75\n1500",
    "a list on a line": "1250.5, 980.25, 2100, 1730.75, 1500\n",
    "a list with semicolons": "1250.5;980.25;2100;1730.75;1500",
    "a row pasted from a spreadsheet": "1250.5\t980.25\t2100\t1730.75\t1500\n",
    "a torch tensor": "tensor([1250.5, 980.25, 2100,\n        1730.75, 1500], dtype=torch.float64)",
    "a list of numpy floats": "[np.float64(1250.5), np.float64(980.25), 2100, 1730.75, 1500]",
    "R's print": "[1] 1250.50  980.25 2100.00\n[4] 1730.75 1500.00\n",
    "R's c()": "c(1250.5, 980.25, 2100, 1730.75, 1500)",
    "numpy's savetxt": "# mass\n1250.5\n980.25\n2100\n1730.75\n1500\n",
    "a Markdown table": "| name | mass |\n|---|---:|\n" + "".join(f"| x | {mass} |\n" for mass in MASSES),
    "a total on top": CLEAN.replace("mass\n", "mass\nKorea,7561.5\n"),
    "a total with any label": CLEAN + "Everyone,7561.5\n",
    "a total with no label": CLEAN + ",7561.5\n",
    "a total under one column": "mass\n1250.5\n980.25\n2100\n1730.75\n1500\n7561.5\n",
    "subtotals with any label": CLEAN.replace("\nc,", "\nNorth,2230.75\nc,") + "South,5330.75\nKorea,7561.5\n",
    "a mean and an SD": CLEAN + "\nMean,1512.3\nSD,431.5\n",
    "a mean, a minimum and a maximum": CLEAN + "mean,1512.3\nmin,980.25\nmax,2100\n",
    "a mean and numpy's SD": CLEAN + f"mean,1512.3\nstd,{statistics.pstdev(MASSES)}\n",
    "a company called Total": CLEAN.replace("e,15", "Total,15"),
    "a cell of 200 KB": CLEAN.replace("b,", "b" * 200_000 + ","),
    "an accent far down": (CLEAN.replace("\ne,", "\n" * 300_000 + "é,")).encode("cp1252"),
    "a wrapped list": "[1250.5 980.25 2100\n 1730.75 1500]",
}
UNUSABLE = {
    "name,mass\na,1\nb,heavy\nc,3\n": "Row 3, column 'mass': 'heavy'",
    "mass\n#DIV/0!\n2\n3\n4\n": "Row 2",
    "mass\noops\n2\n3\n4\n": "Row 2",
    "mass\n(5)\n3\n4\n": "Row 2",
    "Results\nmass\n1\n2\n3\n": "--column",
    "about 1.5\n2\n3\n4\n": "Row 1",
    "mass\n1\ninf\n3\n": "Row 3",
    "mass\n1\n1e200\n3\n": "Row 3",
    'mass\n"1,250"\n"2,100"\n': "--decimal",
    "a;mass\nx;1.250\ny;2.100\n": "--decimal",
    "1,5\n2,5\n3,5\n": "--decimal",
    "a;mass\nx;1,5\ny;2.5\nz;3,5": "Row 3",
    "a,mass\nx,1\ny,1,250\nz,3\nw,4\n": "Row 3 has 3",
    "a,mass\nx,1\ny\nz,3\nw,4\n": "Row 3 has 1",
    'a,mass\nx,1\n"y,2\nz,3\n': "quotation marks",
    "a,b\n1,2\n3,4\n5,6\n": "--column: a, b",
    "a,mass\nx,1,5\ny,2,5\nz,3,5\n": "Row 2 has 3",
    "mass\n": "no values",
    "name,2019\na,70\nb,85\nc,64\n": "--header yes",
    "1250.5 980.25\n2100\n1730.75 1500": "--delimiter list",
    "a,b;c\nd,e;f\n": "--delimiter: semicolon, comma",
    "mass\n12 kg\n500 g\n3 kg\n": "Row 2",
    "mass\n1.250\n12.500\n950\n": "--decimal",
    "name,x\na,80\nb,70\nBoth,150\n": "--skip 4 or --keep 4",
    "name,x\na,80\nb,70\nc,95\nTotal,250\n": "--skip 5 or --keep 5",
    "name,x\na,.5\nb,.6\nc,.75\nd,.9\nmean,.33\nmax,.9\n": "--skip 6,7",
    ",f1\n0,.5\n1,.6\n2,.75\naccuracy,.7\nmacro avg,.616667\nweighted avg,.64\n": "--skip 5,6,7",
    "0\n" + "17\n25\n12\n31\n20\n" * 4: "--header yes",
    CLEAN + "μ,1512.3\nσ,431.5\n": "--skip 7,8",
    "[[1, 2], [3, 4]]": "is not a number",
    '{"mass": [1, 2, 3]}': "JSON",
    "<html><table><tr><td>1": "HTML",
    "\x1f\x8b\x08".encode("latin-1"): "gzip",
    b"\x93NUMPY\x01\x00": "NumPy",
    b"PAR1\x15\x04": "Parquet",
    "\n \n": "no data",
    "mass\n1\0\n2\n": "NUL",
}


@pytest.mark.parametrize("way", SAVED)
def test_files_as_people_save_them(saved, way):
    found = as_json("data", saved(SAVED[way]))
    assert (found["n"], found["missing"]) == (5, 0)
    assert (found["mean"], found["sd"]) == pytest.approx((statistics.mean(MASSES), statistics.stdev(MASSES)))


@pytest.mark.parametrize("content", UNUSABLE)
def test_what_is_ambiguous_or_spoilt_gets_a_message(saved, content):
    assert UNUSABLE[content] in refusal("data", saved(content))


FOOT = {
    "mean": np.mean, "std": np.std, "SD": lambda x: np.std(x, ddof=1), "min": np.min, "max": np.max,
    "median": np.median, "count": len, "Total": np.sum,
}  # fmt: skip


@pytest.mark.parametrize("seed", range(4))
def test_no_block_of_statistics_is_taken_for_data(saved, seed):
    rng, read = np.random.default_rng(seed), 0
    for _ in range(60):
        x = rng.normal(rng.choice([0, 1, 70]), rng.choice([0.1, 10]), rng.integers(5, 40)).round(rng.choice([2, 4]))
        digits, labels = rng.choice([4, 6, 15]), rng.permutation(list(FOOT))[: rng.integers(2, 7)]
        rows, foot = [f"s{at},{one}" for at, one in enumerate(x)], [f"{s},{round(FOOT[s](x), digits)}" for s in labels]
        text = "\n".join(["seed,acc", *(rows + foot if rng.random() < 0.8 else foot + rows)])
        result = probtui("data", saved(text), "--json", "--kind=measurements")
        assert json.loads(result.out)["n"] == x.size if result.status == 0 else "--skip" in result.err, text
        read += result.status == 0
    assert read > 30


def test_a_mean_and_an_sd_under_any_labels_are_noticed_below_a_long_column(saved):
    x = np.random.default_rng(0).gamma(2, 3, 30_000).round(2)
    rows = "".join(f"r,{one}\n" for one in x)
    assert "--skip 30002,30003" in refusal("data", saved(f"id,x\n{rows}μ,{x.mean():.3f}\nσ,{x.std():.3f}"))


def test_a_count_from_zero_is_data_and_an_index_is_no_column_of_a_pair(saved):
    assert as_json("data", saved("\n".join(map(str, range(0, 300, 10)))))["n"] == 30
    assert as_json("data", saved(",a,b\n0,5,1\n1,7,4\n2,9,1\n"), "--paired")["difference"]["mean"] == 5
    assert "--column twice" in refusal("data", saved("n,a,b\n0,5,1\n1,7,4\n2,9,1\n"), "--paired")


def test_options_settle_what_is_ambiguous(saved):
    assert as_json("data", saved('mass\n"1,250"\n"2,100"\n'), "--decimal", ".")["mean"] == 1675
    assert as_json("data", saved("1,5\n2,5\n"), "--decimal", ",")["mean"] == 2
    assert as_json("data", saved("1,5\n2,5\n"), "--decimal", ".", "--column", 2)["mean"] == 5
    assert as_json("data", saved("Results\nmass\n1\n2\n3\n"), "--column", "mass")["n"] == 3
    assert as_json("data", saved("7\n1\n2\n"), "--header", "yes")["column"] == "7"
    assert as_json("data", saved("вес\n1\n2\n".encode("cp1251")), "--encoding", "cp1251")["column"] == "вес"
    assert as_json("data", saved("1 2\n3\n4 5"), "--delimiter", "list")["mean"] == 3
    assert as_json("data", saved("x\n80\n70\n150\n"), "--keep", 4)["n"] == 3
    assert as_json("data", saved("x\n80\n70\n150\n"), "--skip", 4)["left_out"] == {"skipped": [4]}
    assert as_json("data", saved("x\n1\n-999\nabsent\n5"), "--missing=-999", "--missing=absent")["mean"] == 3
    assert "rows from 1 to 2" in refusal("data", saved("x\n1\n"), "--skip", "2-9")
    assert "no effect" in refusal("data", saved("x\n1\n"), "--sheet", "one")
    assert "not valid" in refusal("data", saved("점수\n1\n".encode("cp949")), "--encoding", "utf-8")
    assert "no text encoding" in refusal("data", saved("1"), "--encoding", "hex")


@pytest.mark.parametrize("name", ["키", "점수", "몸무게(kg)"])
def test_korean_excel(saved, name):
    path = saved(f"이름,{name}\r\n가,1\r\n나,2\r\n".encode("cp949"))
    assert as_json("data", path, "--column", name)["mean"] == 1.5
    assert "cp949" in probtui("data", path).out


def test_what_is_missing_or_passed_over_is_shown(saved):
    path = saved("A title\n\nName,Body Mass\na,NA\nb,1\n\nc,\nd,3\nTotal,4\n")
    found = as_json("data", path, "--column", "body_mass")
    assert (found["n"], found["missing"], found["passed_over"]) == (2, 2, {"above": 1, "blank": 1, "notes": 1})
    assert found["left_out"] == {"above": [1], "blank": [6], "total": [9]}
    assert (found["delimiter"], found["decimal"], found["header_row"]) == ("comma", ["."], 3)
    report = probtui("data", path).out
    for line in ("2 values, 2 missing", "by commas, names in row 3, decimal point", "'NA' (1)", "rows: row(s) 9"):
        assert line in report


def test_a_first_cell_that_is_empty_is_missing(saved):
    assert as_json("data", saved('mass\n""\n1\n2\n'))["missing"] == 1


def test_workbooks(saved):
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    for row in [[], ["A title"], ["name", "mass"], ["a", 1.125], ["b", None], ["c", 2.375]]:
        workbook.active.append(row)
    workbook.save(content)
    assert as_json("data", saved(content.getvalue())).items() >= {"n": 2, "missing": 1, "mean": 1.75}.items()
    workbook.active["B7"], workbook.create_sheet("other")["A1"] = "oops", 1
    workbook.save(content := io.BytesIO())
    assert "--sheet: Sheet, other" in refusal("data", saved(content.getvalue()))
    assert "Row 7" in refusal("data", saved(content.getvalue()), "--sheet", "sheet")
    assert "workbook" in refusal("data", saved(content.getvalue()[:500]))


def test_a_spreadsheet_error_is_counted_as_missing(saved):
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    for row in [["name", "mass"], ["a", 1], ["b", "#DIV/0!"], ["c", 2]]:
        workbook.active.append(row)
    workbook.save(content)
    assert as_json("data", saved(content.getvalue()))["missing"] == 1


def test_limits(saved, monkeypatch, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(files.MOST_MIB * 2**20 + 1)
    assert "over the limit" in refusal("data", tmp_path / "huge.csv")
    monkeypatch.setattr(grid, "MOST_ROWS", 10)
    assert "over the limit" in refusal("data", saved("1\n" * 12))
    assert "Cannot open" in refusal("data", tmp_path)


def test_the_penguins():
    mass = as_json("data")
    assert (mass["n"], mass["missing"], mass["mean"]) == (342, 2, pytest.approx(4201.754386))
    pair = as_json("data", "--column", "bill_length_mm", "--column", "BILL_DEPTH_MM")
    assert pair["correlation"] == pytest.approx(-0.235053, abs=1e-6)
    joint = as_json("data", "--column", "species", "--column", "island")
    assert joint["counts"] == [[44, 0, 124], [56, 68, 0], [52, 0, 0]]
    assert "CC0" in probtui("data").out


def test_numbers_by_category(saved):
    rows = {"a": [1, 4, 9, 16, 25, 36], "b": [2, 3, 5, 7, 11]}
    path = saved("x,group\n,a\n8,\n" + "".join(f"{x},{name}\n" for name, values in rows.items() for x in values))
    found = as_json("data", path, "--column", "x", "--column", "group")
    assert (found["n"], found["missing"]) == (11, 2)
    for group, values in zip(found["groups"], rows.values(), strict=True):
        assert (group["mean"], group["sd"]) == pytest.approx((statistics.mean(values), statistics.stdev(values)))
        assert group["quartiles"] == pytest.approx(np.percentile(values, [0, 25, 50, 75, 100]))


@pytest.mark.parametrize(
    ("labels", "is_on_top"), [("Total,all", False), ("Everyone,x", False), (",", False), ("Everyone,x", True)]
)
def test_a_total_is_found_beside_long_columns_of_categories(saved, monkeypatch, labels, is_on_top):
    monkeypatch.setattr(dataset, "CELLS_SUMMED", 10)
    rows = [f"{'ab'[n % 2]},{'xyz'[n % 3]},{n + 0.25}\n" for n in range(700)]
    total = f"{labels},{sum(range(700)) + 175}\n"
    path = saved("".join(["kind,place,mass\n", *([total, *rows] if is_on_top else [*rows, total])]))
    found = as_json("data", path, "--column", "kind", "--column", "place")
    assert (found["n"], found["left_out"]) == (700, {"total": [2 if is_on_top else 702]})


def test_batches_keep_their_order(saved, monkeypatch):
    monkeypatch.setattr(columns, "BATCH_ROWS", 3)
    x, y = np.random.default_rng(0).normal(size=(2, 100)).round(4)
    path = saved("x,y\n" + "".join(f"{one},{other}\n" for one, other in zip(x, y, strict=True)))
    found = as_json("data", path, "--column", "x", "--column", "y", "--paired")
    assert found["difference"]["p_value"] == pytest.approx(stats.ttest_rel(x, y).pvalue)


@settings(max_examples=50, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.floats(-1e12, 1e12), min_size=3, max_size=12), st.sampled_from(",;\t"), st.booleans())
def test_any_numbers_read_back(saved, values, delimiter, comma):
    text = io.StringIO()
    cells = [f"{value:.17e}".replace(".", ",") if comma else f"{value:.17e}" for value in values]
    csv.writer(text, delimiter=delimiter).writerows([("id", "x"), *(("r", cell) for cell in cells)])
    keep = ["--keep", f"2-{len(values) + 1}"]  # Some are the sums of others
    found = as_json("data", saved(text.getvalue()), *keep)
    assert (found["n"], found["min"], found["max"]) == (len(values), min(values), max(values))
    assert probtui("data", saved(text.getvalue()), *keep).status == 0


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.binary() | st.text('0129,,;. \t\n\n\r"#aNA-', max_size=40), st.sampled_from([[], ["--column=1", "--column=2"]])
)
def test_any_file_gives_a_result_or_one_line(saved, content, columns):
    result = probtui("data", saved(content), *columns)
    assert result.status == 0 or (result.status, result.err.count("\n")) == (2, 1)


def test_a_percentage_is_a_hundredth(saved):
    found = as_json("data", saved("rate\n12%\n0\n7.5 %\n"))
    assert (found["max"], found["median"]) == (0.12, 0.075)
