"""Screens kept as text. PROBTUI_SNAPSHOTS=write saves them anew; look at the diff."""

import os
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "screens" / "snapshots"


def check_snapshot(name, found):
    path = FOLDER / f"{name}.txt"
    if os.environ.get("PROBTUI_SNAPSHOTS") == "write":
        path.write_text(found + "\n", encoding="utf-8")
    assert found + "\n" == path.read_text(encoding="utf-8")
