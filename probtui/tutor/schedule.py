"""When each problem type comes up for review, by FSRS."""

import json
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

LONGEST_DAYS = 365
DAYS_TO_KEEP = 2
CLOCK_SLACK = 3600  # Seconds by which two machines that share a home folder may disagree


class Card(NamedTuple):
    """What is known of a learner and one problem type."""

    attempts: int = 0
    correct: int = 0
    known: bool = False  # The latest problem was solved at the first try, unaided
    due: float = 0.0
    memory: str = ""  # FSRS's state, as JSON
    days_known: int = 0  # From the first to the last answer of the present run of those

    @property
    def is_kept(self) -> bool:
        return self.known and self.days_known >= DAYS_TO_KEEP

    def is_due(self, now: float) -> bool:
        """A review that a wrong clock dated in the future would otherwise never come round."""
        return not now < self.due <= now + (LONGEST_DAYS + 1) * 86_400 or self.is_from_the_future(now)

    def is_from_the_future(self, now: float) -> bool:
        try:
            return datetime.fromisoformat(json.loads(self.memory)["last_review"]).timestamp() > now + CLOCK_SLACK
        except (ValueError, KeyError, TypeError):
            return False


class Attempt(NamedTuple):
    lesson: str
    type: str
    at: float
    correct: bool
    helped: bool = False  # By a hint, the steps or the demo
    retry: bool = False  # Another go at the same numbers, which says nothing about memory


def after(card: Card, attempt: Attempt) -> Card:
    card = card._replace(attempts=card.attempts + 1, correct=card.correct + attempt.correct)
    if attempt.retry:
        return card
    import fsrs

    remembered = card.memory and not card.is_from_the_future(attempt.at)
    memory = fsrs.Card.from_json(card.memory) if remembered else fsrs.Card(card_id=0)
    rating = fsrs.Rating.Again if not attempt.correct else fsrs.Rating.Hard if attempt.helped else fsrs.Rating.Good
    now, today = datetime.fromtimestamp(attempt.at, UTC), date.fromtimestamp(attempt.at)
    days = 0
    if memory.last_review:  # FSRS counts whole 24 hours; a learner counts days of the calendar
        days = min(max((today - date.fromtimestamp(memory.last_review.timestamp())).days, 0), LONGEST_DAYS)
        memory.last_review = now - timedelta(days=days)
    # A problem is not a flash card: without learning steps, a right answer does not come back in ten minutes.
    scheduler = fsrs.Scheduler(
        learning_steps=(), relearning_steps=(), maximum_interval=LONGEST_DAYS, enable_fuzzing=False
    )
    memory, _ = scheduler.review_card(memory, rating, now)
    due = datetime.combine(today + (memory.due - now), time()).timestamp() if attempt.correct else attempt.at
    known = attempt.correct and not attempt.helped
    days_known = card.days_known + days if known and card.known else 0
    return card._replace(known=known, due=due, memory=memory.to_json(), days_known=days_known)
