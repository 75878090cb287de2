import io

from hypothesis import given, settings
from hypothesis import strategies as st

from probtui.tools.data import batches
from probtui.tools.data.batches import SEPARATOR, Batch, TextBatch, text_batches
from probtui.tools.data.delimiters import split_rows

CELLS = st.sampled_from(["1", "2.5", "", " ", " 3", "가", "\u3000", "NA", '"4"', '""', '"a,\tb\nc"', '"a""b"', ' "5"'])


@settings(max_examples=500)
@given(st.lists(st.lists(CELLS, min_size=2, max_size=3), min_size=1, max_size=3), st.sampled_from(",\t"))
def test_numpy_cuts_the_same_columns_as_the_csv_module(rows, delimiter):
    text = "".join(delimiter.join(row) + "\n" for row in rows)
    for width in (2, 3):
        cut, parsed = (
            [
                [cell.strip() for cell in column.split(SEPARATOR)]
                for column in batch.columns([0, width - 1], width) or []
            ]
            for batch in (TextBatch(text, delimiter), Batch(list(split_rows(io.StringIO(text), delimiter))))
        )
        assert cut == parsed


def test_a_quoted_cell_may_run_across_blocks(monkeypatch):
    text = 'a,1\n"two\nlong\nlines",2\nb,3\nc,4\nd,5'
    for size in range(1, len(text)):
        monkeypatch.setattr(batches, "BLOCK_CHARACTERS", size)
        rows = [row for batch in text_batches(io.StringIO(text), ",") for row in batch.rows]
        assert rows == [["a", "1"], ["two\nlong\nlines", "2"], ["b", "3"], ["c", "4"], ["d", "5"]]
