"""Conditioning: cut one slice out of the joint table and rescale it to add up to 1."""

import numpy as np

from probtui.lessons.shared_table import (
    NARROW,
    OTHER,
    PRESET,
    PRESETS,
    TABLE,
    event_name,
    table_grid,
    value_names,
    variable_title,
)
from probtui.math.tables.joint import agree, condition, largest_cell, marginal_x, marginal_y
from probtui.model.cell_controls import JointTable, Table
from probtui.model.controls import Choice, Whole
from probtui.model.figures import BarList, BarSeries, Figure, Grid, Margin, Panels, Sheet
from probtui.model.layers import Role
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

START = PRESETS["correlated"]
USUAL_PEAK = 0.65

AT = Whole(2, 1, Table.SIDES[1], 1, bounds=lambda state: (1, len(value_names(state.table, state.given))))


class Settings(State):
    at = AT
    given = Choice("x", ("x", "y"))
    table = TABLE
    preset = PRESET


def cut_grid(table: JointTable, given: str, index: int, numbers: Values) -> Grid:
    words: Values = {"title": say("cut_title", **numbers), "about": say("about_grid", **numbers)}
    if given == "x":
        return table_grid(table, lit_column=index, bottom=Margin("P(x)", marginal_x(table.joint)), **words)
    roomy = table.shape[1] <= NARROW and not table.x_values
    return table_grid(table, lit_row=index, side=Margin("P(y)", marginal_y(table.joint)) if roomy else None, **words)


def rescaled(table: JointTable, numbers: Values) -> tuple[Figure, list[Phrase]]:
    """The conditional beside the marginal, and the working for its likeliest value."""
    given, other, conditional, marginal = (numbers[name] for name in ("given", "other", "conditional", "marginal"))
    if conditional is None:
        why = say("undefined_why", **numbers)
        return Sheet((), [[why]], title=say("undefined_title"), about=why), [say("undefined_here", **numbers)]
    scale = USUAL_PEAK if max(conditional.max(), marginal.max()) <= USUAL_PEAK else 1
    peak, _ = largest_cell(conditional[:, np.newaxis])
    bars = BarList(
        value_names(table, other),
        [
            BarSeries(f"P({other}|{given})", conditional, Role.POSTERIOR, scale),
            BarSeries(f"P({other})", marginal, Role.PRIOR, scale),
        ],
        heading=variable_title(table, other),
        lit=peak,
        title=say("rescale_title", **numbers),
        about=say("about_bars", **numbers),
    )
    outcome, verdict = event_name(table, other, peak), "no_news" if agree(conditional, marginal).all() else "news"
    return bars, [
        say("divide_here", **numbers, outcome=outcome, cell=numbers["slice"][peak], share=conditional[peak]),
        say("total_here", **numbers, total=conditional.sum()),
        say(verdict, variable=given.upper(), outcome=outcome, before=marginal[peak]),
    ]


def scene(state: Settings) -> Scene:
    table, given, index = state.table, state.given, state.at - 1
    joint = table.joint if given == "x" else table.joint.T  # The given variable runs along the columns
    piece, marginal = joint[:, index], marginal_y(joint)
    values = {"conditional": condition(piece), "evidence": float(piece.sum()), "slice": piece, "marginal": marginal}
    numbers = {**values, "given": given, "other": OTHER[given], "event": event_name(table, given, index)}
    result, readouts = rescaled(table, numbers)
    grid = cut_grid(table, given, index, numbers)
    picture = Panels([grid, result], "auto" if max(table.shape) <= NARROW else "across")
    return Scene(picture, values, [say("rule", **numbers), *readouts])


def facts() -> Values:
    joint = START.joint
    cell, column, row = joint[3, 3], marginal_x(joint)[3], marginal_y(joint)[3]
    return {"cell": cell, "column": column, "row": row, "forward": cell / column, "backward": cell / row}


def tells_nothing(state: Settings, values: Values) -> bool:
    conditional, marginal = values["conditional"], values["marginal"]
    if conditional is None or agree(values["evidence"], 1):
        return False
    return bool(agree(conditional, marginal).all() and not agree(marginal, marginal[0]).all())


LESSON = Lesson(
    "conditional",
    Settings,
    scene,
    challenges=(
        Challenge(
            "turn_round",
            lambda state, values: state.table == START and (state.given, state.at) == ("y", 4),
            {"at": "4", "given": "y"},
        ),
        Challenge("no_news", tells_nothing, {"preset": "independent"}),
        Challenge("impossible", lambda state, values: values["conditional"] is None, {"table": "1,0;2,0"}),
    ),
    source=(condition,),
    facts=facts,
    playback=sweep(AT, 0.8),
)
