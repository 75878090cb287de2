"""When each problem type comes up for review, by FSRS."""

from datetime import UTC, datetime
from typing import NamedTuple


class Card(NamedTuple):
    """What is known of a learner and one problem type."""

    attempts: int = 0
    correct: int = 0
    known: bool = False  # The latest problem was solved at the first try
    due: float = 0.0
    memory: str = ""  # FSRS's state, as JSON


class Attempt(NamedTuple):
    lesson: str
    type: str
    at: float
    correct: bool
    helped: bool = False  # By a hint or the demo
    retry: bool = False  # Another go at the same numbers, which says nothing about memory


def after(card: Card, attempt: Attempt) -> Card:
    card = card._replace(attempts=card.attempts + 1, correct=card.correct + attempt.correct)
    if attempt.retry:
        return card
    import fsrs

    memory = fsrs.Card.from_json(card.memory) if card.memory else fsrs.Card(card_id=0)
    rating = fsrs.Rating.Again if not attempt.correct else fsrs.Rating.Hard if attempt.helped else fsrs.Rating.Good
    now = datetime.fromtimestamp(attempt.at, UTC)
    # A problem is not a flash card: without learning steps, a right answer does not come back in ten minutes.
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    memory, _ = scheduler.review_card(memory, rating, max(now, memory.last_review or now))
    due = memory.due.timestamp() if attempt.correct else attempt.at
    return card._replace(known=attempt.correct, due=due, memory=memory.to_json())
