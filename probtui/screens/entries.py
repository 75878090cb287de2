"""What can be searched for, and how well a query matches it."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from textual.fuzzy import FuzzySearch
from textual.message import Message

LONGEST_FUZZY = 28  # Textual's matcher tries every way of placing the letters, which is slow on more


def folded(text: str) -> str:
    """Without case, spaces or accents, and with Korean as jamo, so that a half-typed syllable matches."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


@dataclass(frozen=True)
class Entry:
    cells: Sequence[str]
    detail: str
    result: Message | Callable[[], object]  # Where it leads, or what it does
    also: Sequence[str] = ()  # Other names that find it

    @cached_property
    def names(self) -> list[str]:
        return [folded(name) for name in (self.cells[0], *self.also)]

    @cached_property
    def everything(self) -> str:
        return folded(" ".join((*self.cells, *self.also, self.detail)))


def matching(entries: Sequence[Entry], query: str) -> list[Entry]:
    """The best first: a whole name, its start, a part of it, words from anywhere, then a name's letters in order."""
    wanted, words, fuzzy = folded(query), list(map(folded, query.split())), FuzzySearch(case_sensitive=True)

    def distance(entry: Entry) -> float | None:
        tests = (
            wanted in entry.names,
            any(name.startswith(wanted) for name in entry.names),
            any(wanted in name for name in entry.names),
            all(word in entry.everything for word in words),
        )
        if any(tests):
            return tests.index(True)
        score = max(fuzzy.match(wanted, name[:LONGEST_FUZZY])[0] for name in entry.names) if len(wanted) > 2 else 0
        return len(tests) + 1 / score if score else None

    found = [(rank, entry) for entry in entries if (rank := distance(entry) if wanted else 0) is not None]
    return [entry for _, entry in sorted(found, key=lambda pair: pair[0])]
