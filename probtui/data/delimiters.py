"""How a text separates its cells, judged from its first lines."""

import re
from collections import Counter
from itertools import takewhile

from probtui.data.cells import is_number, is_word
from probtui.data.files import Source
from probtui.data.grid import Grid
from probtui.model.phrase import InputError, excerpt

DELIMITERS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " ", "none": ""}
HEAD_BYTES, HEAD_LINES, CELLS_JUDGED = 1 << 16, 60, 12
# What Python and R put round a list: [1, 2], x = [1, 2], tensor([1, 2]), array([1, 2], dtype=int8), x <- c(1, 2).
WRAPPED = re.compile(
    rb"\s*+(?:\w++ *(?:=|<-) *)?(?:[\w.]*+\(\s*+)?(?:\[++([^][]*+)\]++(?:,[^][]*\))?|(?<=\()([^][()]*+))\)?\s*"
)


def grid_of(text: bytes, source: Source) -> tuple[Grid, str]:
    """And the name of its delimiter."""
    head = text[: text.find(b"\n", HEAD_BYTES) + 1 or None].decode().split("\n")[:HEAD_LINES]
    lines = [line.strip(" ") for line in head if line.strip() and not line.startswith(("#", "```", "sep="))]
    declared = (name for name, mark in DELIMITERS.items() if head[0].strip('"') == f"sep={mark}")
    name = source.delimiter or next(declared, None)
    if name in (None, "list") and (listed := _listed(text, lines, name)):
        return _one_a_line(listed, source), "list"
    name = name or _delimiter(lines or head[:1], list(takewhile(lambda line: line[:1] == "#", head))[-1:], source)
    if name == "space":
        text = re.sub(rb"\n +", b"\n", text.lstrip(b" ")).replace(b"# ", b"#")
    return Grid(text, DELIMITERS.get(name, ""), source.quotes != "no"), name


def _listed(text: bytes, lines: list[str], name: str | None) -> bytes | None:
    """Numbers that run on regardless of lines. Brackets show that, and so does being all on one line."""
    if re.match(rb"(> .*\n)? *\[1\] ", text):
        return re.sub(rb"(?m)^ *\[\d+\] |^> .*", b"", text)
    if re.search(rb"[(\[]", text[:40]):  # Items may have wrappers of their own: np.float64(1), or [1] in a column
        wrapped = WRAPPED.fullmatch(re.sub(rb"np\.\w+\((.*?)\)|(?<=[\[ ])\[ *([-+.\w]+) *\]", rb"\1\2", text))
        if wrapped:
            return wrapped[1] or wrapped[2]
    is_one_line = len(lines) == 1 and re.match(r"[^\w\"]*\d", lines[0]) and not re.fullmatch(r"\W*\d+,\d+", lines[0])
    runs_on = len(lines) > 1 and [line.endswith(",") for line in lines] == [*[True] * (len(lines) - 1), False]
    return (
        re.sub(rb"(?m)^# .*", b"", text)
        if name or is_one_line or (runs_on and is_number(lines[-1].split(",")[0]))
        else None
    )


def _one_a_line(listed: bytes, source: Source) -> Grid:
    """The strongest separator counts, so the items of `1 250; 2,5` keep their spaces and commas."""
    listed = listed.strip().removesuffix(b",")
    separator = next(marks for marks in (rb"[;\t]", rb",\s", rb" ", rb",|$") if re.search(marks, listed))
    if separator in (rb",\s", b" ") and not source.decimal and (inner := re.search(rb"[\d.]+,\d+", listed)):
        raise InputError("data:which_mark", row=1, text=excerpt(inner[0].decode()))
    items = re.sub(rb"\s*(?:%b|\n)\s*" % separator.removesuffix(b"|$"), b"\n", listed)
    # Like a comma as the delimiter, a list with no inner commas or semicolons has decimal points.
    return Grid(items + b"\n", "" if b"," in items or b";" in listed else ",")


def _delimiter(lines: list[str], comment: list[str], source: Source) -> str:
    """It has to split the most lines evenly, and leave the fewest with another delimiter unexplained."""
    merits = {name: merit for name in list(DELIMITERS)[:4] if (merit := _merit(lines, DELIMITERS[name]))}
    best = [name for name, mine in merits.items() if all(mine >= x and mine[1] >= x[1] for x in merits.values())]
    if merits and len(best) != 1:
        raise InputError("data:which_delimiter", names=list(merits))
    name = best[0] if best else "space" if (_merit(lines, " ") or [0])[-1] else "none"
    lines = comment + lines if name == "comma" and "," in "".join(comment) else lines
    return "none" if name in ("comma", "space") and _is_one_column(lines, name, source.decimal) else name


def _merit(lines: list[str], delimiter: str) -> tuple[int, float, int] | None:
    text = "".join(f"{line}\n" for line in lines).encode()
    grid = Grid(text, delimiter)
    if grid.doubtful_quote() is not None and grid.widths.size < len(lines) / 2:  # A stray mark has swallowed the rest
        grid = Grid(text, delimiter, quotes=False)
    later = grid.widths[grid.widths.size // 3 :]  # Past any title
    if 2 * (later > 1).sum() < later.size:
        return None
    width = Counter(later[later > 1].tolist()).most_common(1)[0][0]
    rows = {row: grid.row(row, CELLS_JUDGED) for row, cells in enumerate(grid.widths) if cells == width}
    unexplained = sum(
        any(re.search("[\t;|,]", cell) and not is_number(cell) and f'"{cell}"' not in grid.line(row) for cell in cells)
        for row, cells in rows.items()
    )
    return len(rows), -unexplained / len(rows), sum(map(is_number, rows[max(rows)]))


def _is_one_column(lines: list[str], name: str, decimal: str | None) -> bool:
    """Whether lines such as `1,5`, `1 234` or `12 kg` are one cell each. A header shows it by having one name."""
    delimiter, numbers = DELIMITERS[name], [line for line in lines if is_number(line) and line[0] != ","]
    if 2 * len(numbers) < len(lines):
        return name == "space" and not re.search(r'[\s"]', lines[0]) and bool(re.match(r"\W?\d", lines[1]))
    if name == "space" and [line.split()[0] for line in numbers] == [str(n + 1) for n in range(len(numbers))]:
        return False  # Rows as R numbers them
    if decimal == "," or not all(delimiter in number for number in numbers):
        return True
    if names := [line for line in lines[: lines.index(numbers[0])] if is_word(line) or line[0] == ","]:
        if names[-1].count(delimiter) != numbers[0].count(delimiter):
            return True
        if ", " not in names[-1] or decimal:  # But `Height, cm` may be one name
            return False
    if decimal is None:
        raise InputError("data:one_or_two", text=excerpt(numbers[0]), name=name)
    return name == "space" or all(re.fullmatch(r".*,\d{3}(\..*)?", number) for number in numbers)
