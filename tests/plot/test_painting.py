import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from probtui.model.axis import Axis
from probtui.model.figures import Grid, Plot
from probtui.model.layers import Area, Bars, Cloud, Field, Line, Marks, Note, Role, Rug, Rule, Segments
from probtui.model.phrase import say
from probtui.plot.canvas import Canvas
from probtui.plot.look import Look
from probtui.plot.palette import LEVELS, THEMES, Ink, colour_code, ink_of, rgb_of, tint_of
from probtui.plot.picture import paint_picture
from probtui.plot.prose import Paragraph, typeset
from probtui.plot.styles import plain_lines
from probtui.text.wording import Wording

ABOUT = say("common:labels.density")
LOOKS = [Look(), Look(Wording(ascii=True), depth=0), Look(depth=4)]


def painted(figure, look=LOOKS[0], size=(60, 14)):
    canvas = Canvas(*size)
    paint_picture(canvas, figure, look)
    return canvas


@given(st.lists(st.tuples(st.floats(), st.floats()), max_size=6), st.integers(1, 90), st.integers(1, 30), st.booleans())
def test_no_data_or_size_breaks_a_plot(points, width, height, log):
    x, y = np.array(points).reshape(-1, 2).T
    layers = [
        Line(x, y),
        Area(x, y),
        Bars(x, y),
        Cloud(x, y),
        Marks(x, y),
        Rug(x),
        Segments(x, y, y, x),
        Field([[0.5]]),
    ]
    layers += [layer for one, other in points for layer in (Rule(x=one), Rule(y=other), Note(one, other, "n"))]
    plot = Plot(Axis(1, 10, log=log).holding(x), Axis(0, 1), layers, about=ABOUT)
    for look in LOOKS:
        with np.errstate(all="ignore"):
            assert all(cell_len(line) <= width for line in painted(plot, look, (width, height)).lines())


@pytest.mark.parametrize("size", [(60, 14), (37, 9), (120, 40)])
def test_a_point_sits_over_its_ticks(size):
    axes = Axis(0, 7, ticks={2: "two"}), Axis(-1, 4, ticks={3: "3"})
    lines = painted(Plot(*axes, [Marks(2, 3)], about=ABOUT), size=size).lines()
    row = next(line for line in lines if "●" in line)
    assert row.lstrip().startswith("3┤")
    assert row.index("●") == lines[-2].index("┬")


def test_circles_are_round():
    angle = np.linspace(0, 2 * np.pi, 200)
    plot = Plot(Axis(-1, 1), Axis(-1, 1), [Line(np.cos(angle), np.sin(angle))], equal=True, framed=False, about=ABOUT)
    rows, columns = np.nonzero(painted(plot, size=(90, 20)).glyph != ord(" "))
    assert np.ptp(columns) + 1 == pytest.approx(2 * (np.ptp(rows) + 1), abs=2)


@pytest.mark.parametrize("look", LOOKS[1:])
def test_without_tints_every_series_and_level_has_its_own_character(look):
    roles = list(Role)[:4]
    lines = [Line([0, 1], [level, level], role=role, label=role.name) for level, role in enumerate(roles, 1)]
    fills = [Area([0, 1], level + 0.8, level, role=role, label=role.name) for level, role in enumerate(roles, 1)]
    for layers in (lines, fills):
        drawn = painted(Plot(Axis(0, 1), Axis(0, 5), layers, about=ABOUT), look, (70, 30)).lines()
        assert len({line[20] for line in drawn[1:-2] if len(line) > 20} - {" "}) == 4
    heatmap = painted(Grid([[0, 0.2, 0.45, 0.7, 1]], ["y"], list("abcde"), about=ABOUT), look).lines()
    assert len(set(heatmap[2]) - {" "}) == 4


def luminance(colour):
    channels = np.array(colour) / 255
    return float(
        np.where(channels < 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4) @ [0.2126, 0.7152, 0.0722]
    )


@pytest.mark.parametrize("theme", THEMES)
def test_text_can_be_read_on_every_background(theme):
    codes = rgb_of(theme)

    def contrast(ink, paper):
        dark, light = sorted(luminance(codes[colour]) + 0.05 for colour in (ink, paper))
        return light / dark

    assert all(contrast(ink, Ink.PAGE) >= 4 for ink in (Ink.DIM, Ink.ACCENT, Ink.GOOD, Ink.BAD, *map(ink_of, Role)))
    assert all(contrast(Ink.TEXT, tint_of(role, LEVELS - 1)) >= 3 for role in (Role.DATA, Role.TRUTH, Role.POSTERIOR))


@given(st.text("ab 가μ\u0302", max_size=80), st.integers(4, 30), st.integers(0, 6))
def test_wrapping_fits_and_loses_nothing(text, width, hang):
    lines = plain_lines(Paragraph(text, hang=hang), width)
    assert all(cell_len(line) <= width for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_notation_is_not_taken_for_markup():
    assert plain_lines(typeset("E[X](1-p), a*b*c, [/b] and **50%**의 `P(A|B)`"), 60) == [
        "E[X](1-p), a*b*c, [/b] and 50%의 P(A|B)"
    ]


def test_a_list_straight_after_its_paragraph_is_a_list():
    assert plain_lines(typeset("So:\n- one\n  more\n- two"), 60) == ["So:", "- one more", "- two"]


def test_the_ramps_of_256_colours_are_the_chosen_ones():
    assert colour_code("dark", 8, rgb_of("dark")[tint_of(Role.DATA, 11)], paper=True) == "48;5;25"
