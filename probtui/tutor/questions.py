"""Problems as they are asked: chosen by a seed, put into words and graded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random

from probtui.lessons import load_problems
from probtui.model.expression import parse_number
from probtui.model.phrase import Phrase, say
from probtui.model.problem import LETTERS, Numeric, Pick, Problem, draw, option_index


@dataclass(frozen=True)
class Verdict:
    correct: bool
    feedback: Phrase


@dataclass(frozen=True)
class Question:
    lesson: str
    type: str
    problem: Problem

    def _say(self, part: str) -> Phrase:
        return Phrase(f"problems.{self.type}.{part}", {**self.problem.numbers, "answer": self.answer})

    @property
    def answer(self) -> float | str:
        """What to type."""
        if isinstance(self.problem, Pick):
            return LETTERS[self.problem.options.index(self.problem.answer)]
        return round(self.problem.answer) if self.problem.exact else float(self.problem.answer) + 0.0

    @property
    def text(self) -> Phrase:
        return self._say("question")

    @property
    def options(self) -> list[Phrase]:
        names = self.problem.options if isinstance(self.problem, Pick) else ()
        texts = (self._say(f"options.{name}.text") for name in names)
        return [say("practice:option", letter=letter, text=text) for letter, text in zip(LETTERS, texts, strict=False)]

    @property
    def precision(self) -> Phrase:
        if isinstance(self.problem, Pick):
            return say("practice:give_letter")
        return say("practice:give_count" if self.problem.exact else "practice:give_digits")

    @property
    def hint(self) -> Phrase:
        return self._say("hint")

    @property
    def solution(self) -> Phrase:
        if isinstance(self.problem, Pick):
            return self._say(f"options.{self.problem.answer}.why")
        return self._say("solution")

    def grade(self, typed: str) -> Verdict:
        """Raises InputError for what cannot be read, which is not a wrong attempt."""
        if isinstance(self.problem, Numeric):
            given = parse_number(typed, self.problem.exact)
            if self.problem.accepts(given):
                return Verdict(True, say("practice:right"))
            if mistake := self.problem.mistake_behind(given):
                return Verdict(False, say("practice:wrong_because", why=self._say(f"mistakes.{mistake}")))
            return Verdict(False, near_miss(self.problem, given))
        chosen = self.problem.options[option_index(typed, len(self.problem.options))]
        if chosen == self.problem.answer:
            return Verdict(True, say("practice:right"))
        return Verdict(False, say("practice:wrong_because", why=self._say(f"options.{chosen}.why")))


def near_miss(problem: Numeric, given: float) -> Phrase:
    if not problem.exact and abs(given - problem.answer) <= 0.03 * abs(problem.answer):
        return say("practice:close")
    if not problem.exact and 0 < problem.answer <= 1 and problem.accepts(given / 100):
        return say("practice:percent_sign")
    return say("practice:wrong")


def make_question(lesson_id: str, type_id: str, seed: object) -> Question:
    rng = Random(f"{seed}/{lesson_id}/{type_id}")
    return Question(lesson_id, type_id, draw(load_problems(lesson_id)[type_id], rng))


def questions(lesson_ids: Sequence[str], seed: int) -> Iterator[Question]:
    """An endless mix that takes the lessons in turn, and every type of a lesson before repeating one."""
    asked: dict[tuple[str, str], list[Problem]] = {}
    for round_number in count():
        for lesson_id in Random(f"{seed}/{round_number}").sample(lesson_ids, len(lesson_ids)):
            types = list(load_problems(lesson_id))
            if len(lesson_ids) > 1:
                Random(f"{seed}/{lesson_id}").shuffle(types)
            type_id = types[round_number % len(types)]
            earlier = asked.setdefault((lesson_id, type_id), [])
            for attempt in range(10):  # A sheet should not ask the same numbers twice
                question = make_question(lesson_id, type_id, f"{seed}/{round_number}/{attempt}")
                if all(repr(question.problem) != repr(problem) for problem in earlier[-10:]):
                    break
            earlier.append(question.problem)
            yield question
