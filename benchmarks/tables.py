"""Printing results."""


def print_table(title, header, rows, worst=None):
    """With `worst`, the index of a column, rows are sorted by it, largest first."""
    rows = sorted(rows, key=lambda row: -row[worst]) if worst is not None else rows
    cells = [header, *([f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    print(f"\n{title}")
    for line in cells:
        pieces = zip(line, widths, rows[0], strict=True)
        print(
            "  ".join(text.ljust(size) if isinstance(kind, str) else text.rjust(size) for text, size, kind in pieces),
            flush=True,
        )
