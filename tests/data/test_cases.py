"""Files that invite a misreading, each with its right result."""

import io
import subprocess
import sys

import openpyxl
import pytest

from tests.support.commands import as_json, probtui, refusal
from tests.support.terminal import PROBTUI


def lines(*rows):
    return "".join(f"{row}\n" for row in rows)


def workbook(rows=(), cells=(), formats=(), merged=()):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for place, value in dict(cells).items():
        book.active[place] = value
    for place, style in dict(formats).items():
        book.active[place].number_format = style
    for span in merged:
        book.active.merge_cells(span)
    book.save(content)
    return content.getvalue()


RATINGS = lines("rating,sex", *["Poor,F", "Good,M"] * 402, *["Average,M", "Average,F"] * 98)
SCORED = lines("rating,score", *["Poor,1", "Good,5"] * 20, *["Average,3"] * 9)
SCORES = lines("name,score", "Ann,72", "Bob,85", "Cy,90", "Dee,64", "Eve,78")
VALUES = [["name", "v", "when"], ["a", 1.5], ["b", 2.5], ["c", 3.5], ["d", 4.5], ["e", 8]]
# The content, the columns, and part of the JSON.
READ = {
    "a Greek name in UTF-8": (lines("λ", *range(150, 200)), "λ", {"n": 50, "format": "utf-8"}),
    "≤ in UTF-8": (lines("age,sex", "≤50,F", ">50,M", "≤50,M", ">50,F"), "age sex", {"x_values": [">50", "≤50"]}),
    "pounds in UTF-8": (lines("v", *(f"£{20 + n / 100:.2f}" for n in range(50))), "", {"n": 50}),
    "°C in CP1252": (lines("id,Temp (°C)", "0,20.2", "1,22.2").encode("cp1252"), "2", {"column": "Temp (°C)"}),
    "a little Korean in CP949": (
        lines("city,점수", *["Oslo,1.5", "서울,2.5", "Rome,4.5"] * 40).encode("cp949"), "점수", {"n": 120},
    ),
    "Average is an answer": (RATINGS, "rating sex", {"n": 1000, "left_out": {}}),
    "Average is an answer that equals the mean": (SCORED, "score", {"n": 49}),
    "Total is a company": (lines("firm,sales", "Shell,380", "Total,237", "BP,210", "Exxon,344"), "sales", {"n": 4}),
    "a total in the second column": (
        lines("id,name,score", "1,Ann,80", "2,Bob,70", "3,Cy,90", ",Total,240"), "score", {"mean": 80},
    ),
    "a Korean total in a workbook": (
        workbook([["No", "name", "score"], [1, "a", 80], [2, "b", 70], [3, "c", 90], [None, "합계", 240]]),
        "score", {"mean": 80},
    ),
    "subtotals": (
        lines("item,amt", *["a,1", "b,2", "Subtotal,3"] * 4, "Total,12"), "amt",
        {"n": 8, "left_out": {"total": [4, 7, 10, 13, 14]}},
    ),
    "subtotals above their blocks": (
        lines("city,area,n", "A,소계,620", "A,x,270", "A,y,350", "B,소계,380", "B,x,170", "B,y,210"), "n",
        {"mean": 250},
    ),
    "a block of statistics": (SCORES + lines("N,5", "Mean,77.8", "Spread,10.305", "Highest,90"), "score", {"n": 5}),
    "a margin of means": (SCORES + "All,77.8\n", "score", {"n": 5}),
    "Average is an answer here and there": (
        lines("rating,score", "Good,4", "Poor,2", "Average,3", "Good,5", "Poor,1", "Average,3", "Good,4"), "score",
        {"n": 7},
    ),
    "summer is no Summe": (lines("season,n", "winter,100", "spring,140", "summer,240", "autumn,150"), "n", {"n": 4}),
    "a list has no total": ("[3, 7, 12, 5, 27]", "", {"n": 5}),
    "R's printed frame": (lines("    x", "1 172", "2 185", "3 190", "4 164"), "x", {"mean": 177.75}),
    "spaces in a list's thousands": ("1 250; 2 500; 3 750\n", "", {"mean": 2500}),
    "an assignment": ("x <- c(1.234, 2.345, 3.456)\n\n\n", "", {"n": 3}),
    "a column vector": ("[[1.5 ]\n [2.25]\n [3.  ]]", "", {"n": 3}),
    "months as names": (lines("city,2024.01,2024.02", "a,3.1,2.9", "b,2.5,2.8", "c,3.4,3.0"), "2", {"mean": 3}),
    "details above the header": (lines("Class,3", "Year,2024", "") + SCORES, "score", {"n": 5}),
    "a record merged over two rows": (
        workbook([["name", "x"], ["a", 1], [], ["b", 5], ["c", 9]], merged=["A2:A3", "B2:B3"]), "x", {"n": 3},
    ),
    "1 + 2 = 3 is chance": (lines("item,amt", "a,10", "b,20", "c,30"), "amt", {"n": 3}),
    "# starts a label": (lines("room,score", "# 1,90", "# 2,80", "Lab,70", "Hall,60"), "score", {"n": 4}),
    "a debt comes first": (
        lines("item,amt", "a,($120.50)", "b,$300.00", "c,$500.00", "d,$20.00"), "amt", {"n": 4, "min": -120.5},
    ),
    "an R vector": ("[1] 10.5 12.5 13.5 14.5\n", "", {"mean": 12.75}),
    "a tensor": ("tensor([0.1, 0.2, 0.9])\n", "", {"n": 3}),
    "merged cells": (
        workbook([["g", "v"], *([{1: "A", 6: "B"}.get(v), v] for v in range(1, 11))], merged=["A2:A6", "A7:A11"]),
        "g v", {"n": 10, "missing": 0},
    ),
    "a quotation starts a cell": (lines("text\tv", "plain\t1.5", '"Up" is a film\t2.5', "bad\t8"), "v", {"mean": 4}),
    "; in quoted text": (
        lines('"When","Languages","Hours"', *['"9:10 AM","Python;SQL","5"', '"9:11 AM","C;R","4"'] * 3), "3", {"n": 6},
    ),
    "; in bare text": (lines("name,langs,score", "A,Python;R,1.5", "B,C;R,2.5", "C,Go;R,3.5"), "3", {"mean": 2.5}),
    "a pandas Series": (lines(",0", "0,10", "1,12", "2,14", "3,16"), "2", {"mean": 13, "column": "0"}),
    "# starts a name": (lines("# Students,Score", "20,90", "30,80", "25,70"), "2", {"mean": 80, "column": "Score"}),
    "R's named rows": (lines('"mpg" "cyl"', '"Mazda RX4" 21 6', '"Fiat 128" 32.4 4'), "cyl", {"mean": 5}),
    "a column that starts late": (
        lines("id,x", *(f"{n}," for n in range(400)), *(f"{n},{n / 7:.2f}" for n in range(400, 500))), "id x",
        {"n": 100, "correlation": pytest.approx(1)},
    ),
    "a table that starts at C3": (workbook(cells={"C3": "x", "C4": 1, "C5": 4}), "3", {"column": "x", "mean": 2.5}),
}  # fmt: skip
# The content, the columns, part of the message, and options that settle it with part of the JSON that they give.
ASKS = {
    "a short row": (
        lines(*(f"{n},17{n},6{n},1,0" + ",5" * (n != 7) for n in range(1, 10))), "1", "Row 7", "--skip 7", {"n": 8},
    ),
    "thousands in a list": ("1,250, 2,500, 3,750\n", "", "--decimal", "--decimal .", {"n": 3, "mean": 2500}),
    "thousands with points": (
        lines("Stadt\tEinwohner", "A\t1.250", "B\t12.500", "C\t950", "D\t3.100"), "2", "--decimal", "--decimal ,",
        {"mean": 4450},
    ),
    "0 names a column": (lines(0, 170.5, 180.5, 160.5, 175.5), "", "--header", "--header yes", {"mean": 171.75}),
    "doses name the columns": (
        lines("subject,10,20,50", "A,1.5,2.5,3.5", "B,1.7,2.7,3.7", "C,1.6,2.6,3.6"), "2", "--header", "--header yes",
        {"mean": pytest.approx(1.6)},
    ),
    "years under the names": (
        lines("name,score,score", ",2023,2024", "A,70,60", "B,80,70", "C,75,65"), "2", "--skip 2", "--skip 2",
        {"mean": 75},
    ),
    "a total a little off": (SCORES.replace("Ann", "Total,390\nAnn"), "score", "--skip 2", "--skip 2", {"n": 5}),
    "an unknown statistic": (SCORES + lines("Mean,77.8", "Skew,0.2"), "score", "--skip 7,8", "--skip 7,8", {"n": 5}),
    "a mean with no known label": (SCORES + "Moyenne,77.8\n", "score", "--skip 7", "--skip 7", {"n": 5}),
    "a source with a year": (SCORES + "Source: the census, 2024\n", "score", "--skip 7", "--skip 7", {"n": 5}),
    "beside dates": (lines("d;x", "01.03;1,250", "02.03;2,375"), "x", "--decimal", "--decimal ,", {"min": 1.25}),
    "a detection limit": (lines("n,x", "a,1.5", "b,<0.5", "c,2.5"), "x", "--missing", "--missing <0.5", {"mean": 2}),
    "12% beside 12": (lines("r", "12%", "12", "15%", "20"), "", "Row 3", "--skip 3,5", {"n": 2}),
    "three currencies": (lines("p", "$12", "₩15000", "€14"), "", "Row 3", "--skip 3-4", {"mean": 12}),
    "stray quotes": (
        lines("text\tv", "plain\t1.5", '"so it begins\t2.5', "fine\t3.5", 'a pipe of 5"\t4.5', "bad\t8.0"), "v",
        "Row 3", "--quotes no", {"n": 5},
    ),
    "an unclosed quote in 400 KB": (
        lines("a,v", "x,1", '"y,2', *["zzzzzzzzzzzzzzzzz,3"] * 20_000), "v", "Row 3", "--quotes no", {"n": 20_002},
    ),
}  # fmt: skip


def chosen(columns):
    return [f"--column={name}" for name in columns.split()]


@pytest.mark.parametrize("case", READ)
def test_is_read(saved, case):
    content, columns, expected = READ[case]
    found = as_json("data", saved(content), *chosen(columns))
    assert {name: found[name] for name in expected} == expected


@pytest.mark.parametrize("case", ASKS)
def test_asks_and_the_option_settles_it(saved, case):
    content, columns, cause, options, expected = ASKS[case]
    assert cause in refusal("data", saved(content), *chosen(columns))
    found = as_json("data", saved(content), *chosen(columns), *options.split())
    assert {name: found[name] for name in expected} == expected


def test_a_region_called_na_is_named_in_the_report_and_can_be_kept(saved):
    arguments = ["data", saved(lines("region,plan", "NA,Pro", "EU,None", "NA,None", "APAC,Pro")), *chosen("1 2")]
    assert "Read as missing: 'NA' (2). --missing" in probtui(*arguments).out
    assert as_json(*arguments, "--missing", "")["x_values"] == ["APAC", "EU", "NA"]


@pytest.mark.parametrize(("value", "style"), [(1e10, "[h]:mm:ss"), (-1e18, "yyyy-mm-dd")])
def test_an_impossible_date_gets_one_line(saved, capfd, value, style):
    assert "date or time" in refusal("data", saved(workbook(VALUES, {"C2": value}, {"C2": style})), "--column", "v")
    assert capfd.readouterr().err == ""


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory that the system enforces")
@pytest.mark.parametrize("place", ["AZ1048576", "Z400000"])
def test_a_far_cell_is_refused_before_memory_is_spent(saved, place):
    peak = "import resource as r, subprocess, sys; subprocess.run(sys.argv[1:]); print(r.getrusage(-1).ru_maxrss)"
    path = saved(workbook(VALUES, {place: "note"}))
    result = subprocess.run([sys.executable, "-c", peak, PROBTUI, "data", path], capture_output=True, text=True)
    assert "spread too far" in result.stderr
    assert int(result.stdout) < 200 * 1024
