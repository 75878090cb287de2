"""Running text for Rich to render. Only a lesson's own text has marks; Markdown would corrupt its formulas."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.segment import Segment
from rich.text import Text

from probtui.model.layers import Role

MARKED = re.compile(r"\*\*(.+?)\*\*|`(.+?)`")
COLOURED = re.compile(rf"<({'|'.join(role.name.lower() for role in Role)})>(.+?)</>")  # Like the series that it names
TIGHT = re.compile(r" [=|] |(?<=[A-Za-z])[(\[][^()\[\]]{1,16}[)\]]")  # No line ends inside these
SHORT_FORMULA = 22  # Up to this width, a formula in a sentence stays on one line
GLUE = "\ue000"  # Stands for a space at which Rich must not break


@dataclass(frozen=True)
class Paragraph:
    """Keeps its line breaks. Where a line wraps, the rest is indented by `hang`."""

    text: str | Text
    style: str = ""
    hang: int = 0

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        text, width = Text(self.text, self.style) if isinstance(self.text, str) else self.text, options.max_width
        for line in text.split(allow_blank=True) if "\n" in text.plain else [text]:
            rows = [line] if line.cell_len <= width else list(line.wrap(console, width))
            if 0 < self.hang < width - 1 and len(rows) > 1:
                rest = line[len(line) - len(line.plain[len(rows[0]) :].lstrip()) :]
                rows[1:] = [Text(" " * self.hang) + row for row in rest.wrap(console, width - self.hang)]
            for row in rows:
                whole = Text(row.plain.replace(GLUE, " "), spans=row.spans)
                whole.stylize_before(row.style)
                yield from whole.render(console, end="\n")


@dataclass(frozen=True)
class Faded:
    part: RenderableType

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield from Segment.apply_style(console.render(self.part, options), post_style=console.get_style("ink-dim"))


def _coloured(piece: str, styled: Callable[[str], Text]) -> Text:
    text, parts = Text(), COLOURED.split(piece)
    for plain, role, named in zip_longest(parts[::3], parts[1::3], parts[2::3]):
        text.append(styled(plain))
        if role:
            text.append(styled(named).plain, f"lit-{role}")
    return text


def _emphasised(piece: str) -> Text:
    text = Text()
    for index, part in enumerate(MARKED.split(piece)):
        if part and index % 3 == 2:
            text.append(part.replace(" ", GLUE) if cell_len(part) <= SHORT_FORMULA else part, "formula")
        elif part:
            text.append(part, "strong" if index % 3 else None)
    return text


def marked(paragraph: str) -> Text:
    """With `**terms**`, `` `inline formulas` `` and `<role>words in that colour</>`."""
    return _coloured(TIGHT.sub(lambda match: match[0].replace(" ", GLUE), " ".join(paragraph.split())), _emphasised)


def unmarked(text: str) -> str:
    return COLOURED.sub(r"\2", MARKED.sub(lambda match: match[1] or match[2], text)).strip("\n")


def typeset(text: str, lead: Text | None = None) -> Group:
    """A lesson's text, which also has `# headings`, `- items` and indented formulas. `lead` starts its first line."""
    parts: list[RenderableType] = []
    for block in text.strip("\n").split("\n\n"):
        pieces = re.findall(r"^# .*|^    .*|^(?:- )?.+(?:\n(?!- |# |    ).+)*", block, re.MULTILINE)
        for piece in pieces:
            if piece.startswith("# "):
                parts.append(Paragraph(piece[2:], "heading"))
            elif piece.startswith("    "):
                parts += [Paragraph(lead)] if lead and not parts else []
                line = _coloured(piece[2:], Text) if COLOURED.search(piece) else Text(piece[2:], "formula")
                parts.append(Paragraph(line, hang=6))
            else:
                line = Text.assemble(lead, marked(piece)) if lead and not parts else marked(piece)
                parts.append(Paragraph(line, hang=2 if piece.startswith("- ") else 0))
        if not pieces[-1].startswith("# "):
            parts.append(Paragraph(""))
    return Group(*parts[:-1])
