"""What search, the glossary and the list of distributions offer."""

from functools import partial
from typing import TYPE_CHECKING

from probtui.content.catalogue import LANGUAGES
from probtui.content.glossary import glossary
from probtui.content.wording import Wording
from probtui.lessons import ORDER, PART_OF
from probtui.model.phrase import Phrase, say
from probtui.render.lesson_text import question_of, title_of
from probtui.screens.picker import Entry, folded
from probtui.tools.families import FAMILIES

if TYPE_CHECKING:
    from probtui.screens.shell import Shell


def _entry_names(names: dict[str, str], words: Wording) -> tuple[str, str]:
    """In this language and in the other; English in ASCII stays in ASCII."""
    other = "" if words.ascii and words.language == "en" else next(names[x] for x in LANGUAGES if x != words.language)
    return words(names[words.language]), words(other)


def _in_both(phrase: Phrase) -> dict[str, str]:
    return {language: Wording(language)(phrase) for language in LANGUAGES}


def lesson_entries(shell: "Shell") -> list[Entry]:
    words = shell.look.words
    return [
        Entry(
            (*_entry_names(names := _in_both(title_of(lesson)), words), words.text("screens:kinds.lesson")),
            f"{words.text(f'course:parts.{PART_OF[lesson]}')}: {words(question_of(lesson))}",
            partial(shell.routes.lesson, lesson),
            (lesson, *names.values()),
        )
        for lesson in ORDER
    ]


def term_entries(shell: "Shell") -> list[Entry]:
    words = shell.look.words
    return [
        Entry(
            (*_entry_names(term.name, words), words(term.symbol)),
            words.text("screens:term", meaning=term.meaning[words.language], lesson=title_of(term.lesson)),
            partial(shell.routes.lesson, term.lesson),
            (*term.name.values(), *filter(None, [term.symbol])),
        )
        for term in sorted(glossary(), key=lambda term: folded(term.name[words.language]))
    ]


def distribution_entries(shell: "Shell") -> list[Entry]:
    words = shell.look.words
    return [
        Entry(
            (*_entry_names(names := _in_both(say(f"distributions:{name}.title")), words), family.signature),
            words.text(f"distributions:{name}.story"),
            partial(shell.routes.explorer, name),
            (name, *names.values()),
        )
        for name, family in FAMILIES.items()
    ]
