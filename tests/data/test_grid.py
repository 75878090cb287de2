"""The numpy splitter, against the standard library's csv module."""

import csv
import io
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from probtui.data import grid
from probtui.data.bitmap import Bitmap
from probtui.data.grid import Grid

CELLS = st.text('a1가 ,\t"\n', max_size=6).map(str.strip)


@settings(max_examples=400)
@given(st.lists(st.lists(CELLS, min_size=2, max_size=4), min_size=1), st.sampled_from(",\t"), st.integers(1, 40))
def test_what_csv_writes_comes_back_whatever_the_block_size(rows, delimiter, block):
    csv.writer(text := io.StringIO(), delimiter=delimiter, lineterminator="\n").writerows(rows)
    with patch.object(grid, "BLOCK_BYTES", block):
        found = Grid(text.getvalue().encode(), delimiter)
    assert [found.row(row) for row in range(found.widths.size)] == rows
    for index in (0, 3):
        cells = found.column(index, np.arange(len(rows))).tobytes().decode().split("\0")[:-1]
        assert list(map(found.clean, cells)) == [[*row, "", ""][index] for row in rows]


@settings(max_examples=1000)
@given(st.text('a,""\n', max_size=25), st.integers(1, 9))
def test_any_text_splits_as_csv_splits_it_or_is_doubted(text, block):
    with patch.object(grid, "BLOCK_BYTES", block):
        found = Grid(f"{text}\n".encode(), ",")
    if found.doubtful_quote() is None:
        assert found.widths.tolist() == [max(len(row), 1) for row in csv.reader(io.StringIO(f"{text}\n"))]


@pytest.mark.parametrize("share", [0.001, 0.2, 1])
def test_a_bitmap_agrees_with_the_list_of_its_positions(share):
    flags = np.random.default_rng(0).random(5003) < share
    bitmap, positions = Bitmap(flags.size), np.flatnonzero(flags)
    for start in range(0, flags.size, 333):
        bitmap.add(start, flags[start : start + 333])
    assert bitmap.nth(np.arange(positions.size)).tolist() == positions.tolist()
    assert bitmap.count_before(np.arange(flags.size + 1)).tolist() == [0, *np.cumsum(flags)]
    assert bitmap.between(77, 4001).tolist() == [at for at in positions if 77 <= at < 4001]
