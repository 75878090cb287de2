"""Something to say, before it has a language."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Phrase:
    """A key into the files of text, and the values for its placeholders.

    A plain key belongs to the lesson at hand; `errors:too_long` names a file of interface strings.
    """

    key: str
    arguments: Mapping[str, Any] = field(default_factory=dict)


# A plain string is shown as it is: a symbol, or text of the user's.
Words = Phrase | str


def say(key: str, /, **arguments: Any) -> Phrase:
    return Phrase(key, arguments)


class InputError(Exception):
    """Something the user gave cannot be used; the phrase names the cause."""

    def __init__(self, key: str, /, **arguments: Any) -> None:
        super().__init__(key)
        self.phrase = Phrase(key, arguments)


def excerpt(text: str, length: int = 40) -> str:
    """Enough of the user's text to recognise it in a one-line message."""
    return text if len(text) <= length else text[: length - 1] + "…"


def unknown_name(kind: str, name: str, known: Iterable[str]) -> InputError:
    """An error that offers the nearest name for a typo, and otherwise all of them."""
    from difflib import get_close_matches

    names = list(known)
    by_lower_case = {known_name.lower(): known_name for known_name in names}
    what, name = say(f"errors:kinds.{kind}"), excerpt(name)
    if nearest := get_close_matches(name.lower(), by_lower_case, n=1):
        return InputError("errors:misspelt", kind=what, name=name, nearest=by_lower_case[nearest[0]])
    shown = [excerpt(known_name) for known_name in names[:40]] + ["…"] * (len(names) > 40)
    return InputError("errors:unknown", kind=what, name=name, known=shown)
