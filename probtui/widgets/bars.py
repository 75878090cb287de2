"""The first and the last line of every screen. Textual's Footer would take 76 ms to follow the focus."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.binding import ActiveBinding

from probtui.plot.cells import shortened, width_of
from probtui.plot.look import Look
from probtui.plot.styles import render_lines
from probtui.widgets.drawn import Drawn
from probtui.widgets.keys import cap_of, named, working_keys

ALWAYS_SHOWN = ("help", "quit")


class TitleBar(Drawn):
    def show(self, look: Look, title: str, above: str = "", status: str = "") -> None:
        self.changed_to(look, (title, look.words.spelt(f"{above} › ") if above else "", look.words.spelt(status)))

    def draw(self, width: int, height: int) -> list[list[Segment]]:
        title, above, status = self._content or ("", "", "")
        room = width - width_of(status) - 4
        above = above if width_of(above + title) <= room else ""
        line = Text.assemble(" ", (above, "ink-dim"), (shortened(title, room, self.look.ascii), "strong"))
        line.truncate(max(room + 3, 0), pad=True)
        return render_lines(line.append(status, "ink-accent"), width, self.look.theme)


class KeyBar(Drawn):
    """As many of the keys that work now as fit."""

    def __init__(self) -> None:
        super().__init__()
        self._active: dict[str, ActiveBinding] = {}
        self._ends: list[tuple[int, str]] = []

    def show(self, look: Look, first: Sequence[str], **labels: str) -> None:
        """`first` names those that matter most; the rest follow from the focused widget outward."""
        self._active = named(one for one in working_keys(self.screen) if one.binding.show)
        names = [name for name in dict.fromkeys([*first, *self._active]) if name in self._active]
        entries: list[tuple[str, str, str | None]] = []
        taken: set[str] = set()
        for name in names:  # Each shows the first of its keys that nothing before it has taken
            free = [cap for cap in cap_of(self._active[name].binding, look).split() if cap not in taken]
            if free:
                taken.add(free[0])
                entries.append((name, free[0], labels.get(name)))
        self.changed_to(look, entries)

    def draw(self, width: int, height: int) -> list[list[Segment]]:
        entries = {
            name: Text.assemble((cap, "heading"), " ", (label or self.look.words.text(f"keys:{name}"), "ink-dim"), "  ")
            for name, cap, label in self._content or ()
        }
        last = {name: entries.pop(name) for name in ALWAYS_SHOWN if name in entries}
        room, shown = width - sum(entry.cell_len for entry in last.values()), {}
        for name, entry in entries.items():
            if entry.cell_len <= room:
                room, shown[name] = room - entry.cell_len, entry
        line, self._ends = Text(" ", no_wrap=True, overflow="crop"), []
        for name, entry in (shown | last).items():
            self._ends.append((line.append(entry).cell_len, name))
        return render_lines(line, width, self.look.theme)

    async def on_click(self, event: events.Click) -> None:
        if active := next((self._active.get(name) for end, name in self._ends if event.x < end), None):
            self.app.call_later(self.app.run_action, active.binding.action, active.node)
