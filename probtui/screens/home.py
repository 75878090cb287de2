"""The course map."""

from itertools import combinations, pairwise

from rich.text import Text
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from probtui.lessons import ORDER, PARTS
from probtui.model.phrase import say
from probtui.plot.cells import shortened, width_of
from probtui.plot.prose import Paragraph
from probtui.screens.base import TutorScreen
from probtui.screens.messages import ConfirmReset, Examine, Explore, OpenLesson, Practise, Prepare, Review
from probtui.screens.session import Session
from probtui.text.lessons import question_of, title_of
from probtui.tutor.mastery import Standings
from probtui.widgets.boxes import Across, Down
from probtui.widgets.drawn import Lines
from probtui.widgets.keys import key, stepping

COLUMNS, WIDEST_COLUMN = 3, 40
SECTIONS = {**PARTS, "tools": ("explorer", "your-data")}
ENTRIES = [entry for entries in SECTIONS.values() for entry in entries]
MARKS = {"new": "○.", "started": "◐o", "mastered": "●*", "due": "!!"}  # In Unicode and in ASCII
MARK_INKS = {"new": "ink-faint", "started": "ink-accent", "mastered": "ink-good", "due": "ink-bad"}


def _columns() -> list[list[str]]:
    """The rows of each column, which are of nearly equal height: entries, `#section` for a heading, and gaps."""
    blocks = [[f"#{name}", *entries, ""] for name, entries in SECTIONS.items()]
    splits = ((0, *cuts, len(blocks)) for cuts in combinations(range(1, len(blocks)), COLUMNS - 1))
    layouts = ([[row for block in blocks[a:b] for row in block][:-1] for a, b in pairwise(split)] for split in splits)
    return min(layouts, key=lambda columns: max(map(len, columns)))


ROWS = _columns()
PLACES = {row: (x, y) for x, rows in enumerate(ROWS) for y, row in enumerate(rows) if row in ENTRIES}


class HomeScreen(TutorScreen):
    BINDINGS = [
        key("enter,space", "open", "open", "⏎"),
        *stepping("up", "down", "move", "walk", "←↑↓→"),
        *stepping("left", "right", "move_across"),
        key("tab", "move(1)"),
        key("shift+tab", "move(-1)"),
        key("x", "practise", "practise"),
        key("m", "mixed", "mixed"),
        key("e", "explore", "explore"),
        key("v", "review", "review"),
        key("R", "forget", "forget"),
        key("escape", "stay"),
    ]
    replaceable = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._lists = [OptionList(compact=True) for _ in ROWS]
        self._welcome, self._details = Lines("welcome"), Lines("details")
        self._last_lesson: str | None = None
        self._listed: object = None
        self._pointed = ""
        self._standings, self.selected = Standings(session.progress), ORDER[0]
        for column in self._lists:
            column.can_focus = False

    def body(self) -> ComposeResult:
        with Down(id="map"):
            yield self._welcome
            yield Across(*self._lists)
            yield self._details

    def on_screen_resume(self) -> None:
        """Progress is read afresh on each return, and the selection follows the lessons opened meanwhile."""
        progress = self.session.progress
        progress.reload()
        self._standings = Standings(progress)
        if self._last_lesson != progress.settings.get("lesson", ""):
            self._last_lesson, self.selected = progress.settings.get("lesson", ""), self._standings.to_continue()

    def first_keys(self) -> tuple[str, ...]:
        review = ("review",) if self._standings.totals()["due"] else ()
        return ("open", "walk", *review, "practise", "search", "language")

    def fill(self) -> None:
        look, words, sums = self.look, self.look.words, self._standings.totals()
        status = [say("progress:mastered", lessons=len(ORDER), **sums)]
        if sums["due"]:
            status.append(say("progress:due", **sums))
        self.title_bar.show(look, f"probtui: {words.text('screens:home.subtitle')}", status=words(status))
        self._welcome.show(look, Paragraph(words.text("screens:home.welcome"), "ink-dim"))
        width = min(self.app.size.width // COLUMNS, WIDEST_COLUMN) - 1
        if self._listed != (look, width, self._standings):
            self._listed, self._pointed = (look, width, self._standings), self.selected
            for column, rows in zip(self._lists, ROWS, strict=True):
                column.set_options(Option(self._row(row, width), disabled=row not in PLACES) for row in rows)
        for entry in {self._pointed, self.selected} if self._pointed != self.selected else ():
            self._lists[PLACES[entry][0]].replace_option_prompt_at_index(PLACES[entry][1], self._row(entry, width))
        self._pointed = self.selected
        for x, column in enumerate(self._lists):
            column.highlighted = PLACES[self.selected][1] if x == PLACES[self.selected][0] else None
        self._details.show(look, *self._about_selected())
        if self.selected in ORDER:
            self.app.post_message(Prepare(self.selected))

    def _row(self, row: str, width: int) -> Content:
        look = self.look
        if row not in PLACES:
            heading = look.words.text(f"course:parts.{row[1:]}") if row else ""
            return Content.styled(f" {shortened(heading, width - 1, look.ascii)}", "bold $ink-accent")
        title = shortened(look.words(title_of(row)), width - 2, look.ascii)
        pointer = (look.glyphs.pointer if row == self.selected else " ", "$ink-accent")
        if row not in ORDER:
            return Content.assemble(pointer, f"  {title}")
        status = self._standings.status(row)
        share = look.words(self._standings[row].mastery, ".0f%") if status != "new" and width > 32 else ""
        mark = (MARKS[status][look.ascii], f"${MARK_INKS[status]}")
        return Content.assemble(pointer, mark, " ", title, (share.rjust(width - 5 - width_of(title)), "$ink-dim"))

    def _about_selected(self) -> list[Text]:
        look, entry = self.look, self.selected
        lines = [Text(look.words(question_of(entry)), "strong")]
        if entry in ORDER:
            status = self._standings.status(entry)
            counts = f" {look.words.text(f'screens:home.{status}')}: {look.words(self._standings[entry].in_words)}"
            lines.append(Text.assemble((MARKS[status][look.ascii], MARK_INKS[status]), (counts, "ink-dim")))
        return lines

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "practise" or self.selected in ORDER

    def action_move(self, rows: int) -> None:
        self.selected = ENTRIES[min(max(ENTRIES.index(self.selected) + rows, 0), len(ENTRIES) - 1)]
        self.show()

    def action_move_across(self, steps: int) -> None:
        x, y = PLACES[self.selected]
        beside = (entry for entry, place in PLACES.items() if place[0] == min(max(x + steps, 0), COLUMNS - 1))
        self.selected = min(beside, key=lambda entry: abs(PLACES[entry][1] - y))
        self.show()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.selected = ROWS[self._lists.index(event.option_list)][event.option_index]
        self.action_open()

    def action_open(self) -> None:
        self.post_message({"explorer": Explore(), "your-data": Examine()}.get(self.selected, OpenLesson(self.selected)))

    def action_practise(self) -> None:
        self.post_message(Practise([self.selected]))

    def action_mixed(self) -> None:
        self.post_message(Practise(self._standings.started or ORDER))

    def action_explore(self) -> None:
        self.post_message(Explore())

    def action_review(self) -> None:
        self.post_message(Review())

    def action_forget(self) -> None:
        self.post_message(ConfirmReset())

    def action_stay(self) -> None:
        """There is nothing behind the map to go back to."""
