"""The explorer: each family as a lesson with no challenges."""

from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np

from probtui.explore import curves
from probtui.explore.families import ANY, FAMILIES, FAMILY_LABELS, Family, moment
from probtui.math.distributions.base import Distribution
from probtui.math.distributions.intervals import intervals_where, probability
from probtui.math.distributions.matching import matching_parameters
from probtui.math.sampling.seeds import generator, share_between
from probtui.model.axis import Axis, round_up
from probtui.model.controls import Choice, Control, Number, Seed, Whole, tidy
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Layer, Marks, Role, Rug, Segments
from probtui.model.lesson import AnyLesson, Lesson, Scene
from probtui.model.phrase import InputError, Phrase, say
from probtui.model.state import State

NO_OVERLAY = "none"


class Settings(State):
    """What every family's demo has, besides its own parameters and those of each possible overlay."""

    lower: float
    upper: float
    q: float
    overlay: str
    samples: int
    seed: int


def parameters_in(state: State, family: Family, overlay: bool = False) -> dict[str, float]:
    return {one.name: state[f"{family.name}_{one.name}" if overlay else one.name] for one in family.parameters}


def _variables(family: Family, state: Settings) -> list[Distribution]:
    other = FAMILIES.get(state.overlay)
    overlay = [other.distribution(parameters_in(state, other, overlay=True))] if other else []
    return [family.distribution(parameters_in(state, family)), *overlay]


def _moment(variable: Distribution, name: str) -> float | Phrase | None:
    try:
        return moment(variable, name)
    except InputError:
        return say("too_large")


def _scene(family: Family, home_height: float, state: Settings) -> Scene:
    variable, *overlay = variables = _variables(family, state)
    lower, upper = state.lower, state.upper
    inside = intervals_where(lambda x: lower <= x <= upper, (lower, upper), variable)
    sample = variable.sample(state.samples, generator(state.seed))
    at = float(variable.quantile(state.q))
    values = {
        "probability": probability(variable, inside),
        "quantile": at,
        "sample_share": share_between(sample, lower, upper) if state.samples else None,
    }
    moments = {name: _moment(variable, name) for name in ("mean", "variance", "sd", "median", "skewness")}
    numbers = {**values, **moments, "lower": lower, "upper": upper, "q": state.q, "name": FAMILY_LABELS[family.name]}
    across = curves.axis_for(variables, family.home)
    names = [FAMILY_LABELS[family.name], say("overlaid", name=FAMILY_LABELS[state.overlay])] if overlay else [""]
    density: list[Layer] = [
        *curves.whole(variable, across, names[0]),
        *curves.shading(variable, across, inside, Role.DATA, say("interval")),
        *(curves.curve(other, across, Role.CONTRAST, names[1]) for other in overlay),
    ]
    lines = ["probability_here", "quantile_here", "centre", "spread", "skew"]
    if state.samples:
        density.append(Rug(sample, role=Role.ESTIMATE, label=say("samples")))
        lines.insert(1, "sample_here")
    cumulative = [
        *(
            curves.cdf_line(one, across, role)
            for one, role in zip(variables, (Role.TRUTH, Role.CONTRAST), strict=False)
        ),
        Segments([across.low, at], [state.q, 0], at, state.q, dashed=True, role=Role.FOCUS),
        Marks(at, state.q, role=Role.FOCUS, label=say("quantile_mark", q=state.q)),
    ]
    upward = curves.height_axis(variables, across, home_height)
    plots = [
        Plot(across, upward, density, about=say("about_density", **numbers), edits=("upper",)),
        Plot(across, Axis(0, 1, "P(X ≤ x)"), cumulative, about=say("about_cdf", **numbers)),
    ]
    return Scene(Panels(plots, weights=(3, 2)), values, [say(line, **numbers) for line in lines])


def _check(family: Family, state: Settings) -> None:
    _variables(family, state)


def _matched(family: Family, state: Settings) -> dict[str, float]:
    """The overlay that is most like the distribution, if its family has one; otherwise its usual parameters."""
    if not (other := FAMILIES.get(state.overlay)):
        return {}
    values = {one.name: one.default for one in other.parameters}
    if found := matching_parameters(other.name, family.distribution(parameters_in(state, family))):
        with suppress(InputError):
            texts = zip(other.parameters, found, strict=True)
            matched = {one.name: one.parse(f"{value:.0f}" if one.whole else f"{value:.6g}") for one, value in texts}
            other.distribution(matched)
            values = matched
    return {f"{other.name}_{name}": value for name, value in values.items()}


def _overlay_controls(other: Family) -> list[Control[Any]]:
    def chosen(state: Settings) -> bool:
        return state.overlay == other.name

    return [
        replace(one, name=f"{other.name}_{one.name}", caption=one.name, symbol="+", when=chosen)
        for one in other.parameters
    ]


def middle_half(variable: Distribution, step: float | None = None) -> tuple[float, float]:
    """Round numbers near the quartiles: where the interval starts out."""
    lower, upper = np.clip(variable.quantile([0.25, 0.75]), *ANY).tolist()
    step = step or (1 if variable.discrete else round_up(max((upper - lower) / 50, 1e-100)))
    if (lower, upper) == variable.support:  # Or it would hold everything
        lower = upper
    return tidy(round(lower / step) * step), tidy(round(upper / step) * step)


@cache
def explorer_lesson(name: str) -> AnyLesson:
    family = FAMILIES[name]
    typical = family.distribution({one.name: one.default for one in family.parameters})
    left, right = family.home
    step = 1 if typical.discrete else round_up((right - left) / 100)
    # The interval's sliders reach about as far as the parameters' sliders can take the distribution.
    least = left - (right - left) * (typical.support[0] < left)
    ends = (least, right if typical.support[1] == 1 else 100 if typical.discrete else 3 * right)
    first, last = middle_half(typical, step)
    controls: list[Control[Any]] = [
        *family.parameters,
        Number(first, *ends, step, name="lower", limits=ANY),
        Number(last, *ends, step, name="upper", limits=ANY, bounds=lambda state: (state.lower, ANY[1])),
        Number(0.9, 0.01, 0.99, 0.01, name="q", limits=(0, 1), symbol="q"),
        Choice(
            NO_OVERLAY,
            (NO_OVERLAY, *FAMILIES),
            name="overlay",
            labels=FAMILY_LABELS,
            starts_at=partial(_matched, family),
        ),
        *(control for other in FAMILIES.values() for control in _overlay_controls(other)),
        Whole(0, 0, 1000, 20, name="samples", limits=(0, 100_000)),
        Seed(name="seed"),
    ]
    home_height = curves.height_axis([typical], Axis(left, right), home=1e-9).high
    return Lesson(
        "explorer", Settings.having(controls), partial(_scene, family, home_height), check=partial(_check, family)
    )
