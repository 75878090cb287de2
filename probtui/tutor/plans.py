"""What decides the next question of a run, and what is said at its end."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import median_low

from probtui.lessons import OPTIONAL, ORDER, PARTS, load_problems
from probtui.model.generators import LEVELS
from probtui.model.phrase import Phrase, say
from probtui.text.lessons import title_of
from probtui.tutor.progress import Progress
from probtui.tutor.questions import Question, make_question, types_of
from probtui.tutor.sheets import usual_count

RIGHT_TO_CLIMB = 2


@dataclass
class Result:
    question: Question
    right: bool = False  # At the first try
    helped: bool = False
    stumbled_in: list[str] = field(default_factory=list)  # The lessons that teach the steps which went wrong


@dataclass(frozen=True)
class Conclusion:
    advice: Phrase
    lessons: Mapping[str, Phrase]  # Where to go next, with a line about each


class Plan(ABC):
    title = say("practice:title")
    count: int
    is_test = False  # One try, and no hint, steps or demo
    names_lessons = True
    is_recorded = True

    @abstractmethod
    def question_after(self, results: Sequence[Result]) -> Question | None: ...

    def position(self, number: int) -> Phrase:
        return say("practice:position", number=number, count=self.count)

    def conclude(self, results: Sequence[Result], progress: Progress) -> Conclusion:
        """Lessons with a miss or a skip, in the course's order, as later ones build on earlier ones."""
        asked = Counter(result.question.lesson for result in results)
        right = Counter(result.question.lesson for result in results if result.right)
        stumbled = {lesson for result in results for lesson in result.stumbled_in}
        lines = {}
        for lesson in ORDER:
            if right[lesson] < asked[lesson]:
                counts = {"correct": right[lesson], "count": asked[lesson]}
                lines[lesson] = say("practice:weak_lesson", lesson=title_of(lesson), **counts)
            elif lesson in stumbled:
                lines[lesson] = say("practice:weak_step", lesson=title_of(lesson))
        return Conclusion(say("practice:weak" if lines else "practice:all_right"), lines)


class Fixed(Plan):
    def __init__(self, questions: Sequence[Question], title: Phrase = Plan.title) -> None:
        self.questions, self.title, self.count = questions, title, len(questions)

    def question_after(self, results: Sequence[Result]) -> Question | None:
        return self.questions[len(results)] if len(results) < self.count else None


class PartTest(Fixed):
    """A problem of level 2 from each lesson but the optional ones, and then one of level 3."""

    is_test, names_lessons = True, False

    def __init__(self, part: str, seed: int) -> None:
        rng, questions = Random(seed), []
        lessons = [lesson for lesson in PARTS[part] if lesson not in OPTIONAL]
        for level in LEVELS[1:]:
            for lesson in rng.sample(lessons, len(lessons)):
                questions.append(unguessable(lesson, level, rng))
        super().__init__(questions, say("practice:part_test", part=say(f"course:parts.{part}")))


def unguessable(lesson_id: str, level: int, rng: Random) -> Question:
    drawn = [make_question(lesson_id, type_id, rng.random()) for type_id in types_of(lesson_id, level)]
    return rng.choice([one for one in drawn if one.problem.kind not in ("choice", "estimate")] or drawn)


class Climb(Plan):
    """Starts at the lowest level with something not yet known. Unaided right answers lead up, and a miss down."""

    def __init__(self, lesson_ids: Sequence[str], progress: Progress, seed: int, count: int | None = None) -> None:
        self.count, self._rng = count or usual_count(lesson_ids), Random(seed)
        self._levels = {(one, name): kind.level for one in lesson_ids for name, kind in load_problems(one).items()}
        self._known = {key for key, card in progress.cards.items() if card.known}
        unknown = {key: level for key, level in self._levels.items() if key not in self._known}
        self._level = median_low(
            min((level for (lesson, _), level in unknown.items() if lesson == one), default=LEVELS[-1])
            for one in lesson_ids
        )
        self._run = 0
        self._beaten: set[tuple[str, str]] = set()  # In this run
        self._asked: Counter[object] = Counter()

    def question_after(self, results: Sequence[Result]) -> Question | None:
        if len(results) >= self.count:
            return None
        pool = list(self._levels)
        if results:
            self._move(results[-1])
            if results[-1].right:  # Rather another level than the same type again
                pool = [key for key in pool if key not in self._beaten] or pool
        self._rng.shuffle(pool)
        lesson, type_id = key = min(pool, key=self._rank)
        self._asked.update([lesson, key])
        return make_question(lesson, type_id, self._rng.random())

    def _rank(self, key: tuple[str, str]) -> tuple[int, ...]:
        distance = abs(self._levels[key] - self._level)
        return distance, key in self._beaten, self._asked[key[0]], self._asked[key], key in self._known

    def _move(self, result: Result) -> None:
        question, level = result.question, result.question.level
        self._run = self._run + 1 if result.right and not result.helped else 0
        if self._run:
            self._beaten.add((question.lesson, question.type))
            is_cleared = all(key in self._beaten for key, other in self._levels.items() if other == level)
            if self._run >= RIGHT_TO_CLIMB or is_cleared:
                level, self._run = level + 1, 0
        elif not result.right:
            level -= 1
        self._level = min(max(level, LEVELS[0]), LEVELS[-1])
