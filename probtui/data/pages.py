"""More categories than one figure can show legibly, a page at a time."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from probtui.data.demos import JointSettings, MeansSettings, mean_extremes, padded
from probtui.data.findings import NumbersByCategory, TwoCategories
from probtui.math.tables.joint import marginal_x, marginal_y
from probtui.model.axis import Axis
from probtui.model.controls import Whole
from probtui.model.figures import Grid, Margin, Plot
from probtui.model.layers import Area, Layer, Marks, Role, Segments
from probtui.model.lesson import AnyLesson, Lesson, Scene
from probtui.model.phrase import Words, say
from probtui.model.state import State
from probtui.plot.cells import shortened, width_of

MOST_ROWS, MOST_BOXES = 12, 7
NAME_WIDTH = 14
CELLS_WIDTH, CELL_WIDTHS = 60, (6, 10)  # What 80 columns leave beside the names and the totals
PAGES = ("row_page", "column_page")


def every_page(lesson: AnyLesson) -> Iterator[State]:
    controls = [one for one in lesson.controls if one.name in PAGES and isinstance(one, Whole)]
    for numbers in product(*(one.stops for one in controls)):
        yield lesson.defaults.replace(**{one.name: number for one, number in zip(controls, numbers, strict=True)})


def _pages(count: int, most: int) -> list[slice]:
    return [slice(part[0], part[-1] + 1) for part in np.array_split(np.arange(count), -(-count // most))]


def _turners(*pages: list[slice]) -> list[Whole]:
    return [Whole(1, 1, len(x), 1, name=name) for name, x in zip(PAGES, pages, strict=False) if len(x) > 1]


def _page(pages: list[slice], state: State, name: str) -> slice:
    return pages[state[name] - 1 if len(pages) > 1 else 0]


def _told_apart(names: Sequence[str], room: int) -> list[str]:
    """Names cut to fit: at the end, or at the start if that is where they are alike; failing both, numbered."""
    for step in (1, -1):
        cut = [shortened(name[::step], room, False)[::step] for name in names]
        if len(set(cut)) == len(cut):
            return cut
    return [shortened(f"{number} {name}", room, False) for number, name in enumerate(names, 1)]


def large_table(study: TwoCategories) -> AnyLesson:
    table = study.counts
    counts, (height, width) = np.array(table.weights), table.shape
    names_width = min(max(map(width_of, table.row_names)), NAME_WIDTH)
    cell = np.clip(max(map(width_of, [*table.column_names, f"{study.n:,}"])) + 1, *CELL_WIDTHS)
    down, across = _pages(height, MOST_ROWS), _pages(width, min(CELLS_WIDTH, 66 - names_width) // cell)
    row_names, column_names = _told_apart(table.row_names, NAME_WIDTH), _told_apart(table.column_names, cell - 1)

    def scene(state: JointSettings) -> Scene:
        rows, columns = _page(down, state, "row_page"), _page(across, state, "column_page")
        cells = table.joint if state.cells == "shares" else counts
        grid = Grid(
            cells[rows, columns],
            row_names[rows],
            column_names[columns],
            table.y_name,
            table.x_name,
            full_scale=cells.max(),
            bottom=Margin(say("total"), marginal_x(cells)[columns]),
            side=Margin(say("total"), marginal_y(cells)[rows]),
            about=say("about_joint", n=study.n),
        )
        shown = [
            say(key, first=part.start + 1, last=part.stop, count=count)
            for key, part, count in (("rows_shown", rows, height), ("columns_shown", columns, width))
        ]
        return Scene(grid, {}, [*shown, say("whole_totals")])

    return Lesson("your-data", State.having([*_turners(down, across), vars(JointSettings)["cells"]]), scene)


def many_boxes(study: NumbersByCategory) -> AnyLesson:
    """They lie on their sides, so that each name has a row of its own."""
    pages, all_ends = _pages(len(study.groups), MOST_BOXES), np.array([one.quartiles for one in study.groups])
    across = padded(all_ends.min(), all_ends.max(), study.measured)
    labels = _told_apart([one.name for one in study.groups], NAME_WIDTH)

    def scene(state: MeansSettings) -> Scene:
        page = _page(pages, state, "row_page")
        groups, (least, lower, median, upper, most) = study.groups[page], all_ends[page].T
        places = -np.arange(len(groups))
        layers: list[Layer] = [
            *(Area([lower[-y], upper[-y]], y + 0.3, y - 0.3, label=say("middle_half")) for y in places),
            Segments(least, places, most, places, role=Role.PRIOR, label=say("range")),
            Marks(median, places, "dot", role=Role.ESTIMATE, label=say("median")),
        ]
        if state.means == "shown":
            layers.append(Marks([one.mean for one in groups], places, "diamond", role=Role.TRUTH, label=say("means")))
        names: dict[float, Words] = {-place: label for place, label in enumerate(labels[page])}
        plot = Plot(across, Axis(0.5 - len(groups), 0.5, ticks=names), layers, about=say("about_boxes"))
        shown = say("groups_shown", first=page.start + 1, last=page.stop, count=len(study.groups))
        return Scene(plot, {}, [shown, *mean_extremes(study)])

    return Lesson("your-data", State.having([*_turners(pages), vars(MeansSettings)["means"]]), scene)
