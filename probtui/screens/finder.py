"""A list that narrows as you type: the palette, search, the glossary, distributions and columns."""

from collections.abc import Sequence

from rich.cells import set_cell_size
from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList

from probtui.model.phrase import Phrase
from probtui.plot.cells import shortened, width_of
from probtui.plot.prose import Paragraph
from probtui.screens.base import TutorScreen
from probtui.screens.entries import Entry, folded, matching
from probtui.screens.session import Session
from probtui.widgets.drawn import Lines
from probtui.widgets.field import Field
from probtui.widgets.keys import key

LONGEST_QUERY = 100


class Finder(TutorScreen, ModalScreen[None], inherit_bindings=False):
    AUTO_FOCUS = "Input"
    FIRST_KEYS = ("choose",)
    BINDINGS = [
        key("down,tab", "move(1)", "choose", "↑↓"),
        key("up,shift+tab", "move(-1)"),
        key("pagedown", "page(1)"),
        key("pageup", "page(-1)"),
        key("enter", "open", "open", "⏎", priority=True),
        key("escape", "app.back", "back", "Esc"),
    ]

    def __init__(self, session: Session, title: Phrase, entries: Sequence[Entry]) -> None:
        super().__init__(session)
        self._title, self._entries, self._found = title, entries, list(entries)
        self._field, self._list, self._detail = Field(), OptionList(compact=True), Lines("detail")
        self._field.placeholder = self.look.words.text("screens:type_to_search")
        self._list.can_focus = False
        self._selected = 0
        self._listed: tuple[int, int] = (0, 0)  # The width that the options were made for, and how many there are

    def body(self) -> ComposeResult:
        yield from (self._field, self._list, self._detail)

    def fill(self) -> None:
        look, found = self.look, self._found
        self.title_bar.show(look, look.words(self._title), status=f"{len(found)}/{len(self._entries)}")
        self._list_through(self._selected + 2 * self.app.size.height)
        self._list.highlighted = self._selected if found else None
        detail = self._about(found[self._selected]) if found else look.words.text("screens:nothing_found")
        self._detail.show(look, Paragraph(detail, "" if found else "ink-dim"))

    def _about(self, entry: Entry) -> str:
        query = self._field.value[:LONGEST_QUERY]
        sentence = "" if folded(query) in entry.everything else entry.sentence_with(query)
        return self.look.words.spelt(sentence) or entry.detail

    def _list_through(self, count: int) -> None:
        """An OptionList measures every option that it is given, so it gets them only as they come near."""
        width, listed = self._listed
        if width != self.app.size.width:
            width, listed = self.app.size.width, 0
            self._list.clear_options()
        if listed < min(count - self.app.size.height, len(self._found)):
            sizes = [max(map(width_of, column)) for column in zip(*(x.cells for x in self._entries), strict=True)]
            while sum(sizes) + 2 * len(sizes) > width - 3 and max(sizes) > 1:
                sizes[sizes.index(max(sizes))] -= 1
            self._list.add_options(self._row(entry, sizes) for entry in self._found[listed:count])
        self._listed = (width, self._list.option_count)

    def _row(self, entry: Entry, sizes: Sequence[int]) -> Content:
        first, *rest = (
            set_cell_size(shortened(cell, size, self.look.ascii), size)
            for cell, size in zip(entry.cells, sizes, strict=True)
        )
        return Content.assemble(" ", first, ("".join(f"  {cell}" for cell in rest), "$ink-dim"))

    def on_input_changed(self, event: Input.Changed) -> None:
        self._found, self._selected, self._listed = matching(self._entries, event.value[:LONGEST_QUERY]), 0, (0, 0)
        self.show()

    def action_move(self, rows: int) -> None:
        self._selected = max(min(self._selected + rows, len(self._found) - 1), 0)
        self.show()

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(self._list.size.height - 1, 1))

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._selected = event.option_index
        self.action_open()

    def action_open(self) -> None:
        if self._found:
            result = self._found[self._selected].result
            self.app.pop_screen()
            self.app.post_message(result) if isinstance(result, Message) else self.app.call_later(result)
