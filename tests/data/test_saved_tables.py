"""Random tables, saved in the ways that people save them: each comes back exactly or is refused."""

import csv
import io
import os
from random import Random

import numpy as np
import pytest

from probtui.data.files import Source
from probtui.data.opening import open_table
from probtui.model.phrase import InputError

ROUNDS = 100 * int(os.environ.get("PROBTUI_FUZZ", "1"))
AWKWARD = [
    "Total",
    "Mean",
    "Average",
    "Sum",
    "Max",
    "# 1",
    "#2",
    "Lee, J.",
    "C;R",
    "a|b",
    'a 5" pipe',
    '"Up" 2',
    "x\ny",
]
WORDS = {
    "utf-8": ["λ", "≤50", "서울", "café"], "utf-8-sig": ["£", "점수"], "utf-16": ["Größe", "부산"],
    "cp949": ["서울특별시", "합계", "평균"], "cp1252": ["Zürich", "São Paulo"], "ascii": ["Oslo", "New York"],
}  # fmt: skip


def numbers(rng, height, comma):
    """A column's values, and its cells."""
    decimals, scale = rng.choice([0, 0, 1, 2, 3]), rng.choice([9, 100, 5000, 2e6])
    low = rng.choice([0.3, 0.3, 0.3, -1])
    values = [round(rng.uniform(low, 1) * scale, decimals) + 0.0 for _ in range(height)]
    grouping, unit = rng.choice(["", "", ","]), rng.choice(["{}", "{}", "{}", "${}", "{}%"])

    def write(value):
        cell = unit.format(f"{value:{grouping}.{decimals}f}")
        return cell.translate(str.maketrans(".,", ",.")) if comma else cell

    return values, write, 100 if "%" in unit else 1


def random_file(rng):
    encoding, delimiter = rng.choice(list(WORDS)), rng.choice(",,;\t|")
    height, comma = rng.choice([4, 5, 8, 30, 120]), delimiter == ";" and rng.random() < 0.7
    columns = [numbers(rng, height, comma) for _ in range(rng.randint(1, 4))]
    pool = ["Ann", "Bob", "Cy", *WORDS[encoding], *rng.sample(AWKWARD, 3)]
    labels = [[rng.choice(pool) for _ in range(height)] for _ in range(rng.choice([0, 1, 1, 1, 2]))]
    rows = [[*(one[row] for one in labels), *(write(x[row]) for x, write, _ in columns)] for row in range(height)]
    expected = [[value / divisor for value in values] for values, _, divisor in columns]
    if labels and rng.random() < 0.3:
        row = rng.randrange(1, height)
        rows[row][-1], expected[-1][row] = rng.choice(["", "NA", "-"]), np.nan
        columns[-1][0][row] = 0
    if labels and rng.random() < 0.3:
        label = rng.choice(["Grand total", "TOTAL:", "Everyone", ""])
        rows.append([label, *[""] * (len(labels) - 1), *(write(sum(values)) for values, write, _ in columns)])
    if rng.random() < 0.2:
        rows.insert(rng.randrange(1, height), rng.choice([[], [""] * len(rows[0])]) if rows[0][1:] else [])
    names = [*["name", "note; or, so"][: len(labels)], *["mass", "Total", "# of cars", "x (cm)"][: len(columns)]]
    header = rng.choice(["words", "words", "words", "years", "none"])
    if header == "years":
        names[len(labels) :] = map(str, range(2021, 2021 + len(columns)))
    if header == "words":
        rows[:0] = [*rng.choice([[], [], [["Results, as of May"], []], [["# made by a script"]]]), names]
    elif header == "years":
        rows.insert(0, names)
    if rng.random() < 0.15:
        rows += [[], ["Source: the lab"]]
    quoting, ending = rng.choice([csv.QUOTE_MINIMAL] * 3 + [csv.QUOTE_ALL]), rng.choice(["\n", "\r\n"])
    csv.writer(text := io.StringIO(), delimiter=delimiter, quoting=quoting, lineterminator=ending).writerows(rows)
    return text.getvalue().encode(encoding), labels, expected


def read_back(path, labels, expected):
    dataset = open_table(Source(str(path)))
    assert len(dataset.names) == len(labels) + len(expected)
    for index, values in enumerate(expected, len(labels)):
        np.testing.assert_allclose(dataset.read([index]).columns[0].numbers(), values, rtol=1e-14)
    for index, cells in enumerate(labels):
        names, codes = dataset.read([index, len(labels)]).columns[0].categories(30, None)
        assert [names[code] for code in codes] == [" ".join(cell.split()) for cell in cells]


@pytest.mark.parametrize("batch", range(3))
def test_a_saved_table_comes_back_exactly_or_is_refused(saved, batch):
    refused = 0
    for seed in range(batch * ROUNDS, (batch + 1) * ROUNDS):
        content, labels, expected = random_file(Random(seed))
        try:
            read_back(saved(content), labels, expected)
        except InputError:
            refused += 1
        except AssertionError as error:
            raise AssertionError(f"seed {seed}: {content[:600]!r}") from error
    assert refused < 0.25 * ROUNDS
