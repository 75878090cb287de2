"""How far a learner has come in each lesson, and what is due for review."""

import time
from dataclasses import dataclass

from probtui.lessons import ORDER, load_lesson
from probtui.model.phrase import Phrase, say
from probtui.tutor.progress import Progress
from probtui.tutor.questions import Question, make_question


@dataclass(frozen=True)
class Standing:
    solved: int
    challenges: int
    known: int  # Problem types whose latest problem was solved at the first try
    types: int
    attempts: int
    correct: int
    due: int

    @property
    def mastery(self) -> float:
        return (self.solved + self.known) / (self.challenges + self.types)

    @property
    def started(self) -> bool:
        return bool(self.solved or self.attempts)

    @property
    def in_words(self) -> list[Phrase]:
        return [say("progress:lesson", **vars(self)), *[say("progress:due", due=self.due)] * bool(self.due)]


def standings(progress: Progress) -> dict[str, Standing]:
    now, result = time.time(), {}
    for lesson in map(load_lesson, ORDER):
        cards = [progress.cards[key] for name in lesson.problems if (key := (lesson.id, name)) in progress.cards]
        result[lesson.id] = Standing(
            solved=sum((lesson.id, challenge.id) in progress.solved for challenge in lesson.challenges),
            challenges=len(lesson.challenges),
            known=sum(card.known for card in cards),
            types=len(lesson.problems),
            attempts=sum(card.attempts for card in cards),
            correct=sum(card.correct for card in cards),
            due=sum(card.is_due(now) for card in cards),
        )
    return result


def totals(by_lesson: dict[str, Standing]) -> dict[str, int]:
    sums = {name: sum(getattr(one, name) for one in by_lesson.values()) for name in ("attempts", "correct", "due")}
    return sums | {"mastered": sum(one.mastery == 1 for one in by_lesson.values())}


def lesson_to_continue(progress: Progress, by_lesson: dict[str, Standing]) -> str:
    """The last one opened, or the next unmastered one if that is mastered."""
    last = progress.settings.get("lesson", "")
    start = ORDER.index(last) if last in ORDER else 0
    return next((one for one in ORDER[start:] + ORDER[:start] if by_lesson[one].mastery < 1), ORDER[start])


def due_questions(progress: Progress, seed: int) -> list[Question]:
    """One problem with new numbers for each type that is due, the longest due first."""
    now = time.time()
    due = sorted((card.due, *key, card.attempts) for key, card in progress.cards.items() if card.is_due(now))
    return [
        make_question(lesson, type_id, f"review/{seed}/{attempts}")
        for _, lesson, type_id, attempts in due
        if lesson in ORDER and type_id in load_lesson(lesson).problems
    ]
