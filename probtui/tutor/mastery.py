"""How far a learner has come in each lesson, and what is due for review."""

import time
from dataclasses import dataclass

from probtui.lessons import ORDER, load_lesson, load_problems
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
    def in_words(self) -> list[Phrase]:
        counts = say("progress:lesson", **vars(self))
        return [counts, say("progress:due", due=self.due)] if self.due else [counts]


class Standings:
    """As they are now. A lesson is loaded only if it has been started or is asked about."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._now = progress, time.time()
        self._known: dict[str, Standing] = {}
        touched = {lesson for lesson, _ in (*progress.solved, *progress.cards)}
        self.started = [one for one in ORDER if one in touched and self[one].solved + self[one].attempts]

    def __getitem__(self, lesson_id: str) -> Standing:
        if lesson_id not in self._known:
            progress, challenges, types = self._progress, load_lesson(lesson_id).challenges, load_problems(lesson_id)
            cards = [progress.cards[lesson_id, name] for name in types if (lesson_id, name) in progress.cards]
            self._known[lesson_id] = Standing(
                solved=sum((lesson_id, challenge.id) in progress.solved for challenge in challenges),
                challenges=len(challenges),
                known=sum(card.known for card in cards),
                types=len(types),
                attempts=sum(card.attempts for card in cards),
                correct=sum(card.correct for card in cards),
                due=sum(card.is_due(self._now) for card in cards),
            )
        return self._known[lesson_id]

    def is_mastered(self, lesson_id: str) -> bool:
        return lesson_id in self.started and self[lesson_id].mastery == 1

    def status(self, lesson_id: str) -> str:
        if lesson_id not in self.started:
            return "new"
        return "due" if self[lesson_id].due else "mastered" if self.is_mastered(lesson_id) else "started"

    def totals(self) -> dict[str, int]:
        sums = {name: sum(getattr(self[one], name) for one in self.started) for name in ("attempts", "correct", "due")}
        return sums | {"mastered": sum(map(self.is_mastered, self.started))}

    def to_continue(self) -> str:
        """The last one opened, or the next unmastered one if that is mastered."""
        last = self._progress.settings.get("lesson", "")
        start = ORDER.index(last) if last in ORDER else 0
        return next((one for one in ORDER[start:] + ORDER[:start] if not self.is_mastered(one)), ORDER[start])


def due_questions(progress: Progress, seed: int) -> list[Question]:
    """One problem with new numbers for each type that is due, the longest due first."""
    now = time.time()
    due = sorted((card.due, *key, card.attempts) for key, card in progress.cards.items() if card.is_due(now))
    return [
        make_question(lesson, type_id, f"review/{seed}/{attempts}")
        for _, lesson, type_id, attempts in due
        if lesson in ORDER and type_id in load_problems(lesson)
    ]
