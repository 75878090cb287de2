"""Each painter's cells, read back into data; and each lesson's picture, against its own numbers."""

from dataclasses import replace
from itertools import groupby

import numpy as np
import pytest
from scipy import stats

from probtui.lessons import ORDER, load_lesson
from probtui.model.axis import Axis
from probtui.model.figures import BarList, BarSeries, Crowd, Grid, Group, Margin, Plot, figures_in
from probtui.model.layers import Area, Bars, Cloud, Field, Line, Marks, Role, Rug, Rule, Segments
from probtui.model.phrase import say
from probtui.plot.look import Look
from probtui.plot.palette import LEVELS, rgb_of, tint_of
from probtui.text.wording import Wording
from tests.support.pictures import PlotReader, painted

ABOUT = say("common:labels.density")
X = np.linspace(0, 10, 200)
LOOKS = {"fine": Look(), "bold": Look(curves="bold"), "ascii": Look(Wording(ascii=True))}
# The distance within which ink has to lie, in cells.
REACH = {"fine": 0.4, "bold": 0.65, "ascii": 1.0}


def read(*layers, look=None):
    return PlotReader(Plot(Axis(0, 10), Axis(0, 4), layers, about=ABOUT), look=look)


def distances(reader, points, others):
    """From each of the points to the nearest of the others, in cells."""
    gaps = (np.array(points)[:, :, None] - np.array(others)[:, None, :]) / np.array(reader.cell)[:, None, None]
    return np.abs(gaps).max(axis=0).min(axis=1)


def wave(x):
    return 2 + 1.5 * np.sin(x) * np.exp(-x / 6)


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("rows", [1, 12], ids=["a curve", "a bundle"])
def test_a_curve_is_drawn_whole_and_nowhere_else(look, rows):
    reader, fine = read(Line(X, np.tile(wave(X), (rows, 1))), look=LOOKS[look]), np.linspace(0, 10, 2000)
    assert distances(reader, reader.points(), (fine, wave(fine))).max() < REACH[look]
    assert distances(reader, (X, wave(X)), reader.points()).max() < 1.5 * REACH[look]


def test_a_curve_leaves_gaps_at_nan_and_beyond_the_axes():
    x, _ = read(Line(X, np.where(abs(X - 2) < 0.5, np.nan, np.where(abs(X - 7) < 1, 1e12, 1)))).points()
    assert not ((abs(x - 2) < 0.4) | (abs(x - 7) < 0.9)).any()
    assert all((abs(x - at) < 0.1).any() for at in (0, 1.4, 2.6, 5.9, 8.1, 10))


def test_dashes_leave_about_half_of_a_line():
    solid, dashed = (read(Line([0, 10], [1, 3], dashed=dashed)).points() for dashed in (False, True))
    assert 0.4 < dashed.size / solid.size < 0.8
    assert dashed[1] == pytest.approx(1 + dashed[0] / 5, abs=0.06)


def test_ticks_stand_where_their_labels_say():
    errors = read(Line(X, wave(X))).tick_errors()
    assert errors.size > 8
    assert errors.max() <= 0.51


def test_points_strokes_and_rules_stand_at_their_values():
    x, y = np.random.default_rng(0).uniform(0, [[10], [4]], (2, 25))
    for layer, reach in ((Cloud(x, y), 0.26), (Marks(x, y), 0.51)):
        reader = read(layer)
        assert distances(reader, reader.points(), (x, y)).max() < reach
        assert distances(reader, (x, y), reader.points()).max() < reach
    across, up = read(Segments(3, 1, 3, 2.5)).points()
    assert (across.mean(), up.min(), up.max()) == pytest.approx((3, 1, 2.5), abs=0.06)
    assert read(Rule(x=7)).points()[0] == pytest.approx(7, abs=0.08)
    assert read(Rule(y=3.1)).points()[1] == pytest.approx(3.1, abs=0.11)
    assert read(Rug([1, 8.5])).points()[0] == pytest.approx([1, 8.5], abs=0.08)


def test_bars_and_areas_have_their_heights():
    heights = np.array([0.5, 3.7, 1.25, 2])
    x, filled = read(Bars([2, 4, 6, 8], heights, 1.5)).fill()
    assert np.interp([1, 2, 3, 4, 6, 8], x, filled) == pytest.approx([0, 0.5, 0, 3.7, 1.25, 2], abs=0.02)
    x, filled = read(Area(X, wave(X))).fill()
    assert filled == pytest.approx(wave(x), abs=0.02)


def test_a_field_is_strongest_where_its_numbers_are():
    reader = read(Field([[0.1, 0.4], [0.7, 1]]))
    corners = reader.canvas.paper[np.ix_([reader.floor - 1, reader.top], [reader.left, reader.left + reader.width - 1])]
    assert (corners - tint_of(Role.DATA)).tolist() == [[2, 6], [10, 15]]


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_a_larger_cell_of_a_heatmap_stands_further_from_the_page(theme):
    cells = [[0.05, 0.15], [0.3, 0.5]]
    canvas = painted(Grid(cells, ["a", "b"], ["c", "d"], about=ABOUT))
    places = [
        (y, line.index(f"{x:.2f}"))
        for x in np.ravel(cells)
        for y, line in enumerate(canvas.lines())
        if f"{x:.2f}" in line
    ]
    contrasts = [np.abs(np.subtract(rgb_of(theme)[canvas.paper[place]], rgb_of(theme)[0])).sum() for place in places]
    assert places == sorted(places)
    assert contrasts == sorted(set(contrasts))
    assert canvas.paper[places[-1]] == tint_of(Role.DATA, LEVELS - 1)


def bar_length(line):
    return sum(("▏▎▍▌▋▊▉█".find(character) + 1) / 8 for character in line)


def test_level_bars_are_in_proportion():
    values = [0.1, 0.4, 0.25]
    listed = BarList(["a", "b", "c"], [BarSeries("p", values)], about=ABOUT)
    grid = Grid(np.ones((3, 2)), ["a", "b", "c"], ["d", "e"], side=Margin("p", values), about=ABOUT)
    for figure, longest in ((listed, 55), (grid, 10)):
        lengths = np.array([length for line in painted(figure).lines() if (length := bar_length(line))])
        assert lengths / lengths.max() == pytest.approx(np.divide(values, 0.4), abs=0.02)
        assert lengths.max() > longest


def test_a_crowd_has_one_symbol_for_each_member():
    crowd = Crowd([Group("ill", 19, Role.CONTRAST), Group("well", 481, Role.CONTRAST, filled=False)], about=ABOUT)
    text = "".join(painted(crowd).lines()[1:])
    assert (text.count("●"), text.count("○")) == (19, 481)


def scene_of(lesson_id, **settings):
    lesson = load_lesson(lesson_id)
    return lesson.scene(lesson.parse({name: str(value) for name, value in settings.items()}))


def test_the_gaussian_on_screen_is_scipys():
    reader = PlotReader(scene_of("gaussian", mu=1, sigma=0.9, x=2.5).picture, (100, 30), Look().of_lesson("gaussian"))
    fine = np.linspace(-5, 5, 2000)
    assert distances(reader, reader.points(Role.TRUTH), (fine, stats.norm.pdf(fine, 1, 0.9))).max() < 0.6
    assert reader.points(Role.TRUTH)[1].max() == pytest.approx(stats.norm.pdf(0, 0, 0.9), abs=0.01)
    assert reader.fill()[1].sum() * reader.cell[0] == pytest.approx(0.9545, abs=0.03)


def plots_of(lesson_id):
    return [figure for figure in figures_in(scene_of(lesson_id).picture) if isinstance(figure, Plot)]


@pytest.mark.parametrize("lesson_id", ["gaussian", "laplace", "sampling", "bayes", "mcmc"])
def test_a_drawn_density_has_an_area_of_one(lesson_id):
    words = Wording(lesson=lesson_id)
    lines = [
        layer
        for plot in plots_of(lesson_id)
        if any(word in words(plot.title) + words(plot.y.label) for word in ("density", "PDF"))
        for layer in plot.layers
        if isinstance(layer, Line) and not layer.dashed
    ]
    assert lines
    assert [np.trapezoid(line.y, line.x) for line in lines] == pytest.approx([1] * len(lines), abs=0.04)


@pytest.mark.parametrize("lesson_id", ["gaussian", "likelihood", "mle", "map", "laplace", "counting"])
def test_a_marker_lies_on_its_curve(lesson_id):
    misses = [
        min(abs(np.interp(x, line.x, line.y) - y) for line in lines) / (plot.y.high - plot.y.low)
        for plot in plots_of(lesson_id)
        if (lines := [layer for layer in plot.layers if isinstance(layer, Line)])
        for marks in plot.layers
        if isinstance(marks, Marks) and marks.shape in ("dot", "diamond") and np.size(marks.x) == 1
        for x, y in [(float(np.squeeze(marks.x)), float(np.squeeze(marks.y)))]
    ]
    assert misses
    assert max(misses) < 0.01


@pytest.mark.parametrize("lesson_id", ORDER)
def test_each_curve_of_a_lesson_is_painted_where_its_scene_puts_it(lesson_id):
    look = Look().of_lesson(lesson_id)
    painted(scene_of(lesson_id).picture, (100, 30), look)
    for plot in (one for one in plots_of(lesson_id) if one.framed and not (one.equal or one.x.log or one.y.log)):
        for line in (one for one in plot.layers if isinstance(one, Line) and np.ndim(one.y) == np.ndim(one.x) == 1):
            reader = PlotReader(replace(plot, layers=[replace(line, dashed=False)]), look=look)
            x, y = np.broadcast_arrays(line.x, line.y)
            inside = (plot.x.low < x) & (x < plot.x.high) & (plot.y.low < y) & (y < plot.y.high)
            assert not inside.any() or distances(reader, (x[inside], y[inside]), reader.points(line.role)).max() < 0.9


@pytest.mark.parametrize("count", [7, 11, 16, 20, 29])
def test_equal_bins_are_equally_wide_and_flat_even_under_a_curve(count):
    centres, heights = np.arange(count) + 0.5, np.where(np.arange(count) % 2, 0.33, 0.71)
    layers = [Bars(centres, heights, 1), Line([0, count], [0.2, 0.8], role=Role.TRUTH)]
    _, filled = PlotReader(Plot(Axis(0, count), Axis(0, 1), layers, about=say("samples"))).fill()
    runs = [(height, len(list(run))) for height, run in groupby(filled.round(6)) if height]
    assert len({width for _, width in runs}) == 1
    assert [height for height, _ in runs] == pytest.approx(heights, abs=0.03)
