"""Mass, density and the CDF: a bin's probability shrinks with its width, and its height does not."""

import numpy as np

from probtui.math.distributions.bounded import Uniform
from probtui.math.distributions.densities import Floored, bin_heights, bin_probabilities
from probtui.math.distributions.random_variables import lands_between
from probtui.math.distributions.real_line import Normal
from probtui.math.numerics.arrays import Array
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Number
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Bars, Layer, Line, Marks, Note, Role, Rule, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

SHAPES = {"gaussian": Floored(Normal()), "narrow": Floored(Uniform(0, 0.1)), "mixed": Floored(Normal(), floor=0)}
ACROSS = {"gaussian": Axis(-3, 3, "x"), "narrow": Axis(-0.025, 0.125, "x"), "mixed": Axis(-3, 3, "x")}
TOPS = {"gaussian": (0.5, 0.5), "narrow": (1, 12), "mixed": (0.6, 0.6)}  # Of the probabilities, and of the heights
WIDE = {"delta": 0.5, "a": 1, "b": 2}
STARTS = {"gaussian": WIDE, "narrow": {"delta": 0.02, "a": 0.05, "b": 0.1}, "mixed": WIDE}
WIDTHS = (0.02, 0.05, 0.1, 0.2, 0.5, 1)  # Those between would give bins of uneven width on a small screen


class Settings(State):
    delta = Number(0.5, 0.01, 2, WIDTHS, symbol="Δ", limits=(1e-6, 1000))
    shape = Choice("gaussian", tuple(SHAPES), sets=STARTS)
    view = Choice("density", ("density", "area", "cdf"))
    a = Number(1, -3, 3, 0.05, symbol="a", limits=(-1e12, 1e12))
    b = Number(2, -3, 3, 0.05, symbol="b", limits=(-1e12, 1e12))


def axis_of(state: Settings) -> Axis:
    """It holds the marked bin and typed ends, but not those so far out that they stand for infinity."""
    return ACROSS[state.shape].holding(state.delta, [end for end in (state.a, state.b) if 3 < abs(end) <= 40])


def places(across: Axis) -> Array:
    """Where to draw: past both ends, since a plot widens to make its bars even, and on both sides of sheer edges."""
    beyond = (across.high - across.low) / 4
    return np.union1d(np.linspace(across.low - beyond, across.high + beyond, 601), [-1e-9, 0, 0.1, 0.1 + 1e-9])


def left_edges(state: Settings) -> Array:
    """No more bins than can be seen."""
    return np.unique(np.floor(axis_of(state).grid(401)[:-1] / state.delta + 1e-9)) * state.delta


def bins(state: Settings, tops: Array, width: float) -> list[Layer]:
    left = left_edges(state)
    middles, is_marked = left + state.delta / 2, left == 0
    return [
        Bars(middles, tops, width),
        Bars(middles, np.where(is_marked, tops, np.nan), width, role=Role.FOCUS, label=say("marked")),
    ]


def masses_plot(state: Settings, numbers: Values) -> Plot:
    layers = bins(state, bin_probabilities(SHAPES[state.shape], left_edges(state), state.delta), 0.6 * state.delta)
    if atom := numbers["point_mass"]:
        layers += [Segments(0, 0, 0, atom, role=Role.CONTRAST), Marks(0, atom, role=Role.CONTRAST)]
        layers.append(Note(0, atom, say("atom", **numbers), rows_up=1, role=Role.CONTRAST))
    upward = Axis(0, TOPS[state.shape][0], say("probability"))
    about = say("about_mixed" if atom else "about_masses", **numbers)
    return Plot(axis_of(state), upward, layers, about=about, name="masses")


def curve_layers(state: Settings, numbers: Values) -> list[Layer]:
    x = places(axis_of(state))
    layers: list[Layer] = [Line(x, SHAPES[state.shape].density(x), role=Role.TRUTH, label="p(x)", name="curve")]
    if atom := numbers["point_mass"]:
        layers.append(Note(0, atom, say("no_height"), "left", rows_up=1, role=Role.CONTRAST))
    return layers


def heights_plot(state: Settings, numbers: Values) -> Plot:
    """a and b are only marked here: shading under the curve would spoil the bars' flat tops."""
    upward = Axis(0, TOPS[state.shape][1], say("per_width"))
    layers = bins(state, bin_heights(SHAPES[state.shape], left_edges(state), state.delta), state.delta)
    layers += curve_layers(state, numbers)
    for name, end in ({"a = b": state.a} if state.a == state.b else {"a": state.a, "b": state.b}).items():
        layers += [
            Rule(x=end, role=Role.POSTERIOR, name="ends"),
            Note(end, upward.high, name, role=Role.POSTERIOR, name="ends"),
        ]
    return Plot(axis_of(state), upward, layers, about=say("about_heights", **numbers), edits=("b",), name="heights")


def area_plot(state: Settings, numbers: Values) -> Plot:
    across, layers = axis_of(state), curve_layers(state, numbers)
    if (start := max(state.a, across.low)) < (end := min(state.b, across.high)):
        x = places(across)
        stretch = np.union1d(x[lands_between(x, start, end)], [start, end])
        tops = SHAPES[state.shape].density(stretch)
        layers.append(Area(stretch, tops, role=Role.POSTERIOR, label=say("stretch", **numbers), name="stretch"))
    upward = Axis(0, TOPS[state.shape][1], say("density"))
    return Plot(across, upward, layers, about=say("about_area", **numbers), edits=("b",), name="area")


def cdf_plot(state: Settings, numbers: Values) -> Plot:
    variable, ends, levels = SHAPES[state.shape], [state.a, state.b], [numbers["below_a"], numbers["cdf_b"]]
    across, left = axis_of(state), left_edges(state)
    curve = places(across)
    rising = variable.cdf(curve)
    layers: list[Layer] = [
        Bars(left + state.delta / 2, variable.cdf(left), state.delta, faint=True, label=say("summed"), name="summed"),
        Segments(ends, 0, ends, levels, dashed=True, role=Role.PRIOR, name="ends"),
        *(Note(end, 0, name, role=Role.PRIOR, name="ends") for end, name in zip(ends, "ab", strict=True)),
    ]
    if atom := numbers["point_mass"]:
        rising[curve == -1e-9] = np.nan
        layers += [Marks(0, 0, "ring", role=Role.CONTRAST), Marks(0, atom, role=Role.CONTRAST, label=say("jump"))]
    layers.append(Line(curve, rising, role=Role.TRUTH, label="F(x)"))
    if state.a <= state.b:
        gauge = across.low + (across.high - across.low) * np.array([0, 0.03])
        layers += [
            Segments(gauge[1], levels, ends, levels, dashed=True, role=Role.POSTERIOR, name="ends"),
            Area(gauge, levels[1], levels[0], role=Role.POSTERIOR, label="P(a ≤ X ≤ b)", name="rise"),
        ]
    about = say("about_jump" if atom else "about_cdf", **numbers)
    return Plot(across, Axis(0, 1, say("cumulative")), layers, about=about, edits=("b",), name="cdf")


def working(state: Settings, numbers: Values) -> Phrase:
    """The probability from a to b, in the terms of the view on show."""
    if state.a > state.b:
        return say("reversed")
    if state.view != "cdf":
        mass = numbers["point_mass"] if state.a <= 0 <= state.b else 0
        return say("mass_and_area" if mass else "by_area", **numbers, area=numbers["probability"] - mass)
    if numbers["point_a"]:
        return say("with_point", **numbers)
    # Rounded, two close values of F would not show their difference.
    return say("by_close_cdf" if 0 < numbers["probability"] < 0.001 else "by_cdf", **numbers)


def results(state: Settings) -> tuple[Values, Values]:
    """The public values; then those with what else the figures and words need."""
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
    return values, numbers


def scene(state: Settings) -> Scene:
    values, numbers = results(state)
    if state.view == "density":
        picture: Plot | Panels = Panels([masses_plot(state, numbers), heights_plot(state, numbers)])
    else:
        picture = (area_plot if state.view == "area" else cdf_plot)(state, numbers)
    bar = [] if state.view == "area" else [say("bar_here", **numbers)]
    return Scene(picture, values, [*bar, working(state, numbers)])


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
            lambda state, values: state.shape == "gaussian" and 0.01 < values["bar_probability"] < 0.03,
            {"delta": "0.05"},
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
