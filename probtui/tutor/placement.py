"""The placement test: Bayes' rule over the sets of lessons that a learner might know."""

from collections.abc import Sequence
from functools import cache
from random import Random

import numpy as np

from probtui.lessons import NEEDS, ORDER
from probtui.math.numerics.arrays import Array, normalised
from probtui.model.phrase import Phrase, say
from probtui.text.lessons import title_of
from probtui.tutor.course import with_needs
from probtui.tutor.plans import Conclusion, Plan, Result, unguessable
from probtui.tutor.progress import Progress
from probtui.tutor.questions import Question

MOST_QUESTIONS = 15
SLIP, LUCK = 0.12, 0.06  # The chances of missing what one knows, and of getting what one does not
OUT_OF_ORDER = 0.25  # The prior chance that a learner knows something beyond their first gap
SCATTERED_SETS = 600
SURE_ENOUGH = 0.97  # That the start is within a lesson of the one suggested


@cache
def _learners() -> tuple[Array, Array, Array]:
    """For each possible learner: the chance of a right answer in each lesson, their first gap, and their prior chance.

    Nobody knows a lesson without those that it needs.
    """
    rng, ends = Random(0), range(len(ORDER) + 1)
    known = [set(ORDER[:end]) for end in ends]
    for _ in range(SCATTERED_SETS):
        known.append(set(with_needs([*ORDER[: rng.choice(ends)], *rng.sample(ORDER, rng.randint(1, 3))])))
    knows = np.array([[lesson in one for lesson in ORDER] for one in known])
    first_gap = np.cumprod(knows, axis=1).sum(axis=1)
    prior = np.array([(1 - OUT_OF_ORDER) / len(ends)] * len(ends) + [OUT_OF_ORDER / SCATTERED_SETS] * SCATTERED_SETS)
    return np.where(knows, 1 - SLIP, LUCK), np.eye(len(ends))[first_gap], prior


class Belief:
    def __init__(self) -> None:
        self._right, self._gaps, self._chances = _learners()

    def observe(self, lesson_id: str, right: bool) -> None:
        likelihood = self._right[:, ORDER.index(lesson_id)]
        self._chances = normalised(self._chances * (likelihood if right else 1 - likelihood))

    @property
    def start(self) -> int:
        """The median place of the first gap; the number of lessons if there is none."""
        return int(np.searchsorted(np.cumsum(self._chances @ self._gaps), 0.5))

    @property
    def is_sure(self) -> bool:
        return (self._chances @ self._gaps)[max(self.start - 1, 0) : self.start + 2].sum() >= SURE_ENOUGH

    @property
    def known(self) -> list[str]:
        chances = (self._chances @ self._right - LUCK) / (1 - SLIP - LUCK)
        return [lesson for lesson, chance in zip(ORDER, chances, strict=True) if chance > 0.9]

    def most_telling(self) -> str:
        """The lesson whose answer is expected to leave the least entropy in the place of the first gap."""
        right = (self._right.T * self._chances) @ self._gaps
        joint = np.maximum([right, self._chances @ self._gaps - right], 1e-300)  # By answer, lesson and gap
        entropy = -(joint * np.log(joint / joint.sum(axis=2, keepdims=True))).sum(axis=(0, 2))
        return ORDER[int(entropy.round(9).argmin())]


class Placement(Plan):
    """Its answers are not recorded: the misses would fill review with lessons that have not been taken."""

    title, count = say("placement:title"), MOST_QUESTIONS
    is_test, is_recorded = True, False

    def __init__(self, seed: int) -> None:
        self._rng, self._belief, self._is_over = Random(seed), Belief(), False

    def position(self, number: int) -> Phrase:
        return say("placement:position", number=number, count=self.count)

    def question_after(self, results: Sequence[Result]) -> Question | None:
        if results:
            self._belief.observe(results[-1].question.lesson, results[-1].right)
        self._is_over = len(results) >= self.count or self._belief.is_sure
        if self._is_over:
            return None
        lesson = self._belief.most_telling()
        was_missed = any(result.question.lesson == lesson and not result.right for result in results)
        return unguessable(lesson, 1 if was_missed else 2, self._rng)

    def conclude(self, results: Sequence[Result], progress: Progress) -> Conclusion:
        if not self._is_over:
            return Conclusion(say("placement:unfinished"), {})
        if self._belief.start == len(ORDER):
            return Conclusion(say("placement:all_known"), {})
        start = ORDER[self._belief.start]
        progress.remember("lesson", start)
        lines = {start: say("placement:start", lesson=title_of(start))}
        lines |= {need: say("placement:refresh", lesson=title_of(need)) for need in NEEDS[start]}
        ahead = [title_of(lesson) for lesson in self._belief.known if ORDER.index(lesson) > self._belief.start]
        if not self._belief.start:
            return Conclusion(say("placement:from_the_start"), lines)
        key = "placement:placed_and_ahead" if ahead else "placement:placed"
        return Conclusion(say(key, known=self._belief.start, count=len(ORDER), ahead=ahead), lines)
