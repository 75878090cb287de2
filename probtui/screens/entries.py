"""What can be searched for, and how well a query matches it."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from textual.fuzzy import FuzzySearch
from textual.message import Message

SHOWN_AROUND = 110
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
    prose: Callable[[], str] = str  # A long text in which it is found too

    @cached_property
    def names(self) -> list[str]:
        return [folded(name) for name in (self.cells[0], *self.also)]

    @cached_property
    def everything(self) -> str:
        return folded(" ".join((*self.cells, *self.also, self.detail)))

    @cached_property
    def _lowered(self) -> str:
        return self.prose().lower()

    def sentence_with(self, query: str) -> str:
        """English words are found from their start, and Korean ones with or without their spaces."""
        query = query.strip().lower()
        if len(query) < (3 if query.isascii() else 2):
            return ""
        pattern = " ?".join(map(re.escape, query.replace(" ", ""))) if not query.isascii() else re.escape(query)
        for found in re.finditer(pattern, self._lowered):
            before, after = self.prose()[: found.start()][-SHOWN_AROUND:], self.prose()[found.start() :][:SHOWN_AROUND]
            if not (query.isascii() and before[-1:].isalpha()):
                return re.split(r"\n|[.?!] ", before)[-1] + re.split(r"\n|(?<=[.?!]) ", after)[0]
        return ""


def matching(entries: Sequence[Entry], query: str) -> list[Entry]:
    """The best first: a whole name, its start, a part of it, its row, its text, then a name's letters in order."""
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
        if entry.sentence_with(query):
            return len(tests) - 0.5
        score = max(fuzzy.match(wanted, name[:LONGEST_FUZZY])[0] for name in entry.names) if len(wanted) > 2 else 0
        return len(tests) + 1 / score if score else None

    found = [(rank, entry) for entry in entries if (rank := distance(entry) if wanted else 0) is not None]
    return [entry for _, entry in sorted(found, key=lambda pair: pair[0])]
