"""A run of a learner's function, set against the right results and the usual wrong ones."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from probtui.labs import load_lab
from probtui.marking import worker
from probtui.marking.draws import telling_statistic
from probtui.marking.runner import Run, plain_call
from probtui.marking.values import Value, are_close, decoded, described, has_same_shape, numbers_in, written_call
from probtui.math.sampling.closeness import allowed_gap, cdf_gap, gap_between
from probtui.model.lab import Lab
from probtui.model.phrase import Phrase, say

LINES_PRINTED = 4


@dataclass(frozen=True)
class Check:
    name: Phrase
    passed: bool
    message: tuple[Phrase, ...] = ()
    call: int | None = None  # The first that failed, by its place among the lab's calls


@dataclass(frozen=True)
class Verdict:
    checks: list[Check]
    results: list[Value]  # None where there is none
    printed: list[Phrase]
    is_blank: bool  # Nothing has been written yet

    @property
    def passed(self) -> bool:
        return all(check.passed for check in self.checks)

    @property
    def failure(self) -> Check | None:
        return next((check for check in self.checks if not check.passed), None)


@cache
def outcome_of(lab_id: str, function: Callable[..., Any], index: int) -> dict[str, Any]:
    """What the solution, or one of the mistakes, makes of a call."""
    lab = load_lab(lab_id)
    return worker.called(function, plain_call(lab.calls[index]), lab.repeats)


def expected(lab: Lab, index: int) -> Value:
    return decoded(outcome_of(lab.id, lab.solution, index)["value"])


def judge(lab: Lab, run: Run) -> Verdict:
    checks, start = list[Check](), 0
    for name, calls in lab.checks.items():
        places, start = range(start, start + len(calls)), start + len(calls)
        wrong = next((at for at in places if at >= len(run.results) or not _is_right(lab, at, run.results[at])), None)
        is_first = all(check.passed for check in checks)
        message = () if wrong is None else _explained(lab, wrong, run, is_first)
        checks.append(Check(say(f"lab-{lab.id}:checks.{name}"), wrong is None, message, wrong))
    if any(isinstance(argument, np.ndarray) for argument in lab.calls[0]):
        checks.append(_inputs_kept(lab, run))
    if lab.is_random:
        checks.append(_rng_used(lab, run))
    results = [decoded(result.get("value")) for result in run.results]
    is_blank = bool(run.results) and all(result.get("error") == "NotImplementedError" for result in run.results)
    return Verdict(checks, results + [None] * (len(lab.calls) - len(results)), _printed(run), is_blank)


def _is_right(lab: Lab, index: int, result: dict[str, Any]) -> bool:
    got, wanted, call = decoded(result.get("value")), expected(lab, index), lab.calls[index]
    if not has_same_shape(got, wanted):
        return False
    if lab.accepts:
        return bool(lab.accepts(got, *call))
    if cdf := lab.cdf:
        draws = numbers_in(got)
        return bool(np.isfinite(draws).all()) and cdf_gap(draws, lambda x: cdf(x, *call)) <= allowed_gap(draws.size)
    return are_close(got, wanted)


def _explained(lab: Lab, index: int, run: Run, in_full: bool) -> tuple[Phrase, ...]:
    call = say("labs:call", call=written_call(lab, lab.calls[index]))
    if index >= len(run.results):
        assert run.stopped
        if index > len(run.results) and not in_full:
            return (say("labs:not_reached"),)
        why = _stopped(lab, run.stopped)
        return (why,) if run.stopped["stopped"] in ("loading", "missing") else (call, why)
    result, wanted = run.results[index], expected(lab, index)
    got, cause = decoded(result.get("value")), _named_mistake(lab, index, run)
    if "error" in result:
        return call, _raised(result), *([cause] if cause else [])
    is_sample = lab.cdf is not None
    right, yours = described(wanted, is_sample), described(got, is_sample)
    if (cdf := lab.cdf) and has_same_shape(got, wanted) and np.isfinite(draws := numbers_in(got)).all():
        right, yours = telling_statistic(numbers_in(wanted), draws, lambda x: cdf(x, *lab.calls[index]))
        cause = cause or say("labs:causes.distribution" if result.get("drew") else "labs:causes.rng_unused")
    cause = cause or _general_cause(got, wanted)
    return call, say("labs:expected", value=right), say("labs:got", value=yours), *([cause] if cause else [])


def _at(line: int | None) -> Phrase:
    return say("labs:at_line", line=str(line)) if line else say("labs:nowhere")


def _raised(result: dict[str, Any]) -> Phrase:
    key = {"SystemExit": "exit", "MemoryError": "memory", "NotImplementedError": "blank", "EOFError": "input"}
    where, name = _at(result.get("line")), str(result["error"])
    return say(f"labs:stopped.{key.get(name, 'error')}", where=where, error=name, text=str(result.get("text")))


def _stopped(lab: Lab, stopped: dict[str, Any]) -> Phrase:
    if stopped["stopped"] == "loading":
        return _raised(stopped)
    where = _at(stopped.get("line"))
    return say(f"labs:stopped.{stopped['stopped']}", where=where, seconds=worker.SECONDS, function=lab.function)


def _named_mistake(lab: Lab, index: int, run: Run) -> Phrase | None:
    """Of those that fail this call in the same way, the one that is most like the learner's code on the others."""

    def is_like(mistake: Callable[..., Any], at: int) -> bool:
        theirs, ours = run.results[at], outcome_of(lab.id, mistake, at)
        if "error" in theirs or "error" in ours:
            return (theirs.get("error"), theirs.get("text")) == (ours.get("error"), ours.get("text"))
        got, wrong = decoded(theirs.get("value")), decoded(ours["value"])
        if not has_same_shape(got, wrong):
            return False
        if lab.cdf and np.isfinite(draws := numbers_in(got)).all() and np.isfinite(numbers_in(wrong)).all():
            return gap_between(draws, numbers_in(wrong)) <= allowed_gap(draws.size)
        return are_close(got, wrong, 0.03 if lab.accepts else 0)

    alike = [one for one in lab.mistakes if is_like(one, index)]
    alike = [one for one in alike if not _is_right(lab, index, outcome_of(lab.id, one, index))]
    if not alike:
        return None
    others = range(min(len(run.results), sum(map(len, lab.checks.values()))) if len(alike) > 1 else 0)
    best = max(alike, key=lambda mistake: sum(is_like(mistake, at) for at in others))
    return say(f"lab-{lab.id}:mistakes.{best.__name__}")


def _general_cause(got: Value, wanted: Value) -> Phrase | None:
    if isinstance(got, str):
        return say("labs:causes.nothing" if got == "NoneType" else "labs:causes.not_numbers")
    if not has_same_shape(got, wanted):
        return say("labs:causes.shape")
    if np.isnan(numbers_in(got)).any():
        return say("labs:causes.nan")
    return say("labs:causes.infinite") if np.isinf(numbers_in(got)).any() else None


def _inputs_kept(lab: Lab, run: Run) -> Check:
    name = say("labs:inputs_kept")
    for index, result in enumerate(run.results):
        if changed := result.get("changed"):
            call = say("labs:call", call=written_call(lab, lab.calls[index]))
            return Check(name, False, (call, say("labs:causes.changed", name=lab.parameters[changed[0]])), index)
    return _passed_if_run(name, lab, run)


def _rng_used(lab: Lab, run: Run) -> Check:
    """It is drawn from, and is the only source of chance."""
    check = _passed_if_run(say("labs:rng_used"), lab, run)
    if not check.passed:
        return check
    first, again = run.results[0], run.results[-1]
    if "error" in first:
        return Check(check.name, False, (say("labs:not_reached"),))
    one, other = decoded(first.get("value")), decoded(again.get("value"))
    if first.get("drew") and np.array_equal(numbers_in(one), numbers_in(other), equal_nan=True):
        return check
    cause = say("labs:causes.other_source" if first.get("drew") else "labs:causes.rng_unused")
    return Check(check.name, False, (say("labs:call", call=written_call(lab, lab.calls[0])), cause), 0)


def _passed_if_run(name: Phrase, lab: Lab, run: Run) -> Check:
    if run.stopped:
        return Check(name, False, (_stopped(lab, run.stopped),))
    has_run = any("value" in result for result in run.results)
    return Check(name, has_run, () if has_run else (say("labs:not_reached"),))


def _printed(run: Run) -> list[Phrase]:
    lines: list[tuple[Any, str]] = []
    is_open = False
    for piece in run.printed:
        for text in str(piece["printed"]).splitlines(keepends=True):
            place, start = lines.pop() if is_open else (piece.get("line"), "")
            lines.append((place, start + text))
            is_open = not text.endswith("\n")
    return [say("labs:printed", where=_at(line), text=text.rstrip()[:120]) for line, text in lines[:LINES_PRINTED]]
