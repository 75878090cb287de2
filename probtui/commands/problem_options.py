"""The options that choose problems."""

from argparse import Namespace

from probtui.commands.arguments import whole_number
from probtui.lessons import ORDER, PARTS
from probtui.model.phrase import InputError, excerpt, unknown_name
from probtui.tutor.questions import Question
from probtui.tutor.sheets import EDITION, fresh_seed, problem_set

MOST_PROBLEMS = 5000


def chosen_seed(options: Namespace) -> int:
    return fresh_seed() if options.seed is None else whole_number("--seed", options.seed, -(2**53), 2**53)


def chosen_count(options: Namespace) -> int | None:
    return None if options.count is None else whole_number("--count", options.count, 1, MOST_PROBLEMS)


def chosen_lessons(options: Namespace) -> list[str]:
    for name in options.lessons:
        if name not in ORDER and name not in PARTS:
            raise unknown_name("lesson_or_part", name, [*PARTS, *ORDER])
    return list(dict.fromkeys(lesson for name in options.lessons or ORDER for lesson in PARTS.get(name, [name])))


def chosen_sheet(options: Namespace, seed: int) -> list[Question]:
    if options.edition not in (None, str(EDITION)):
        raise InputError("practice:other_edition", asked=excerpt(options.edition), edition=EDITION)
    return problem_set(chosen_lessons(options), seed, chosen_count(options), options.level and int(options.level))
