"""A run of questions, whether on a screen or in a pipe. Each answer is saved before it is acknowledged."""

import secrets
import time
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from probtui.lessons import load_problems
from probtui.model.phrase import Phrase, say
from probtui.tutor.progress import Progress
from probtui.tutor.questions import Question, Verdict, questions
from probtui.tutor.schedule import Attempt

MIXED_COUNT = 10


def fresh_seed() -> int:
    return secrets.randbelow(1_000_000)


def problem_set(lesson_ids: Sequence[str], seed: int, count: int | None = None) -> list[Question]:
    """By default, one problem of each type for a single lesson, and ten for a mix."""
    default = len(load_problems(lesson_ids[0])) if len(lesson_ids) == 1 else MIXED_COUNT
    return list(islice(questions(lesson_ids, seed), count or default))


class Quiz:
    def __init__(self, asked: Sequence[Question], progress: Progress) -> None:
        self.questions, self._progress = asked, progress
        self.index = 0
        self.tries = 0
        self.helped = False
        self._right: Counter[str] = Counter()

    @property
    def finished(self) -> bool:
        return self.index >= len(self.questions)

    @property
    def question(self) -> Question:
        return self.questions[self.index]

    @property
    def correct(self) -> int:
        """At the first try."""
        return self._right.total()

    def answer(self, typed: str) -> Verdict:
        """Raises InputError, and counts nothing, for what cannot be read."""
        question = self.question
        verdict = question.grade(typed)
        attempt = Attempt(question.lesson, question.type, time.time(), verdict.correct, self.helped, self.tries > 0)
        self._progress.record(attempt)
        self._right[question.lesson] += verdict.correct and not self.tries
        self.tries += 1
        return verdict

    def move_on(self) -> None:
        self.index, self.tries, self.helped = self.index + 1, 0, False

    def weak_lessons(self) -> dict[str, Phrase]:
        """Those with a miss or a skip, the weakest first."""
        asked = Counter(question.lesson for question in self.questions[: self.index])
        weak = [lesson for lesson in asked if self._right[lesson] < asked[lesson]]
        return {
            lesson: say(
                "practice:weak_lesson",
                lesson=say(f"{lesson}:title"),
                correct=self._right[lesson],
                count=asked[lesson],
            )
            for lesson in sorted(weak, key=lambda lesson: self._right[lesson] / asked[lesson])
        }
