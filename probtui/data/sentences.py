"""What an interval or a test allows one to say, for the screen and the report alike."""

from probtui.data.findings import Calibration, NumbersByCategory, OneColumn, Paired, Study, why_no_t
from probtui.math.uncertainty.differences import Difference, McNemar, TTest
from probtui.math.uncertainty.sample_intervals import Interval, wilson_interval
from probtui.model.phrase import Phrase, excerpt, say

SMALLEST_P = 1e-300
NAME_LENGTH = 16


def precise(value: float | None, ends: Interval | None) -> Phrase:
    """With enough digits to tell the ends apart, even for 1e9 + small numbers."""
    ratio = max(map(abs, ends)) / (ends[1] - ends[0]) if ends and ends[0] < ends[1] else 1e6
    digits = 3 if ratio < 5 else 4 if ratio < 50 else 6 if ratio < 5e3 else 9 if ratio < 5e6 else 15
    return say(f"data:digits.{digits}", value=value)


def span(ends: Interval) -> Phrase:
    return say("experiments:span", low=precise(ends[0], ends), high=precise(ends[1], ends))


def compared(study: Study) -> tuple[Difference, str, str] | None:
    """The difference, and the names of its two sides."""
    study = study.grouped or study
    if isinstance(study, Paired):
        return study.difference, *_short(*study.names)
    if isinstance(study, NumbersByCategory) and study.difference:
        return study.difference, *_short(*(group.name for group in study.groups))
    return None


def _short(first: str, second: str) -> tuple[str, str]:
    """Names often differ only at the end, as accuracy_of_model_a and accuracy_of_model_b do."""
    if excerpt(first, NAME_LENGTH) != excerpt(second, NAME_LENGTH):
        return excerpt(first, NAME_LENGTH), excerpt(second, NAME_LENGTH)
    return excerpt(first[::-1], NAME_LENGTH)[::-1], excerpt(second[::-1], NAME_LENGTH)[::-1]


def p_value(difference: Difference) -> Phrase:
    p = difference.p_value
    return say("experiments:p_below", p=SMALLEST_P) if p is not None and p < SMALLEST_P else say("experiments:p", p=p)


def conclusion(study: Study) -> Phrase:
    """Of a study that has intervals."""
    if isinstance(study, Calibration):
        return say("experiments:said.calibration", ece=study.ece)
    if isinstance(study, OneColumn):
        if study.ones is not None:
            ends = wilson_interval(study.ones, study.n, study.level)
            return say("experiments:said.proportion", ones=study.ones, n=study.n, span=span(ends), level=study.level)
        if interval := study.mean_interval:
            return say("experiments:said.mean", span=span(interval), level=study.level)
        return say(f"experiments:said.mean_{why_no_t(study.standard_error)}")
    found = compared(study)
    assert found
    return _of_difference(*found, study.level)


def _of_difference(difference: Difference, first: str, second: str, level: float) -> Phrase:
    if isinstance(difference, TTest) and not difference.error:
        return say(f"experiments:said.{difference.method}_{why_no_t(difference.error)}")
    if isinstance(difference, McNemar) and not difference.only_first + difference.only_second:
        return say("experiments:said.never_differ")
    p, ends = difference.p_value, difference.interval(level)
    assert p is not None and ends
    is_small, excludes_zero = p < 1 - level, not ends[0] <= 0 <= ends[1]
    # The exact test and the score interval can disagree near the edge.
    key = "borderline" if is_small != excludes_zero else "higher" if is_small else "unclear"
    higher, lower = (first, second) if difference.mean > 0 else (second, first)
    return say(f"experiments:said.{key}", higher=higher, lower=lower, p=p_value(difference), level=level)


def scores(study: Calibration) -> list[Phrase]:
    lines = []
    for name in ("brier", "log_loss", "auc", "ece"):
        line = say(f"experiments:scores.{name}", value=getattr(study, name))
        why = study.reasons.get(name)
        lines.append(say("experiments:because", line=line, why=say(f"experiments:why.{why}")) if why else line)
    return lines


def difference_lines(difference: Difference, first: str, second: str, level: float) -> list[Phrase]:
    ends = difference.interval(level)
    lines = [say("experiments:difference", first=first, second=second, value=precise(difference.mean, ends))]
    if ends:
        method = say(f"experiments:tests.{difference.method}")
        lines += [interval_line(ends, level), say("experiments:test", method=method, p=p_value(difference))]
    return lines


def interval_line(ends: Interval, level: float) -> Phrase:
    return say("experiments:interval", level=level, span=span(ends))


def estimate_lines(study: OneColumn) -> list[Phrase]:
    name = "mean" if study.ones is None else "proportion"
    ends = study.mean_interval if study.ones is None else wilson_interval(study.ones, study.n, study.level)
    lines = [
        say(f"experiments:estimates.{name}", value=precise(study.mean, ends)),
        say("experiments:standard_error", value=study.standard_error),
    ]
    return lines + ([interval_line(ends, study.level)] if ends else [])
