"""Outcomes written out in rows and columns, so that they can be counted."""

from collections.abc import Collection, Sequence

from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.layers import Note, Role
from probtui.model.phrase import Phrase, Words


def listing_plot(
    rows: Sequence[Sequence[str]],
    title: Words,
    about: Phrase,
    marked: Collection[str] = (),
    quiet: Collection[str] = (),
) -> Plot:
    """Marked entries get brackets as well as a colour, since not every terminal has colours."""
    pitch = 2 if len(rows) <= 5 else 1
    notes = [
        Note(
            (column + 0.5) / len(row),
            0.5,
            f"[{entry}]" if entry in marked else entry,
            rows_up=pitch * (len(rows) - 1) // 2 - pitch * index,  # Counted in text rows, which keeps them even
            role=Role.FOCUS if entry in marked else Role.PRIOR if entry in quiet else Role.DATA,
        )
        for index, row in enumerate(rows)
        for column, entry in enumerate(row)
    ]
    room = max(0.5 - 0.06 * len(rows[0]), 0) * (len(rows[0][0]) < 8)  # A short list stays close together
    return Plot(Axis(-2 * room, 1 + 2 * room), Axis(0, 1), notes, framed=False, title=title, about=about)
