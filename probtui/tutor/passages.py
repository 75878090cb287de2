"""A step's words as Rich renderables."""

import math
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from probtui.plot.cells import width_of
from probtui.plot.look import Look
from probtui.plot.prose import typeset
from probtui.tutor.script import Comparison, Passage

LEAD_STYLES = {"right": "right", "reached": "right", "as_guessed": "right", "truth": "hint", "guess": "ink-focus"}
LONGEST_BAR = 40


def rendered(part: Passage | Comparison, look: Look) -> RenderableType:
    if isinstance(part, Comparison):
        return GuessBars(part, look)
    lead = look.words.text(f"learn:leads.{part.lead}") + " " if part.lead else ""
    return typeset(look.words(part.text), Text(lead, LEAD_STYLES.get(part.lead, "heading")))


@dataclass(frozen=True)
class GuessBars:
    """The guess beside the truth. Numbers of opposite sign get no bars, which would make them look alike."""

    compared: Comparison
    look: Look

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        words, ask = self.look.words, self.compared.ask
        values = {"guess": self.compared.guess, "truth": self.compared.truth}
        labels = {name: (words.text(f"learn:leads.{name}"), words(ask.written(x))) for name, x in values.items()}
        width = max(width_of(lead + number) for lead, number in labels.values()) + 1
        room = min(options.max_width - width - 1, LONGEST_BAR) * (values["guess"] * values["truth"] >= 0)
        block = "#" if self.look.ascii else "▆"
        for name, (lead, number) in labels.items():
            length = room * abs(values[name]) / (max(map(abs, values.values())) or 1)
            gap, style = " " * (width - width_of(lead + number)), LEAD_STYLES[name]
            yield Text.assemble((lead, style), gap, (number, "strong"), " ", (block * math.ceil(length), style))
