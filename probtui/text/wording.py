"""Phrases put into a language."""

import errno
import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from numbers import Integral, Real
from string import Formatter
from typing import Any

from probtui.model.phrase import Phrase
from probtui.text.catalogue import find
from probtui.text.numbers import write_number
from probtui.text.plain import as_ascii, printable


@cache
def _pieces(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


@dataclass(frozen=True)
class Wording:
    language: str = "en"
    ascii: bool = False
    lesson: str = ""  # Whose file plain keys are looked up in

    def of_lesson(self, lesson: str) -> "Wording":
        return replace(self, lesson=lesson)

    def __call__(self, value: Any, spec: str = "") -> str:
        """A phrase, a string, a number or a list of them, as it is shown."""
        return self.spelt(self._write(value, spec))

    def text(self, key: str, /, **arguments: Any) -> str:
        return self(Phrase(key, arguments))

    def spelt(self, text: str) -> str:
        return as_ascii(text) if self.ascii else text

    def template(self, key: str) -> str:
        file, _, path = key.rpartition(":")
        if file:
            entry = find(file, path, self.language)
        else:
            path = path if "." in path else f"labels.{path}"
            entry = (self.lesson and find(self.lesson, path, self.language)) or find("common", path, self.language)
        if entry is None:
            raise KeyError(f"no text for {key!r} in {self.lesson or 'the interface'}")
        return entry

    def _write(self, value: Any, spec: str) -> str:
        if isinstance(value, Phrase):
            pieces = _pieces(self.template(value.key))
            return "".join(
                literal if name is None else literal + self._write(value.arguments[name], spec or "")
                for literal, name, spec, _ in pieces
            )
        if isinstance(value, str):
            return printable(value)
        if isinstance(value, OSError):  # The system's own words are in English
            return find("errors", f"system.{errno.errorcode.get(value.errno or 0)}", self.language) or str(
                value.strerror
            )
        if isinstance(value, Integral):
            return write_number(int(value), spec)
        if value is None or (isinstance(value, Real) and math.isnan(value)):
            return self.template("common:labels.undefined")
        if isinstance(value, Real) or getattr(value, "ndim", None) == 0:
            return write_number(float(value), spec)
        if isinstance(value, Iterable):
            # `{terms:+}` joins a list with plus signs, and `{terms:×}` with times signs.
            joint, spec = (f" {spec[0]} ", spec[1:]) if spec[:1] in ("+", "×") else (", ", spec)
            return joint.join(self._write(item, spec) for item in value)
        raise TypeError(f"cannot write {value!r}")
