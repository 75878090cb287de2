"""The terms of the course."""

from dataclasses import dataclass
from functools import cache

from probtui.content.catalogue import FOLDER, load


@dataclass(frozen=True)
class Term:
    name: dict[str, str]
    meaning: dict[str, str]
    lesson: str
    symbol: str = ""


@cache
def glossary() -> list[Term]:
    files = sorted((FOLDER / "glossary").glob("*.toml"))
    return [Term(**entry) for file in files for entry in load(f"glossary/{file.stem}")["term"]]
