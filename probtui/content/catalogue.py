"""The TOML files of this package, each read once and only when it is needed."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "ko")
FOLDER = Path(__file__).parent


@cache
def load(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def find(name: str, path: str) -> Any:
    """The entry at a dotted path of a file, or None."""
    entry: Any = load(name)
    for step in path.split("."):
        if not isinstance(entry, dict) or step not in entry:
            return None
        entry = entry[step]
    return entry


def in_language(entry: str | dict[str, str], language: str) -> str:
    """A formula is one string for both languages; anything else has `en` and `ko`."""
    return entry if isinstance(entry, str) else entry[language]
