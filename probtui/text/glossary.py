"""The terms of the course. Each is defined in the lesson that teaches it."""

from dataclasses import dataclass

from probtui.model.phrase import Phrase, say
from probtui.text.catalogue import FALLBACK, find


@dataclass(frozen=True)
class Term:
    lesson: str
    name: Phrase
    meaning: Phrase
    symbol: str


def terms_of(lesson: str) -> list[Term]:
    return [
        Term(lesson, say(f"{lesson}:terms.{key}.name"), say(f"{lesson}:terms.{key}.meaning"), term.get("symbol", ""))
        for key, term in find(lesson, "terms", FALLBACK).items()
    ]
