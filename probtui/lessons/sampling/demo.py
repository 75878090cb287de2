"""Sampling: draws pile up into the density, and each can be made from one uniform number."""

from probtui.math.distributions.base import Distribution
from probtui.math.distributions.positive import Exponential
from probtui.math.distributions.real_line import Normal
from probtui.math.moments.summaries import sample_mean, standard_error
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.histograms import centres, histogram_density
from probtui.math.sampling.methods import TwoHumps, inverse_cdf, invert, pick
from probtui.math.sampling.seeds import generator
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Number, Seed, Whole
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Bars, Layer, Line, Marks, Note, Role, Rule
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import say
from probtui.model.state import State

SHAPES: dict[str, Normal | Exponential | TwoHumps] = {
    "gaussian": Normal(),
    "exponential": Exponential(),
    "bimodal": TwoHumps(weight=0.6, centre=2, sigma=0.6),
}
ACROSS = {"gaussian": Axis(-4.5, 4.5, "x"), "exponential": Axis(0, 6, "x"), "bimodal": Axis(-4.5, 4.5, "x")}
TOPS = {"gaussian": 0.6, "exponential": 1.2, "bimodal": 0.6}
BINS = 18  # Two columns each in half of the smallest screen

N = Whole(100, 1, 10_000, symbol="n", limits=(1, 1_000_000))


class Settings(State):
    n = N
    shape = Choice("gaussian", tuple(SHAPES))
    u = Number(0.8, 0.02, 0.98, 0.02, symbol="u", limits=(0, 1))
    seed = Seed()


def histogram_plot(state: Settings, sample: Array, numbers: Values) -> Plot:
    source, across = SHAPES[state.shape], ACROSS[state.shape]
    edges, curve = across.grid(BINS + 1), across.grid()
    heights, middles = histogram_density(sample, edges), centres(edges)
    upward = Axis(0, TOPS[state.shape], say("density")).holding(heights)
    layers = [
        Bars(middles, heights, edges[1] - edges[0], label=say("draws")),
        Line(curve, source.density(curve), role=Role.TRUTH, label="p(x)"),
        Rule(x=source.mean, role=Role.TRUTH),
        Note(source.mean, upward.high, say("true_mean"), role=Role.TRUTH),
        Marks(numbers["sample_mean"], 0, "fulcrum", role=Role.ESTIMATE, label=say("mean")),
    ]
    about = say("about_histogram", **numbers, tallest=heights.max(), place=middles[heights.argmax()])
    return Plot(across, upward, layers, about=about, name="histogram")


def trace_plot(state: Settings, x: float | None) -> Plot:
    """u goes in from the side, meets the CDF, and drops out as x."""
    u, across = state.u, ACROSS[state.shape]
    across = across if x is None else across.holding(x)
    curve = across.grid()
    layers: list[Layer] = [Line(curve, SHAPES[state.shape].cdf(curve), role=Role.TRUTH, label="CDF F(x)")]
    if x is not None:
        gap = (across.high - across.low) / 12
        before = x > (across.low + across.high) / 2
        layers += [
            Line([across.low, x, x], [u, u, 0], role=Role.FOCUS),
            Marks(x, u, role=Role.FOCUS),
            Marks(x, 0, "down", role=Role.FOCUS),
            Note(across.low, u, say("u_here", u=u), "left", rows_up=1 if u < 0.9 else -1, role=Role.FOCUS),
            Note(x - gap if before else x + gap, 0, say("x_here", x=x), "right" if before else "left", role=Role.FOCUS),
        ]
    about = say("no_inverse", u=u) if x is None else say("about_trace", u=u, x=x)
    return Plot(across, Axis(0, 1), layers, title=say("trace"), about=about, edits=("", "u"), name="trace")


def scene(state: Settings) -> Scene:
    source, n = SHAPES[state.shape], state.n
    sample = source.sample(n, generator(state.seed))
    mean, sd, x = sample_mean(sample), source.sd, inverse_cdf(source, state.u)
    assert sd is not None
    values = {
        "sample_mean": mean,
        "true_mean": source.mean,
        "error": abs(mean - source.mean),
        "standard_error": standard_error(sd, n),
        "inverse": x,
    }
    numbers = {**values, "n": n, "u": state.u, "sd": sd, "ratio": abs(mean - source.mean) / standard_error(sd, n)}
    keys = ("means", "standard_error", "error", "no_inverse" if x is None else "inverse")
    picture = Panels([histogram_plot(state, sample, numbers), trace_plot(state, x)], weights=(5, 4))
    return Scene(picture, values, [say(key, **numbers) for key in keys])


def facts() -> Values:
    before, after = SHAPES["bimodal"].cdf([-0.5, 0.5])
    return {"beyond_2": 2 * float(Normal().survival(2)), "valley": after - before}


LESSON = Lesson(
    "sampling",
    Settings,
    scene,
    challenges=(
        Challenge("tenfold", lambda state, values: state.n == 400, {"n": "400"}),
        Challenge(
            "valley",
            lambda state, values: state.shape == "bimodal" and 0 < state.u < 1 and abs(values["inverse"]) <= 0.5,
            {"shape": "bimodal", "u": "0.6"},
        ),
        Challenge(
            "unlucky",
            lambda state, values: state.seed != 0 and values["error"] > 2 * values["standard_error"],
            {"seed": "5"},
        ),
    ),
    source=(Distribution.sample, Exponential.quantile, invert, pick, standard_error),
    facts=facts,
    playback=sweep(N, 0.25),
)
