"""The files of text: `text/LANGUAGE/NAME.toml` for the interface, and one in each lesson's and lab's folder."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import tomli  # The compiled twin of tomllib, at a third of the time

FOLDER = Path(__file__).parent
FALLBACK = "en"
LANGUAGES = tuple(
    sorted((file.parent.name for file in FOLDER.glob("*/language.toml")), key=lambda name: (name != FALLBACK, name))
)
# Only a stretch of a lesson's file is parsed for each kind of entry. It ends with its problems, and then its steps.
STRETCHES = {
    **dict.fromkeys(("title", "question", "also"), ("", "\n[")),
    "terms": ("", "\n[lesson]"),
    "problems": ("\n[problems.", "\n[steps."),
    "steps": ("\n[steps.", "\0"),
}


def path_of(name: str, language: str) -> Path:
    own = (
        FOLDER.parent / ("labs" if name.startswith("lab-") else "lessons") / name.removeprefix("lab-").replace("-", "_")
    )
    return own / f"{language}.toml" if own.is_dir() else FOLDER / language / f"{name}.toml"


@cache
def load(name: str, language: str, start: str = "", end: str = "\0") -> dict[str, Any]:
    path = path_of(name, language)
    text = path.read_text(encoding="utf-8").partition(end)[0] if path.exists() else ""
    return tomli.loads(text[text.index(start) :]) if start in text else {}


@cache
def find(name: str, path: str, language: str) -> Any:
    """The entry at a dotted path of a file, or None. Formulas, and whatever is not translated, come from English."""
    steps = path.split(".")
    entry: Any = load(name, language, *STRETCHES.get(steps[0], ("", "\n[problems.")))
    for step in steps:
        entry = entry.get(step) if isinstance(entry, dict) else None
    return find(name, path, FALLBACK) if entry is None and language != FALLBACK else entry


@cache
def _tables(lesson_id: str) -> list[tuple[bytes, bytes]]:
    return re.findall(rb"\n\[(\w+)\.(\w+)\]", path_of(lesson_id, FALLBACK).read_bytes())


def ids_under(lesson_id: str, table: str) -> list[str]:
    """Of a lesson's steps, challenges or problems, far sooner than importing or parsing it would give them."""
    return [name.decode() for parent, name in _tables(lesson_id) if parent == table.encode()]
