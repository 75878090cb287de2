from itertools import permutations

import pytest

from probtui.model.graphs import PAIR, PEAK, VALLEY, Arrow, Node, brief, graph_plot
from probtui.model.phrase import say
from probtui.plot.canvas import Canvas
from probtui.plot.look import Look
from probtui.plot.picture import paint_picture
from tests.support.sweep import PLAIN_LOOK

SIZES = [(38, 9), (38, 13), (42, 12), (78, 9), (78, 15), (78, 30)]
NAMES = ("P", "Q", "R")
HEADS = {">": (0, 1), "<": (0, -1), "^": (-1, 0), "v": (1, 0)}


def painted(places, arrows, size, look=PLAIN_LOOK, share=0.5):
    nodes = [Node(name, place, share, aside=name * 2) for name, place in zip(NAMES, places, strict=False)]
    paint_picture(canvas := Canvas(*size), graph_plot(nodes, arrows, about=say("density")), look)
    assert not canvas.clipped
    return [line.ljust(size[0]) for line in canvas.lines()]


def cells_with(lines, characters):
    return [(row, column) for row, line in enumerate(lines) for column, one in enumerate(line) if one in characters]


def box_ahead(lines, row, column):
    """The name in the first box that an arrow's head points at."""
    down, right = HEADS[lines[row][column]]
    while lines[row][column] not in "#:PQR":
        row, column = row + down, column + right
    named = cells_with(lines, NAMES)
    row, column = min(named, key=lambda at: abs(at[0] - row) / len(lines) + abs(at[1] - column) / len(lines[0]))
    return lines[row][column]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("places", [PAIR, VALLEY, PEAK])
def test_an_arrow_points_at_its_end_in_ascii(places, size):
    for start, end in permutations(range(len(places)), 2):
        lines = painted(places, [Arrow(start, end)], size)
        (head,) = cells_with(lines, HEADS)
        assert box_ahead(lines, *head) == NAMES[end], "\n".join(lines)
        assert "".join(lines).isascii()


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("look", "heads"), [(PLAIN_LOOK, "><^v"), (Look(), "→←↑↓")])
def test_every_arrow_at_once_hides_no_head_or_label(size, look, heads):
    arrows = [Arrow(start, end, f"0.{start}{end}") for start, end in permutations(range(3), 2)]
    lines = painted(VALLEY, arrows, size, look)
    text = "\n".join(lines)
    assert len(cells_with(lines, heads)) == 6, text
    assert all(text.count(arrow.label) == 1 for arrow in arrows), text
    assert all(text.count(name) == 3 for name in NAMES), text


@pytest.mark.parametrize("share", [0.25, 0.5, 0.9])
def test_a_box_is_filled_to_its_share(share):
    lines = painted(PAIR, [], (78, 30), share=share)
    filled, empty = len(cells_with(lines, "#")), len(cells_with(lines, ":"))
    assert filled / (filled + empty) == pytest.approx(share, abs=0.04)


def test_a_brief_probability_never_claims_certainty():
    assert [brief(p) for p in (0, 1e-9, 0.25, 1 / 3, 0.9999, 1)] == ["0", "≈0", "0.25", "0.333", "≈1", "1"]
