"""Every family fitted to a column, ranked and judged."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from probtui.data.threads import each
from probtui.explore.families import FAMILIES, FAMILY_LABELS
from probtui.math.distributions.base import Distribution
from probtui.math.estimation import fitting, goodness
from probtui.math.estimation.rounding import Rounded
from probtui.model.phrase import Phrase, say

Fitter = Callable[[Rounded], fitting.Parameters]
FEWEST_TO_JUDGE = 20
WORTH_THREADS = 50_000  # Different values
CERTAIN_END = 5  # A least or greatest count that came this often is no estimate, so AIC does not charge for it
# Rough 1% points of √n times the Kolmogorov–Smirnov distance. A fitted centre and width make it smaller.
CRITICAL_GAP = 1.15
CRITICAL_GAPS = {"uniform": 1.63, "discrete_uniform": 1.63, "exponential": 1.35, "pareto": 1.35, "gamma": 1.25}


@dataclass(frozen=True)
class Fit:
    family: str
    parameters: dict[str, float]
    model: Distribution
    log_likelihood: float
    aic: float
    gap: float
    flaw: Phrase | None

    @property
    def label(self) -> Phrase:
        return FAMILY_LABELS[self.family]

    @property
    def adequate(self) -> bool:
        return self.flaw is None


def are_counts(data: Rounded) -> bool:
    return data.step == 1 and bool((data.values % 1 == 0).all()) and np.abs(data.values).max() < 1e9


def fit_all(data: Rounded, kind: str | None, report: Callable[[float], None]) -> tuple[list[Fit], dict[str, str]]:
    """The fits, best first, and the reason for each family that has none."""
    fits, unfitted, fitters = [], {}, fitting.DISCRETE + fitting.CONTINUOUS
    outcomes = (each if data.values.size > WORTH_THREADS else map)(partial(_fit_or_reason, data, kind), fitters)
    report(0)
    for done, (fitter, outcome) in enumerate(zip(fitters, outcomes, strict=True), 1):
        report(done / len(fitters))
        if isinstance(outcome, Fit):
            fits.append(outcome)
        else:
            unfitted[fitter.__name__] = outcome
    return sorted(fits, key=lambda fit: round(fit.aic, 6)), unfitted


def _fit_or_reason(data: Rounded, kind: str | None, fitter: Fitter) -> Fit | str:
    is_discrete = fitter in fitting.DISCRETE
    if kind == ("measurements" if is_discrete else "counts"):
        return "other_kind"
    if is_discrete and not are_counts(data):
        return "not_counts"
    try:
        return _fit(fitter, data)
    except fitting.NoFit as reason:
        return str(reason)
    except (ArithmeticError, ValueError):  # The values are too close together for their size, or too far apart
        return "unsettled"


@np.errstate(all="raise", under="ignore")
def _fit(fitter: Fitter, data: Rounded) -> Fit:
    family = FAMILIES[fitter.__name__]
    estimates = dict(zip(family.parameters, fitter(data), strict=True))
    parameters = {one.name: value for one, value in estimates.items()}
    if not all(one.allowed[0] <= value <= one.allowed[1] for one, value in estimates.items()):
        raise fitting.NoFit("unsettled")
    model = family.distribution(parameters)
    log_likelihood, gap = data.log_likelihood(model), goodness.largest_gap(model, data)
    certain = int((data.counts[[0, -1]] >= CERTAIN_END).sum()) if family.name == "discrete_uniform" else 0
    score = goodness.aic(log_likelihood, len(parameters) - certain)
    allowed = goodness.allowed_gap(data.size, CRITICAL_GAPS.get(family.name, CRITICAL_GAP))
    return Fit(family.name, parameters, model, log_likelihood, score, gap, _flaw(model, data, gap, allowed))


def _flaw(model: Distribution, data: Rounded, gap: float, allowed: float) -> Phrase | None:
    if gap > allowed:
        return say("data:flaw.gap", gap=gap, allowed=allowed)
    if (extreme := goodness.unexplained_extreme(model, data)) is not None:
        return say("data:flaw.extreme", extreme=extreme)
    misfit = goodness.unexplained_range(model, data)
    return None if misfit is None else say("data:flaw.range", **vars(misfit))


def verdict(fits: list[Fit], size: int) -> Phrase:
    best = fits[0]
    if size < FEWEST_TO_JUDGE:
        return say("data:verdict.few", best=best.label)
    others = [fit.label for fit in fits[1:] if fit.adequate]
    if best.adequate:
        close = [fit.label for fit in fits[1:] if fit.adequate and fit.aic < best.aic + 2]
        return say("data:verdict.close" if close else "data:verdict.fits", best=best.label, gap=best.gap, others=close)
    return say(
        "data:verdict.other" if others else "data:verdict.none", best=best.label, flaw=best.flaw, other=others[:1]
    )
