"""Checks a lab's file whenever it is saved, in a thread of its own."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Thread

from probtui.marking import files
from probtui.marking.judging import Verdict, judge, outcome_of
from probtui.marking.runner import Runner
from probtui.math.numerics.effort import UNWANTED, Abandoned
from probtui.model.lab import Lab
from probtui.model.phrase import InputError, Phrase

INTERVAL = 0.01  # Asking works on network disks too, where nothing tells of a change


@dataclass(frozen=True)
class News:
    source: bytes = b""
    verdict: Verdict | None = None  # None while it is being checked
    trouble: Phrase | None = None


class Watcher(Event):
    """It counts as set when the file has changed again, so that a run which is out of date is given up."""

    def __init__(self, lab: Lab, path: Path, tell: Callable[[News], object]) -> None:
        super().__init__()
        self._lab, self._path, self._tell = lab, path, tell
        self._seen: object = "nothing yet"
        self._thread = Thread(target=self._watch, daemon=True)
        self._thread.start()

    def _stamp(self) -> object:
        with suppress(OSError):
            status = self._path.stat()
            return status.st_mtime_ns, status.st_size, status.st_ino
        return None

    def is_set(self) -> bool:
        return super().is_set() or self._stamp() != self._seen

    def stop(self) -> None:
        self.set()
        self._thread.join()

    def _watch(self) -> None:
        UNWANTED.set(self)
        runner, lab = Runner(), self._lab
        try:
            for function in (lab.solution, *lab.mistakes):  # While the first child starts
                for index in range(len(lab.calls)):
                    outcome_of(lab.id, function, index)
            while not self.wait(INTERVAL):
                if (stamp := self._stamp()) != self._seen:
                    self._seen = stamp
                    self._check(runner)
                    runner.get_ready()
        finally:
            runner.close()

    def _check(self, runner: Runner) -> None:
        try:
            self._tell(News(source := files.read(self._path)))
            self._tell(News(source, judge(self._lab, runner(self._lab, source))))
        except InputError as error:
            self._tell(News(trouble=error.phrase))
        except Abandoned:
            pass
