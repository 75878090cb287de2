"""The SQLite file that holds progress. Each change is one transaction, so a crash or a second copy loses nothing."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from probtui.model.phrase import Phrase, say

APPLICATION_ID = 0x50725475
WAIT_FOR_LOCK = 3.0  # Seconds
SQLITE_REASONS = {
    sqlite3.SQLITE_BUSY: say("progress:is_locked"),
    sqlite3.SQLITE_FULL: OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)),
    sqlite3.SQLITE_READONLY: OSError(errno.EROFS, os.strerror(errno.EROFS)),
}
FIRST_FORMAT = (
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE challenges (lesson TEXT, challenge TEXT, solved_at REAL NOT NULL, PRIMARY KEY (lesson, challenge))",
    "CREATE TABLE attempts (lesson TEXT NOT NULL, type TEXT NOT NULL, at REAL NOT NULL, correct INTEGER NOT NULL,"
    " helped INTEGER NOT NULL)",
    # One row for each problem type sums up its attempts, so start-up does not grow with them.
    "CREATE TABLE cards (lesson TEXT, type TEXT, attempts INTEGER NOT NULL, correct INTEGER NOT NULL,"
    " known INTEGER NOT NULL, due REAL NOT NULL, memory TEXT NOT NULL, PRIMARY KEY (lesson, type))",
    f"PRAGMA application_id = {APPLICATION_ID}",
)
# What takes a file from each version to the next, starting from an empty one. Reading alone changes no file.
MIGRATIONS = (
    FIRST_FORMAT,
    ("CREATE TABLE steps (lesson TEXT, step TEXT, done_at REAL NOT NULL, PRIMARY KEY (lesson, step))",),
    (
        "ALTER TABLE cards ADD COLUMN days_known INTEGER NOT NULL DEFAULT 0",
        "CREATE TABLE labs (lab TEXT PRIMARY KEY, passed_at REAL NOT NULL)",
    ),
)
FORMAT_VERSION = len(MIGRATIONS)


class StoreError(Exception):
    def __init__(self, phrase: Phrase, reason: object, lasting: bool) -> None:
        super().__init__(phrase.key)
        self.phrase, self.reason = phrase, reason
        self.lasting = lasting  # The file must be left alone, rather than tried again later


def default_path() -> Path:
    if home := os.environ.get("PROBTUI_HOME"):
        return Path(os.path.expanduser(home)) / "progress.sqlite"
    from platformdirs import user_data_path

    return user_data_path("probtui", appauthor=False) / "progress.sqlite"


class Store:
    """Uses SQLite's default rollback journal: WAL does not work where home folders are on NFS."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._checked = False

    @contextmanager
    def reading(self, check: bool = False) -> Iterator[sqlite3.Connection | None]:
        """Gives None where nothing has been saved yet."""
        if not os.path.exists(self.path):
            yield None
            return
        with self._transaction("BEGIN", check) as database:
            yield database if self.version_of(database) else None

    @contextmanager
    def writing(self, wait: bool = True) -> Iterator[sqlite3.Connection]:
        with self._transaction("BEGIN IMMEDIATE", check=True, wait=wait) as database:
            for version in range(self.version_of(database), FORMAT_VERSION):
                for statement in (*MIGRATIONS[version], f"PRAGMA user_version = {version + 1}"):
                    database.execute(statement)
            yield database

    @contextmanager
    def _transaction(self, begin: str, check: bool, wait: bool = True) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=WAIT_FOR_LOCK * wait, isolation_level=None)) as database:
                database.execute(begin)
                if check and not self._checked:
                    if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                        raise self.damaged()
                    self._checked = True
                yield database
                database.execute("COMMIT")
        except OSError as error:
            raise self._unavailable(error) from error
        except sqlite3.Error as error:
            # SQLITE_ERROR is a missing table or column; other operational errors are about the disk or a lock.
            if (
                isinstance(error, sqlite3.OperationalError)
                and getattr(error, "sqlite_errorcode", 1) != sqlite3.SQLITE_ERROR
            ):
                raise self._unavailable(SQLITE_REASONS.get(error.sqlite_errorcode & 255) or str(error)) from error
            raise self.damaged() from error

    def version_of(self, database: sqlite3.Connection) -> int:
        """0 for an empty database."""
        (version,), (owner,) = (
            database.execute(f"PRAGMA {name}").fetchone() for name in ("user_version", "application_id")
        )
        if version > FORMAT_VERSION:
            raise StoreError(say("progress:newer", path=str(self.path)), say("progress:is_newer"), lasting=True)
        if version > 0 and owner == APPLICATION_ID:
            return version
        # SQLite takes a file of one byte for an empty database.
        if database.execute("SELECT 1 FROM sqlite_master").fetchone() or self.path.stat().st_size == 1:
            raise self.damaged()
        return 0

    def damaged(self) -> StoreError:
        return StoreError(say("progress:damaged", path=str(self.path)), say("progress:is_damaged"), lasting=True)

    def _unavailable(self, reason: object) -> StoreError:
        return StoreError(say("progress:cannot_save", path=str(self.path), reason=reason), reason, lasting=False)
