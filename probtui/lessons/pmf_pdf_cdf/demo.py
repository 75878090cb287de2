"""Mass, density and the CDF: a bin's probability shrinks with its width, and its height does not."""

import numpy as np

from probtui.math.distributions import Normal, Uniform
from probtui.math.distributions.densities import Floored, bin_heights, bin_probabilities
from probtui.math.distributions.random_variables import lands_between
from probtui.math.numerics.arrays import Array
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Number
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Bars, Layer, Line, Marks, Note, Role, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

SHAPES = {"gaussian": Floored(Normal()), "narrow": Floored(Uniform(0, 0.1)), "mixed": Floored(Normal(), floor=0)}
ACROSS = {"gaussian": Axis(-3, 3, "x"), "narrow": Axis(-0.05, 0.15, "x"), "mixed": Axis(-1, 3, "x")}
TOPS = {"gaussian": (0.5, 0.5), "narrow": (1, 12), "mixed": (0.6, 0.6)}  # Of the probabilities, and of the heights
WIDE = {"delta": 0.5, "a": 1, "b": 2}
STARTS = {"gaussian": WIDE, "narrow": {"delta": 0.02, "a": 0.05, "b": 0.1}, "mixed": WIDE}


class Settings(State):
    delta = Number(0.5, 0.01, 2, symbol="Δ", limits=(1e-6, 1000))
    shape = Choice("gaussian", tuple(SHAPES), sets=STARTS)
    view = Choice("density", ("density", "cdf"))
    a = Number(1, -3, 3, 0.05, symbol="a", limits=(-1e12, 1e12))
    b = Number(2, -3, 3, 0.05, symbol="b", limits=(-1e12, 1e12))


def density_view(state: Settings, across: Axis, left: Array, numbers: Values) -> Panels:
    variable, delta, (most, tallest) = SHAPES[state.shape], state.delta, TOPS[state.shape]
    shares = bin_probabilities(variable, left, delta)
    masses: list[Layer] = [
        Bars(left + delta / 2, shares, 0.6 * delta),
        Bars(left + delta / 2, np.where(left == 0, shares, np.nan), 0.6 * delta, role=Role.FOCUS, label=say("marked")),
    ]
    heights: list[Layer] = [
        Bars(left + delta / 2, shares / delta, delta),
        Bars(delta / 2, numbers["bar_height"], delta, role=Role.FOCUS),
    ]
    curve = np.union1d(across.grid(), [-1e-9, 0, 0.1, 0.1 + 1e-9])  # Both sides of each sheer edge
    heights.append(Line(curve, variable.density(curve), role=Role.TRUTH, label="p(x)"))
    if (start := max(state.a, across.low)) < (end := min(state.b, across.high)):
        stretch = np.union1d(curve[lands_between(curve, start, end)], [start, end])
        heights.append(Area(stretch, variable.density(stretch), role=Role.POSTERIOR, label=say("stretch")))
    if atom := numbers["point_mass"]:
        stem = [Segments(0, 0, 0, atom, role=Role.CONTRAST), Marks(0, atom, role=Role.CONTRAST)]
        masses += [*stem, Note(0, atom, say("atom", **numbers), "left", rows_up=1, role=Role.CONTRAST)]
        heights.append(Note(0, atom, say("no_height"), "left", rows_up=1, role=Role.CONTRAST))
    about = say("about_mixed" if atom else "about_masses", **numbers)
    return Panels(
        [
            Plot(across, Axis(0, most, say("probability")), masses, about=about),
            Plot(
                across, Axis(0, tallest, say("per_width")), heights, about=say("about_heights", **numbers), edits=("b",)
            ),
        ],
        weights=(4, 5),
    )


def cdf_view(state: Settings, across: Axis, left: Array, numbers: Values) -> Plot:
    variable, ends, levels = SHAPES[state.shape], [state.a, state.b], [numbers["below_a"], numbers["cdf_b"]]
    edges = np.append(left, left[-1] + state.delta)
    curve = np.union1d(across.grid(), [-1e-9, 0, 0.1])
    rising = variable.cdf(curve)
    layers: list[Layer] = [
        Area(np.repeat(edges, 2)[1:-1], np.repeat(variable.cdf(left), 2), faint=True, label=say("summed")),
        Segments(ends, 0, ends, levels, dashed=True, role=Role.PRIOR),
        *(Note(end, 0, name, role=Role.PRIOR) for end, name in zip(ends, "ab", strict=True)),
    ]
    if atom := numbers["point_mass"]:
        rising[curve == -1e-9] = np.nan
        layers += [Marks(0, 0, "ring", role=Role.CONTRAST), Marks(0, atom, role=Role.CONTRAST, label=say("jump"))]
    layers.append(Line(curve, rising, role=Role.TRUTH, label="F(x)"))
    if state.a <= state.b:
        gauge = across.low + (across.high - across.low) * np.array([0, 0.03])
        layers += [
            Segments(across.low, levels, ends, levels, dashed=True, role=Role.POSTERIOR),
            Area(gauge, levels[1], levels[0], role=Role.POSTERIOR, label="P(a ≤ X ≤ b)"),
        ]
    about = say("about_jump" if atom else "about_cdf", **numbers)
    return Plot(across, Axis(0, 1, say("cumulative")), layers, about=about, edits=("b",))


def working(state: Settings, numbers: Values) -> Phrase:
    """The probability from a to b, in the terms of the view on show."""
    if state.a > state.b:
        return say("reversed")
    if state.view == "density":
        mass = numbers["point_mass"] if state.a <= 0 <= state.b else 0
        return say("mass_and_area" if mass else "by_area", **numbers, area=numbers["probability"] - mass)
    if numbers["point_a"]:
        return say("with_point", **numbers)
    # Rounded, two close values of F would not show their difference.
    return say("by_close_cdf" if 0 < numbers["probability"] < 0.001 else "by_cdf", **numbers)


def scene(state: Settings) -> Scene:
    variable, delta, a, b = SHAPES[state.shape], state.delta, state.a, state.b
    atom, peak = variable.point_probability(0), float(variable.density(0))
    values = {
        "probability": variable.between(a, b),
        "peak_density": None if atom else peak,
        "point_mass": atom,
        "bar_probability": float(bin_probabilities(variable, 0, delta)),
        "bar_height": float(bin_heights(variable, 0, delta)),
        "cdf_a": float(variable.cdf(a)),
        "cdf_b": float(variable.cdf(b)),
    }
    numbers = {**values, "delta": delta, "a": a, "b": b, "peak": peak, "point_a": variable.point_probability(a)}
    numbers["below_a"] = float(variable.cdf(a)) - variable.point_probability(a)
    # The axis holds the marked bin and typed ends, but not those so far out that they stand for infinity.
    across = ACROSS[state.shape].holding(delta, [end for end in (a, b) if 3 < abs(end) <= 40])
    left = np.unique(np.floor(across.grid(401) / delta)) * delta  # No more bins than can be seen
    picture = (density_view if state.view == "density" else cdf_view)(state, across, left, numbers)
    return Scene(picture, values, [say("bar_here", **numbers), working(state, numbers)])


def facts() -> Values:
    heads = np.bitwise_count(np.arange(2**10))
    closed, half_open = (float(lands_between(heads, least, 7).mean()) for least in (3, 4))
    return {"closed": closed, "half_open": half_open, "peak": float(Normal().density(0))}


LESSON = Lesson(
    "pmf-pdf-cdf",
    Settings,
    scene,
    challenges=(
        Challenge(
            "close_in",
            lambda state, values: state.shape == "gaussian" and values["bar_probability"] < 0.01,
            {"delta": "0.02"},
        ),
        Challenge(
            "all_in_a_sliver",
            lambda state, values: state.b - state.a < 0.1 + 1e-9 and values["probability"] == 1,
            {"shape": "narrow", "a": "0"},
        ),
        Challenge(
            "single_point",
            lambda state, values: state.a == state.b and values["probability"] > 0,
            {"shape": "mixed", "a": "0", "b": "0"},
        ),
    ),
    source=(bin_probabilities, bin_heights, Floored.cdf, Floored.point_probability, Floored.between),
    facts=facts,
)
