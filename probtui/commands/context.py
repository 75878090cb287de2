"""What every command needs: the language, the look of the output, and saved progress."""

import sys
from functools import cached_property
from typing import TYPE_CHECKING, TextIO

from probtui.model.phrase import InputError, Words, say
from probtui.terminal.abilities import carries, colour_depth, locale_name, needs_ascii
from probtui.text.catalogue import FALLBACK, LANGUAGES, find
from probtui.text.wording import Wording

if TYPE_CHECKING:
    from probtui.plot.look import Look
    from probtui.tutor.progress import Progress


def languages_for(stream: TextIO) -> tuple[str, ...]:
    return tuple(language for language in LANGUAGES if carries(stream, find("language", "name", language)))


class Context:
    def __init__(self, language: str | None = None, ascii: bool = False) -> None:
        self._language, self._ascii = language, ascii

    @cached_property
    def progress(self) -> "Progress":
        from probtui.tutor.progress import Progress
        from probtui.tutor.store import Store, default_path

        return Progress(Store(default_path()))

    @cached_property
    def language(self) -> str:
        chosen = self._language or self.progress.settings.get("language")
        spoken = (one for one in LANGUAGES if locale_name().startswith(tuple(find("language", "locales", one))))
        return chosen if chosen in LANGUAGES else next(spoken, FALLBACK)

    @property
    def json_words(self) -> Wording:
        """JSON escapes what is not ASCII, so it does not depend on the terminal."""
        return Wording(self.language, self._ascii)

    def words(self, stream: TextIO | None = None) -> Wording:
        stream = stream or sys.stdout
        if self._language and self._language not in languages_for(stream):
            self._language = self.language = FALLBACK
            raise InputError("errors:no_korean", encoding=stream.encoding)
        return Wording(
            self.language if self.language in languages_for(stream) else FALLBACK, self._ascii or needs_ascii(stream)
        )

    def look(self, stream: TextIO | None = None) -> "Look":
        from probtui.plot.look import Look

        stream = stream or sys.stdout
        theme = "light" if self.progress.settings.get("theme") == "light" else "dark"
        curves = "bold" if self.progress.settings.get("curves") == "bold" else "fine"
        return Look(self.words(stream), theme, colour_depth(stream), curves)

    def warn(self, message: Words) -> None:
        language = self.language if self.language in languages_for(sys.stderr) else FALLBACK
        print(f"probtui: {Wording(language, self._ascii or needs_ascii(sys.stderr))(message)}", file=sys.stderr)

    def report_store(self) -> None:
        if news := self.progress.news():
            self.warn(news)

    def close(self) -> None:
        """The last chance for progress that was held back."""
        if (progress := vars(self).get("progress")) and not progress.flush() and not progress.trouble.lasting:
            self.warn(say("progress:lost", reason=progress.trouble.reason))
