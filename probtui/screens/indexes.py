"""What search, the palette, the glossary and the list of distributions offer."""

from collections.abc import Container, Iterable
from functools import lru_cache, partial

from textual.binding import ActiveBinding

from probtui.labs import LESSON_OF, lab_title
from probtui.lessons import ORDER, PART_OF
from probtui.model.phrase import Phrase, say
from probtui.plot.look import Look
from probtui.screens.entries import Entry
from probtui.screens.messages import Aim, EnterLesson, Explore, OpenLab, OpenLesson
from probtui.text.catalogue import FALLBACK, LANGUAGES
from probtui.text.glossary import terms_of
from probtui.text.lessons import prose_of, question_of, title_of
from probtui.text.wording import Wording
from probtui.tutor.course import goal_name, way_to
from probtui.widgets.keys import cap_of


def _in_each_language(phrase: Phrase) -> list[str]:
    return [Wording(language)(phrase) for language in LANGUAGES]


def _names(phrase: Phrase, words: Wording) -> tuple[str, str]:
    """In this language, and beside it in English or the next one. English in ASCII stays in ASCII."""
    other = FALLBACK if words.language != FALLBACK else None if words.ascii else LANGUAGES[1 % len(LANGUAGES)]
    return words(phrase), Wording(other, words.ascii)(phrase) if other else ""


@lru_cache(maxsize=1)
def lesson_entries(words: Wording) -> list[Entry]:
    return [
        Entry(
            (*_names(title_of(lesson), words), words.text("screens:kinds.lesson")),
            f"{words.text(f'course:parts.{PART_OF[lesson]}')}: {words(question_of(lesson))}",
            EnterLesson(lesson),
            _lesson_names(lesson),
            partial(prose_of, lesson, words.language),
        )
        for lesson in ORDER
    ]


def _lesson_names(lesson: str) -> list[str]:
    synonyms = (name for names in _in_each_language(say(f"{lesson}:also")) for name in names.split(","))
    return [lesson, *_in_each_language(title_of(lesson)), *synonyms]


def goal_entries(words: Wording, goals: Iterable[str]) -> list[Entry]:
    return [
        Entry(
            (words(goal_name(goal)), words.text("screens:home.lessons", count=len(way_to(goal)))),
            words(question_of(goal) if goal in ORDER else say(f"course:goals.{goal}.about")),
            Aim(goal),
            _lesson_names(goal) if goal in ORDER else [goal, *_in_each_language(goal_name(goal))],
        )
        for goal in goals
    ]


def lab_entries(words: Wording, passed: Container[str] = (), folder: str | None = None) -> list[Entry]:
    return [
        Entry(
            (*_names(lab_title(lab), words), words.text("labs:passed_mark" if lab in passed else "labs:kind")),
            words.text("labs:entry", lesson=title_of(lesson), task=words.text(f"lab-{lab}:task").partition("\n")[0]),
            OpenLab(lab, folder),
            (lab, *_in_each_language(lab_title(lab))),
        )
        for lab, lesson in LESSON_OF.items()
    ]


@lru_cache(maxsize=1)
def term_entries(words: Wording) -> list[Entry]:
    entries = [
        Entry(
            (*_names(term.name, words), words(term.symbol)),
            words.text("screens:term", meaning=term.meaning, lesson=title_of(lesson)),
            OpenLesson(lesson),
            (*_in_each_language(term.name), *filter(None, [term.symbol])),
        )
        for lesson in ORDER
        for term in terms_of(lesson)
    ]
    return sorted(entries, key=lambda entry: entry.names[0])


@lru_cache(maxsize=1)
def distribution_entries(words: Wording) -> list[Entry]:
    from probtui.explore.families import FAMILIES

    return [
        Entry(
            (*_names(say(f"distributions:{name}.title"), words), family.signature),
            words.text(f"distributions:{name}.story"),
            Explore(name),
            (name, *_in_each_language(say(f"distributions:{name}.title"))),
        )
        for name, family in FAMILIES.items()
    ]


def action_entries(look: Look, bindings: Iterable[ActiveBinding]) -> list[Entry]:
    entries = []
    for node, binding, *_ in bindings:
        what, label = say(f"keys:help_for.{binding.description}"), say(f"keys:{binding.description}")
        run = partial(node.app.call_later, node.app.run_action, binding.action, node)
        also = (*_in_each_language(what), *_in_each_language(label))
        entries.append(Entry((*_names(what, look.words), cap_of(binding, look)), look.words(what), run, also))
    return entries
