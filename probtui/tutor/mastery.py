"""How far a learner has come in each lesson, and what is due for review."""

import time
from dataclasses import dataclass

from probtui.lessons import OPTIONAL, ORDER, load_problems
from probtui.model.phrase import Phrase, say
from probtui.text.catalogue import ids_under
from probtui.tutor.course import GOALS, WHOLE_COURSE, way_to
from probtui.tutor.progress import Progress
from probtui.tutor.questions import Question, make_question


@dataclass(frozen=True)
class Standing:
    steps_done: int
    steps: int
    solved: int
    challenges: int
    known: int  # Problem types whose latest problem was solved at the first try, unaided
    kept: int  # Those of them that were known days before, too
    types: int
    attempts: int
    correct: int
    due: int

    @property
    def is_started(self) -> bool:
        return self.steps_done + self.solved + self.attempts > 0

    @property
    def mastery(self) -> float:
        return (self.solved + self.known) / (self.challenges + self.types)


class Standings:
    """As they are now. They load no lesson, so the map starts as quickly however many have been taken."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._now = progress, time.time()
        self._known: dict[str, Standing] = {}
        touched = {lesson for lesson, _ in (*progress.solved, *progress.cards, *progress.steps)}
        self.started = [one for one in ORDER if one in touched and self[one].is_started]
        self.goal = goal_of(progress)

    def __getitem__(self, lesson_id: str) -> Standing:
        if lesson_id not in self._known:
            progress = self._progress
            steps, challenges, types = (ids_under(lesson_id, table) for table in ("steps", "challenges", "problems"))
            cards = [progress.cards[lesson_id, name] for name in types if (lesson_id, name) in progress.cards]
            self._known[lesson_id] = Standing(
                steps_done=sum((lesson_id, step) in progress.steps for step in steps),
                steps=len(steps),
                solved=sum((lesson_id, challenge) in progress.solved for challenge in challenges),
                challenges=len(challenges),
                known=sum(card.known for card in cards),
                kept=sum(card.is_kept for card in cards),
                types=len(types),
                attempts=sum(card.attempts for card in cards),
                correct=sum(card.correct for card in cards),
                due=sum(card.is_due(self._now) for card in cards),
            )
        return self._known[lesson_id]

    def level(self, lesson_id: str) -> int:
        """The highest with a type that is known, or 0."""
        known = {name for (lesson, name), card in self._progress.cards.items() if lesson == lesson_id and card.known}
        return max((one.level for name, one in load_problems(lesson_id).items() if name in known), default=0)

    def in_words(self, lesson_id: str) -> list[Phrase]:
        standing = self[lesson_id]
        phrases = [say("progress:lesson", **vars(standing))]
        if standing.known:
            phrases.append(say("progress:known", level=self.level(lesson_id), **vars(standing)))
        if standing.due:
            phrases.append(say("progress:due", due=standing.due))
        return phrases

    def is_mastered(self, lesson_id: str) -> bool:
        return lesson_id in self.started and self[lesson_id].mastery == 1

    def is_finished(self, lesson_id: str) -> bool:
        return lesson_id in self.started and self[lesson_id].steps_done == self[lesson_id].steps

    def is_taken(self, lesson_id: str) -> bool:
        """Mastered, or followed to its last step, even if some were skipped."""
        at_the_end = (
            lesson_id in self.started and (lesson_id, ids_under(lesson_id, "steps")[-1]) in self._progress.steps
        )
        return at_the_end or self.is_mastered(lesson_id)

    def status(self, lesson_id: str) -> str:
        if lesson_id not in self.started:
            return "new"
        if self[lesson_id].due:
            return "due"
        if self.is_mastered(lesson_id):
            return "kept" if self[lesson_id].kept == self[lesson_id].types else "mastered"
        return "learned" if self.is_finished(lesson_id) else "started"

    def totals(self) -> dict[str, int]:
        sums = {name: sum(getattr(self[one], name) for one in self.started) for name in ("attempts", "correct", "due")}
        return sums | {"mastered": sum(map(self.is_mastered, self.started))}

    def to_continue(self) -> str:
        """The last one opened; once that is taken, the next on the way to the goal that is not."""
        way, last = way_to(self.goal), self._progress.settings.get("lesson", "")
        start = sum(ORDER.index(one) < ORDER.index(last) for one in way) % len(way) if last in ORDER else 0
        passed = [one for one in way[:start] if one not in OPTIONAL]
        return next((one for one in way[start:] + passed if not self.is_taken(one)), way[start])


def goal_of(progress: Progress) -> str:
    goal = progress.settings.get("goal", "")
    return goal if goal in GOALS or goal in ORDER else WHOLE_COURSE


def lesson_after(lesson_id: str, progress: Progress) -> str | None:
    """On the way to the goal."""
    return next((one for one in way_to(goal_of(progress)) if ORDER.index(one) > ORDER.index(lesson_id)), None)


def due_questions(progress: Progress, seed: int) -> list[Question]:
    """One problem with new numbers for each type that is due, the longest due first."""
    now = time.time()
    due = sorted((card.due, *key, card.attempts) for key, card in progress.cards.items() if card.is_due(now))
    return [
        make_question(lesson, type_id, f"review/{seed}/{attempts}")
        for _, lesson, type_id, attempts in due
        if lesson in ORDER and type_id in load_problems(lesson)
    ]
