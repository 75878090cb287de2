"""The keys, listed from the bindings that make it work."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.binding import Binding
from textual.dom import DOMNode

from probtui.plot.look import Look
from probtui.plot.prose import Paragraph
from probtui.screens.base import TutorScreen
from probtui.screens.demo import DemoScreen
from probtui.screens.home import HomeScreen
from probtui.screens.learn import LearnScreen
from probtui.screens.lesson import LessonDemo, LessonScreen
from probtui.screens.practice import PracticeScreen
from probtui.widgets.cell_controls import ListRow, PointsRow, TableRow
from probtui.widgets.control_list import ControlList
from probtui.widgets.controls import Slider
from probtui.widgets.keys import cap_of

CAP_WIDTH = 12


def help_page(app: type[DOMNode], screen: type[TutorScreen] | None, look: Look) -> Group:
    """A tool's own keys come first, and only on its screen: importing every tool would take a quarter of a second."""
    sections: dict[str, Sequence[type[DOMNode]]] = {
        **({screen.HELP_SECTION: (screen,)} if screen and screen.HELP_SECTION else {}),
        "steps": (LearnScreen,),
        "lesson": (Slider, ControlList, DemoScreen, LessonScreen, LessonDemo),
        "everywhere": (app,),
        "cells": (TableRow, ListRow),
        "points": (PointsRow,),
        "problem": (PracticeScreen,),
        "map": (HomeScreen,),
    }
    parts: list[RenderableType] = []
    for name, owners in sections.items():
        table, listed = Table.grid(padding=(0, 0, 0, 2), pad_edge=True), set()
        table.add_column(width=CAP_WIDTH, style="heading")
        for binding in (
            one for owner in owners for one in owner.BINDINGS if isinstance(one, Binding) and one.description
        ):
            if (line := look.words.text(f"keys:help_for.{binding.description}")) not in listed:
                listed.add(line)
                table.add_row(Text(cap_of(binding, look)), Text(line))
        parts += [Paragraph(f"\n{look.words.text(f'keys:sections.{name}')}", "strong"), table]
    return Group(*parts, Paragraph(f"\n{look.words.text('keys:also')}", "ink-dim"))
