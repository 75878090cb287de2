"""The course map."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import combinations, pairwise
from typing import TYPE_CHECKING

from probtui.lessons import ORDER, PARTS
from probtui.model.phrase import say
from probtui.render.canvas import BOLD, Canvas
from probtui.render.cells import shortened
from probtui.render.lesson_text import question_of, title_of
from probtui.render.palette import Ink
from probtui.render.prose import paint_rows, wrap
from probtui.screens.base import Screen
from probtui.tutor.mastery import Standing, lesson_to_continue, standings, totals
from probtui.widgets.commands import Command, command, stepping

if TYPE_CHECKING:
    from probtui.screens.shell import Shell

COLUMNS = 3
WIDEST_COLUMN = 40
SECTIONS = {**PARTS, "tools": ("explorer", "your-data")}
ENTRIES = [entry for entries in SECTIONS.values() for entry in entries]
MARKS = {"new": "○.", "started": "◐o", "mastered": "●*", "due": "!!"}  # In Unicode and in ASCII
MARK_INKS = {"new": Ink.FAINT, "started": Ink.ACCENT, "mastered": Ink.GOOD, "due": Ink.BAD | BOLD}


@dataclass(frozen=True)
class Place:
    column: int
    row: int


def _lay_out() -> tuple[dict[str, Place], dict[str, Place]]:
    """The places of the sections' headings and of their entries, in columns of nearly equal height."""
    names = list(SECTIONS)
    splits = ((0, *cuts, len(names)) for cuts in combinations(range(1, len(names)), COLUMNS - 1))
    columns = min(
        ([names[start:end] for start, end in pairwise(split)] for split in splits),
        key=lambda columns: max(sum(len(SECTIONS[name]) + 2 for name in column) for column in columns),
    )
    headings: dict[str, Place] = {}
    entries: dict[str, Place] = {}
    for column, sections in enumerate(columns):
        row = 0
        for name in sections:
            headings[name] = Place(column, row)
            entries |= {entry: Place(column, row + 1 + index) for index, entry in enumerate(SECTIONS[name])}
            row += len(SECTIONS[name]) + 2
    return headings, entries


HEADINGS, PLACES = _lay_out()
ROWS = 1 + max(place.row for place in PLACES.values())


def _status(standing: Standing) -> str:
    return "due" if standing.due else "mastered" if standing.mastery == 1 else "started" if standing.started else "new"


class HomeScreen(Screen):
    replaceable = False

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._standings: dict[str, Standing] | None = None
        self._last_lesson: str | None = None
        self._selected = ORDER[0]

    @property
    def standings(self) -> dict[str, Standing]:
        """Read afresh on each return to the map; the selection follows the lessons opened meanwhile."""
        if self._standings is None:
            progress = self.shell.progress
            progress.reload()
            self._standings = standings(progress)
            if self._last_lesson != progress.settings.get("lesson", ""):
                self._last_lesson = progress.settings.get("lesson", "")
                self._selected = lesson_to_continue(progress, self._standings)
        return self._standings

    @property
    def likely_next(self) -> tuple[str, ...]:
        return (self._selected,) if self._selected in ORDER else ()

    def leave(self) -> None:
        self._standings = None

    def commands(self) -> list[Command]:
        routes, by_lesson = self.shell.routes, self.standings
        started = [lesson for lesson, standing in by_lesson.items() if standing.started]
        down = stepping("cursor", "", self.scroll, "up", "down")
        across = stepping("cursor", "", self._move_across, "left", "right")
        tabs: dict[str, Callable[[], object]] = {"tab": partial(self.scroll, 1), "shift+tab": partial(self.scroll, -1)}
        review = command("review", "v", routes.review)
        due = totals(by_lesson)["due"] > 0
        return [
            command("open", "⏎", lambda: self._open(self._selected), "enter", "space"),
            Command("cursor", "←↑↓→", {**down.actions, **across.actions, **tabs}),
            *[review] * due,
            *[command("practise", "x", lambda: routes.practice([self._selected]))] * (self._selected in ORDER),
            *(item for item in self.shell.shared_commands() if item.name in ("language", "search")),
            command("mixed", "m", lambda: routes.practice(started or ORDER)),
            command("explore", "e", routes.distributions),
            *[review] * (not due),
            command("forget", "R", routes.confirm_reset),
            command("back", "", lambda: None, "escape"),
        ]

    def scroll(self, rows: int) -> None:
        self._selected = ENTRIES[min(max(ENTRIES.index(self._selected) + rows, 0), len(ENTRIES) - 1)]

    def _move_across(self, steps: int) -> None:
        here = PLACES[self._selected]
        column = min(max(here.column + steps, 0), COLUMNS - 1)
        beside = (entry for entry, place in PLACES.items() if place.column == column)
        self._selected = min(beside, key=lambda entry: abs(PLACES[entry].row - here.row))

    def _open(self, entry: str) -> None:
        routes, self._selected = self.shell.routes, entry
        {"explorer": routes.distributions, "your-data": routes.sample_data}.get(entry, partial(routes.lesson, entry))()

    def paint(self, canvas: Canvas) -> None:
        words, sums = self.look.words, totals(self.standings)
        status = [
            say("progress:mastered", lessons=len(ORDER), **sums),
            *[say("progress:due", **sums)] * bool(sums["due"]),
        ]
        body = self.paint_header(canvas, "probtui: " + words.text("screens:home.subtitle"), status=words(status))
        width, roomy = min(body.width // COLUMNS, WIDEST_COLUMN), body.height >= ROWS + 12
        body = body.region((body.width - COLUMNS * width) // 2, (body.height - ROWS - 9) // 3 if roomy else 0)
        if roomy:
            welcome = wrap(words.text("screens:home.welcome"), COLUMNS * width - 4, Ink.DIM)
            body = body.region(0, paint_rows(body.region(2, 0), welcome) + 1, None, ROWS + 6)
        body = body.region(0, int(body.height > ROWS + 3), COLUMNS * width + 1)
        self._paint_map(body.region(0, 0, None, body.height - 3), width)
        self._paint_details(body.region(1 + roomy, body.height - 2 - roomy))

    def _paint_map(self, canvas: Canvas, width: int) -> None:
        look = self.look
        top = max(PLACES[self._selected].row + 1 - canvas.height, 0)
        for name, place in HEADINGS.items():
            if 0 <= place.row - top < canvas.height:
                heading = shortened(look.words.text(f"course:parts.{name}"), width - 1, look.ascii)
                canvas.write(place.column * width + 1, place.row - top, heading, Ink.ACCENT | BOLD)
        for entry, place in PLACES.items():
            if 0 <= place.row - top < canvas.height:
                self._paint_entry(canvas.region(place.column * width, place.row - top, width, 1), entry)

    def _paint_entry(self, row: Canvas, entry: str) -> None:
        look, selected, standing = self.look, entry == self._selected, self.standings.get(entry)
        row.button(partial(self._open, entry))
        if selected:
            row.fill(paper=Ink.SELECTED)
            row.write(0, 0, look.glyphs.pointer, Ink.ACCENT | BOLD)
        row.write(3, 0, shortened(look.words(title_of(entry)), row.width - 3, look.ascii), Ink.TEXT | BOLD * selected)
        if standing:
            row.write(1, 0, MARKS[_status(standing)][look.ascii], MARK_INKS[_status(standing)])
            if standing.started and row.width > 32:
                row.write(row.width - 3, 0, look.words(standing.mastery, ".0f%"), Ink.DIM, align="right")

    def _paint_details(self, canvas: Canvas) -> None:
        look, standing = self.look, self.standings.get(self._selected)
        canvas.write(
            0, 0, shortened(look.words(question_of(self._selected)), canvas.width, look.ascii), BOLD | Ink.TEXT
        )
        if standing:
            status = _status(standing)
            canvas.write(0, 1, MARKS[status][look.ascii], MARK_INKS[status])
            text = f"{look.words.text(f'screens:home.{status}')}: {look.words(standing.in_words)}"
            canvas.write(2, 1, shortened(text, canvas.width - 2, look.ascii), Ink.DIM)
