"""Running text for Rich to render. Only a lesson's own text has marks; Markdown would corrupt its formulas."""

import re
from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

MARKED = re.compile(r"\*\*(.+?)\*\*|`(.+?)`")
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


def marked(paragraph: str) -> Text:
    """With `**terms**` and `` `inline formulas` ``."""
    text = Text()
    for index, piece in enumerate(MARKED.split(" ".join(paragraph.split()))):
        if piece and index % 3 == 2:
            text.append(piece.replace(" ", GLUE) if cell_len(piece) <= SHORT_FORMULA else piece, "formula")
        elif piece:
            text.append(piece, "strong" if index % 3 else None)
    return text


def typeset(text: str) -> Group:
    """A lesson's text, which also has `# headings`, `- items` and indented formulas."""
    parts: list[RenderableType] = []
    for block in text.strip("\n").split("\n\n"):
        pieces = re.findall(r"^# .*|^    .*|^(?:- )?.+(?:\n(?!- |# |    ).+)*", block, re.MULTILINE)
        for piece in pieces:
            if piece.startswith("# "):
                parts.append(Paragraph(piece[2:], "heading"))
            elif piece.startswith("    "):
                parts.append(Paragraph(piece[2:], "formula", hang=6))
            else:
                parts.append(Paragraph(marked(piece), hang=2 if piece.startswith("- ") else 0))
        if not pieces[-1].startswith("# "):
            parts.append(Paragraph(""))
    return Group(*parts[:-1])
