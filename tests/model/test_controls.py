from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from probtui.model.axis import Axis
from probtui.model.cell_controls import JointTable, Numbers, Points, Table
from probtui.model.controls import Number, Whole
from probtui.model.phrase import InputError

TABLE = Table(JointTable(((1, 1), (1, 1))))
SLIDER = Number(0, -1, 1, 0.1, limits=(-100, 100))


def test_steps_land_on_round_numbers_and_stop_at_the_ends():
    assert [SLIDER.stepped(0.2, 1), SLIDER.stepped(0.1, -1), SLIDER.stepped(0.5, 10)] == [0.3, 0, 1]
    assert [SLIDER.stepped(0.234, 1), SLIDER.stepped(0.234, -1)] == [0.3, 0.2]
    assert Whole(1, 1, 100).stops == (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100)


def test_a_typed_value_is_not_rounded_and_steps_from_where_it_is():
    assert SLIDER.parse("1/3") == 1 / 3
    assert [SLIDER.stepped(50, 1), SLIDER.stepped(50, -1), SLIDER.stepped(100, 1)] == [50.1, 49.9, 100]


def test_a_table_has_rows_for_y_and_is_normalised():
    assert TABLE.parse("1,2,3;4,5,5").joint.tolist() == [[0.05, 0.1, 0.15], [0.2, 0.25, 0.25]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("0,0;0,0", "all_zero"), ("1,-1;1,1", "negative"), ("1,2;3", "ragged"), ("1,2", "table_size"), ("", "table_size"),
     ("1;2", "table_size"), ("1,;2,3", "ragged"), ("1,,2;1,2,3", "empty"), ("1,1;" * 9, "table_size")],
)  # fmt: skip
def test_bad_tables_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        TABLE.parse(text)


def test_a_typed_cell_gets_that_probability():
    table = TABLE.with_probability(TABLE.parse("1,2;3,4"), 0, 1, 0.6)
    assert table.joint.ravel() == pytest.approx([0.05, 0.6, 0.15, 0.2])
    assert TABLE.with_probability(table, 1, 0, 1).joint.tolist() == [[0, 0], [1, 0]]


NAMES = st.text(min_size=1).map(str.strip).filter(bool)


@given(NAMES, NAMES, st.tuples(NAMES, NAMES, NAMES), st.tuples(NAMES, NAMES))
def test_any_names_survive_being_spelt(x_name, y_name, x_values, y_values):
    table = JointTable(((1.0, 2.0, 0.0), (3.0, 0.5, 7.0)), x_name, y_name, x_values, y_values)
    assert TABLE.parse(TABLE.spell(table)) == table


@given(st.text("0123456789,; .-\\[]/x"))
def test_any_text_is_read_or_refused(text):
    for control in (TABLE, Numbers((1, 2), 0, 9, 1), Points((), 0, 9, 1)):
        with suppress(InputError):
            value = control.parse(text)
            assert control.parse(control.spell(value)) == value


def test_an_axis_holds_still_until_the_data_would_leave_it():
    axis = Axis(-5, 5)
    assert axis.holding([-4.9, 3]) == axis
    assert (axis.holding([5.1]).low, axis.holding([5.1]).high) == (-5, 10)


@given(st.lists(st.floats(), min_size=1, max_size=4), st.booleans())
def test_an_axis_holds_any_data(data, zoom):
    axis = Axis(-5, 5).holding(data, zoom=zoom)
    assert axis.low < axis.high
    assert all(axis.low - abs(x) * 1e-9 <= x <= axis.high + abs(x) * 1e-9 for x in data if abs(x) < 1e300)
