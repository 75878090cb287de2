"""Problems as they are asked: chosen by a seed, put into words and graded."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any

from probtui.lessons import load_problems
from probtui.model.figures import Figure, Panels, Plot
from probtui.model.layers import Role, Rule
from probtui.model.phrase import Phrase, say
from probtui.model.problem import LETTERS, Estimate, Pick, Problem


@dataclass(frozen=True)
class Verdict:
    correct: bool
    feedback: Phrase


@dataclass(frozen=True)
class Question:
    lesson: str
    type: str
    problem: Problem
    level: int = 1
    step: str = ""  # If it is a step of a larger problem, its name

    def _say(self, part: str, **more: Any) -> Phrase:
        place = f"problems.{self.type}.steps.{self.step}" if self.step else f"problems.{self.type}"
        answer = {} if part == "question" else {"answer": self.problem.shown}
        return Phrase(f"{place}.{part}", {**self.problem.numbers, **answer, **more})

    def _about_option(self, name: str, part: str) -> Phrase:
        claims = self.problem.claims if isinstance(self.problem, Pick) else {}
        text = self._say(f"options.{name}.{part}", **claims.get(name, {}))
        if claims and part == "why":
            return say("practice:false_claim" if self.problem.accepts(name) else "practice:true_claim", why=text)
        return text

    @property
    def answer(self) -> float | str:
        """What to type."""
        return self.problem.typed

    @property
    def text(self) -> Phrase:
        return self._say("question")

    @property
    def options(self) -> list[Phrase]:
        names = self.problem.options if isinstance(self.problem, Pick) else ()
        texts = (self._about_option(name, "text") for name in names)
        return [say("practice:option", letter=letter, text=text) for letter, text in zip(LETTERS, texts, strict=False)]

    @property
    def hint(self) -> Phrase:
        return self._say("hint")

    @property
    def solution(self) -> Phrase:
        if isinstance(self.problem, Pick):
            return self._about_option(self.problem.answer, "why")
        return self._say("solution")

    @property
    def steps(self) -> list["Question"]:
        """Those before the last, which is the question itself."""
        return [
            replace(self, problem=replace(step, numbers={**self.problem.numbers, **step.numbers}), step=name)
            for name, step in self.problem.steps.items()
        ]

    @property
    def taught_in(self) -> str:
        return self.problem.lesson or self.lesson

    def figure(self, answered: bool = False) -> Figure | Panels | None:
        problem, figure = self.problem, self.problem.figure
        if answered and isinstance(problem, Estimate) and problem.mark and isinstance(figure, Plot):
            place = {problem.mark: problem.answer}
            rule = Rule(place.get("x"), place.get("y"), role=Role.FOCUS, label=say("practice:the_answer"))
            return replace(figure, layers=[*figure.layers, rule])
        return figure

    def reading_of(self, typed: str) -> Phrase:
        """Raises InputError for what cannot be read."""
        return say("practice:read_as", given=self.problem.as_understood(self.problem.read(typed)))

    def grade(self, typed: str) -> Verdict:
        """Raises InputError for what cannot be read, which is not a wrong attempt."""
        given = self.problem.read(typed)
        if self.problem.accepts(given):
            return Verdict(True, say("practice:right"))
        if mistake := self.problem.mistake_behind(given):
            is_option = isinstance(self.problem, Pick)
            why = self._about_option(mistake, "why") if is_option else self._say(f"mistakes.{mistake}")
            return Verdict(False, say("practice:wrong_because", why=why))
        return Verdict(False, self.problem.near_miss(given))


def make_question(lesson_id: str, type_id: str, seed: object) -> Question:
    problem_type = load_problems(lesson_id)[type_id]
    return Question(lesson_id, type_id, problem_type.draw(Random(f"{seed}/{lesson_id}/{type_id}")), problem_type.level)


def types_of(lesson_id: str, level: int | None = None) -> list[str]:
    """The easiest first."""
    return [name for name, one in load_problems(lesson_id).items() if level in (None, one.level)]
