"""Giving up on a calculation: because it is too large, or because nobody wants its answer any more."""

from contextvars import ContextVar
from threading import Event

UNWANTED: ContextVar[Event | None] = ContextVar("UNWANTED", default=None)


class TooLarge(Exception):
    """For this method; another may manage."""


class Abandoned(Exception):
    pass


def checkpoint() -> None:
    if (unwanted := UNWANTED.get()) and unwanted.is_set():
        raise Abandoned
