"""How far a learner has come in each lesson, and what is due for review."""

import time
from dataclasses import dataclass

from probtui.lessons import ORDER, load_lesson, load_problems, load_steps
from probtui.model.phrase import Phrase, say
from probtui.tutor.course import GOALS, WHOLE_COURSE, way_to
from probtui.tutor.progress import Progress
from probtui.tutor.questions import Question, make_question
from probtui.tutor.schedule import Card


@dataclass(frozen=True)
class Standing:
    steps_done: int
    steps: int
    solved: int
    challenges: int
    known: int  # Problem types whose latest problem was solved at the first try, unaided
    kept: int  # Those of them that were known days before, too
    types: int
    level: int  # The highest with a type that is known, or 0
    attempts: int
    correct: int
    due: int

    @property
    def is_started(self) -> bool:
        return self.steps_done + self.solved + self.attempts > 0

    @property
    def mastery(self) -> float:
        return (self.solved + self.known) / (self.challenges + self.types)

    @property
    def in_words(self) -> list[Phrase]:
        phrases = [say("progress:lesson", **vars(self))]
        if self.known:
            phrases.append(say("progress:known", **vars(self)))
        if self.due:
            phrases.append(say("progress:due", due=self.due))
        return phrases


class Standings:
    """As they are now. A lesson is loaded only if it has been started or is asked about."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._now = progress, time.time()
        self._known: dict[str, Standing] = {}
        touched = {lesson for lesson, _ in (*progress.solved, *progress.cards, *progress.steps)}
        self.started = [one for one in ORDER if one in touched and self[one].is_started]
        self.goal = goal_of(progress)

    def __getitem__(self, lesson_id: str) -> Standing:
        if lesson_id not in self._known:
            progress, challenges, types = self._progress, load_lesson(lesson_id).challenges, load_problems(lesson_id)
            cards = [progress.cards.get((lesson_id, name), Card()) for name in types]
            self._known[lesson_id] = Standing(
                steps_done=sum((lesson_id, step.id) in progress.steps for step in load_steps(lesson_id)),
                steps=len(load_steps(lesson_id)),
                solved=sum((lesson_id, challenge.id) in progress.solved for challenge in challenges),
                challenges=len(challenges),
                known=sum(card.known for card in cards),
                kept=sum(card.is_kept for card in cards),
                types=len(types),
                level=max(one.level * card.known for one, card in zip(types.values(), cards, strict=True)),
                attempts=sum(card.attempts for card in cards),
                correct=sum(card.correct for card in cards),
                due=sum(card.is_due(self._now) for card in cards if card.attempts),
            )
        return self._known[lesson_id]

    def is_mastered(self, lesson_id: str) -> bool:
        return lesson_id in self.started and self[lesson_id].mastery == 1

    def is_finished(self, lesson_id: str) -> bool:
        return lesson_id in self.started and self[lesson_id].steps_done == self[lesson_id].steps

    def is_taken(self, lesson_id: str) -> bool:
        """Mastered, or followed to its last step, even if some were skipped."""
        at_the_end = lesson_id in self.started and (lesson_id, load_steps(lesson_id)[-1].id) in self._progress.steps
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
        return next((one for one in way[start:] + way[:start] if not self.is_taken(one)), way[start])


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
