"""A learner's progress, saved as it happens. If it cannot be saved it carries on in memory, and says so once."""

import sqlite3
import time
from collections.abc import Callable

from probtui.model.phrase import InputError, Phrase
from probtui.text.catalogue import LANGUAGES, find
from probtui.tutor.schedule import Attempt, Card, after
from probtui.tutor.store import Store, StoreError

Change = Callable[[sqlite3.Connection], object]
CARD_TYPES = (int, int, int, float, str, int)


def means_yes(typed: str) -> bool:
    return typed.strip().lower() in (word for language in LANGUAGES for word in find("language", "yes", language))


class Progress:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.settings: dict[str, str] = {}
        self.solved: set[tuple[str, str]] = set()
        self.steps: set[tuple[str, str]] = set()
        self.labs: set[str] = set()
        self.cards: dict[tuple[str, str], Card] = {}
        self.trouble: StoreError | None = None
        self._reported = False
        self._unsaved: list[Change] = []
        self.reload()

    def reload(self, check: bool = False) -> None:
        """Take in what other running copies have saved; with `check`, look for damage in the whole file."""
        if self._unsaved or (self.trouble and self.trouble.lasting):
            return
        try:
            with self.store.reading(check) as database:
                if database:
                    version = self.store.version_of(database)
                    rows = database.execute(f"SELECT *{', 0' if version < 3 else ''} FROM cards").fetchall()
                    if any(tuple(map(type, row)) != (str, str, *CARD_TYPES) for row in rows):
                        raise self.store.damaged()
                    self.cards = {(lesson, type_id): Card(*fields) for lesson, type_id, *fields in rows}
                    self.settings = dict(database.execute("SELECT name, value FROM settings"))
                    self.solved = set(database.execute("SELECT lesson, challenge FROM challenges"))
                    self.steps = set(database.execute("SELECT lesson, step FROM steps") if version >= 2 else ())
                    self.labs = {lab for (lab,) in (database.execute("SELECT lab FROM labs") if version >= 3 else ())}
        except StoreError as error:
            self.trouble = error

    def news(self) -> Phrase | None:
        """Why progress is not being saved, the first time that this is asked after it goes wrong."""
        if self.trouble is None or self._reported:
            return None
        self._reported = True
        return self.trouble.phrase

    def remember(self, name: str, value: str, later: bool = False) -> None:
        """With `later`, it waits for the next `save_noted`."""
        if self.settings.get(name) != value:
            self.settings[name] = value
            self._unsaved.append(
                lambda database: database.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))
            )
            if not later:
                self.save_noted()

    def solve(self, lesson: str, challenge: str) -> None:
        self.solved.add((lesson, challenge))
        row = (lesson, challenge, time.time())
        self._save(lambda database: database.execute("INSERT OR IGNORE INTO challenges VALUES (?, ?, ?)", row))

    def pass_lab(self, lab: str) -> None:
        if lab not in self.labs:
            self.labs.add(lab)
            row = (lab, time.time())
            self._save(lambda database: database.execute("INSERT OR IGNORE INTO labs VALUES (?, ?)", row))

    def finish_step(self, lesson: str, step: str) -> None:
        """Saved by the next `save_noted`, so that the disk does not delay the step."""
        if (lesson, step) not in self.steps:
            self.steps.add((lesson, step))
            row = (lesson, step, time.time())
            self._unsaved.append(lambda database: database.execute("INSERT OR IGNORE INTO steps VALUES (?, ?, ?)", row))

    def stand_at(self, lesson: str, step: str) -> None:
        self.remember(f"step.{lesson}", step, later=True)

    def place_in(self, lesson: str) -> str | None:
        return self.settings.get(f"step.{lesson}")

    def record(self, attempt: Attempt) -> None:
        key = (attempt.lesson, attempt.type)

        def write(database: sqlite3.Connection) -> None:
            # The card is read inside the transaction, as another copy may have moved it on.
            row = database.execute("SELECT * FROM cards WHERE lesson = ? AND type = ?", key).fetchone()
            card = self._after(Card(*row[2:]) if row else Card(), attempt)
            database.execute("INSERT INTO attempts VALUES (?, ?, ?, ?, ?)", attempt[:5])
            database.execute("REPLACE INTO cards VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (*key, *card))

        self._save(write)
        if self._unsaved:
            self.cards[key] = after(self.cards.get(key, Card())._replace(memory=""), attempt)
        else:
            self.reload()

    def _after(self, card: Card, attempt: Attempt) -> Card:
        try:
            return after(card, attempt)
        except (ValueError, KeyError, TypeError) as error:
            raise self.store.damaged() from error

    def reset(self) -> bool:
        """Forget all that was done, and the goal; keep the language and the look. Returns whether it worked."""
        try:
            if self.trouble and self.trouble.lasting:
                raise self.trouble
            with self.store.writing() as database:
                places = "settings WHERE name IN ('lesson', 'goal') OR name LIKE 'step.%'"
                for table in ("challenges", "attempts", "cards", "steps", "labs", places):
                    database.execute(f"DELETE FROM {table}")
        except StoreError as error:
            self.trouble, self._reported = error, False
            return False
        self._unsaved.clear()
        self.reload()
        return True

    def read_whole(self) -> None:
        """For commands that report it: they must not pass off an unreadable file as no progress."""
        self.trouble = self.trouble if self.trouble and self.trouble.lasting else None
        self.reload(check=True)
        if self.trouble:
            raise InputError("progress:unreadable", path=str(self.store.path), reason=self.trouble.reason)

    def flush(self, wait: bool = True) -> bool:
        """Save what a full disk or a lock held back. Returns whether nothing is left."""
        if self._unsaved and not (self.trouble and self.trouble.lasting):
            try:
                with self.store.writing(wait) as database:
                    for unsaved in self._unsaved:
                        unsaved(database)
                self._unsaved.clear()
                self.trouble = None
            except StoreError as error:
                self.trouble = error
        return not self._unsaved

    def _save(self, change: Change) -> None:
        self._unsaved.append(change)
        self.save_noted()

    def save_noted(self) -> None:
        self.flush(wait=self.trouble is None)  # A lock that has been waited for once must not delay every later key
