"""Sets of problems that a seed fixes, so that a printed sheet can be made again."""

import secrets
from collections.abc import Iterator, Sequence
from itertools import count, islice
from random import Random

from probtui.tutor.questions import Question, make_question, types_of

EDITION = 2  # Raised whenever a seed would give other problems or answers; a test notices
MIXED_COUNT = 10
REDRAWS = 10


def fresh_seed() -> int:
    return secrets.randbelow(1_000_000)


def usual_count(lesson_ids: Sequence[str], level: int | None = None) -> int:
    return len(types_of(lesson_ids[0], level)) if len(lesson_ids) == 1 else MIXED_COUNT


def problem_set(
    lesson_ids: Sequence[str], seed: int, count: int | None = None, level: int | None = None
) -> list[Question]:
    return list(islice(_mix(lesson_ids, seed, level), count or usual_count(lesson_ids, level)))


def _mix(lesson_ids: Sequence[str], seed: int, level: int | None) -> Iterator[Question]:
    """Endless. It takes the lessons in turn, and every type of a lesson before repeating one."""
    types: dict[str, list[str]] = {}
    asked: dict[tuple[str, str], list[str]] = {}
    for turn in count():
        for lesson_id in Random(f"{seed}/{turn}").sample(lesson_ids, len(lesson_ids)):
            if lesson_id not in types:
                types[lesson_id] = types_of(lesson_id, level)
                if len(lesson_ids) > 1:
                    Random(f"{seed}/{lesson_id}").shuffle(types[lesson_id])
            type_id = types[lesson_id][turn % len(types[lesson_id])]
            earlier = asked.setdefault((lesson_id, type_id), [])
            for attempt in range(REDRAWS):  # A sheet should not ask the same numbers twice
                question = make_question(lesson_id, type_id, f"{seed}/{turn}/{attempt}")
                if (wording := repr(question.problem)) not in earlier[-REDRAWS:]:
                    break
            earlier.append(wording)
            yield question
