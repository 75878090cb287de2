"""Monte Carlo: an integral is a width times a mean height, and a mean can be sampled."""

import math
from functools import lru_cache

import numpy as np

from probtui.math.moments.summaries import sample_mean, sample_sd, standard_error
from probtui.math.numerics.arrays import Array, log_spaced
from probtui.math.numerics.quadrature import Integral, NoIntegral, integrate
from probtui.math.sampling.monte_carlo import root_mean_square_error, running_integral, uniform_points
from probtui.math.sampling.seeds import generator
from probtui.model.axis import Axis, round_up
from probtui.model.controls import Expression, Number, Seed, Whole
from probtui.model.expression import Formula, parse_formula
from probtui.model.figures import Panels, Plot, Sheet
from probtui.model.layers import Area, Layer, Line, Marks, Role, Rule, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

EXAMPLES = ("exp(-x^2)", "2*sqrt(1-x^2)", "x^2", "sin(5*x)", "exp(-100*x^2)", "log(abs(x))", "1/x")
BELL = parse_formula(EXAMPLES[0])
MOST_DRAWS, STEMS = 10**7, 100
FAR = (-1e6, 1e6)

N = Whole(20, 1, 2000, symbol="n", limits=(1, 1_000_000))


class Settings(State):
    n = N
    repeats = Whole(30, 1, 100, limits=(1, 1000), bounds=lambda state: (1, MOST_DRAWS // state.n))
    f = Expression(BELL, EXAMPLES, symbol="f")
    a = Number(-1, -3, 3, 0.1, symbol="a", limits=FAR)
    b = Number(1, -3, 3, 0.1, symbol="b", limits=FAR)
    seed = Seed(default=4)  # Its runs scatter by a typical amount, so the screen agrees with the text


@lru_cache(maxsize=8)
def reference_for(f: Formula, a: float, b: float) -> Integral | NoIntegral:
    return integrate(f, a, b, f.sums)


@lru_cache(maxsize=4)
@np.errstate(all="ignore")
def simulate(state: Settings) -> tuple[Array, Array]:
    """Some sample sizes up to n, and each run's estimate at them."""
    steps = log_spaced(state.n, 30)
    if state.a == state.b:
        return steps, np.zeros((state.repeats, steps.size))
    rngs = (generator(state.seed, run) for run in range(state.repeats))
    return steps, np.array([running_integral(state.f, state.a, state.b, state.n, rng)[steps - 1] for rng in rngs])


def function_plot(state: Settings, layers: list[Layer], about: Phrase) -> Plot:
    f: Formula = state.f
    low, high = sorted((state.a, state.b))
    across, inside = Axis(-1.5, 1.5, "x").holding([low, high], zoom=True), np.linspace(low, high, 161)
    curve = np.union1d(across.grid(121), inside)
    heights, shaded = (np.where(np.abs(y) < 1e300, y, np.nan) for y in (f(curve), f(inside)))
    # Beside a pole the tallest few points would flatten all the rest.
    usual = np.sort(shaded[~np.isnan(shaded)])
    ends = usual[[usual.size // 30, -1 - usual.size // 30]] if usual.size else usual
    upward = Axis(0, 1, "f(x)").holding(ends)
    area = Area(inside, np.nan_to_num(shaded), faint=True, role=Role.TRUTH)
    return Plot(across, upward, [area, Line(curve, heights, role=Role.TRUTH), *layers], about=about, name="function")


def explained(state: Settings, fault: NoIntegral) -> Scene:
    why = say(f"why_{fault.trouble}", near=fault.near)
    plot = function_plot(state, [Rule(x=fault.near, role=Role.CONTRAST)], why)
    values = dict.fromkeys(("estimate", "run_sd", "standard_error", "reference", "first_run"))
    picture = Panels([plot, Sheet((), [[why]], title=say("no_estimate"), about=why)], weights=(3, 2))
    return Scene(picture, values, [say("nothing")])


def error_unit(exact: Integral) -> float:
    """The size of one sample's error, or a stand-in where that is 0 or infinite."""
    unit = exact.sd if math.isfinite(exact.sd) else abs(exact.value)
    return max(unit, abs(exact.value) * 1e-6) if unit > 1e-200 else 1.0


def spread_plot(n: int, exact: Integral, estimates: Array, numbers: Values) -> Plot:
    truth, reach = exact.value, round_up(error_unit(exact) / (2 if n <= N.high else math.sqrt(n) / 3))
    rows = np.arange(estimates.size) + 0.5  # Only to keep the marks apart
    return Plot(
        Axis(truth - reach, truth + reach).holding(estimates),
        Axis(0, estimates.size, say("estimates"), ticks={}),
        [Rule(x=truth, role=Role.TRUTH, label=say("truth")), Marks(estimates, rows, role=Role.ESTIMATE)],
        about=say("about_runs", lowest=estimates.min(), highest=estimates.max(), **numbers),
        name="runs",
    )


def error_plot(n: int, exact: Integral, steps: Array, runs: Array) -> Plot:
    across, errors = Axis(1, max(N.high, n), "n", log=True), root_mean_square_error(runs, exact.value)
    ends, top = np.array([1, across.high]), round_up(1.5 * error_unit(exact))
    layers: list[Layer] = [
        Line(steps, errors, role=Role.CONTRAST, label=say("measured")),
        Marks(n, errors[-1], role=Role.FOCUS),
    ]
    if 0 < exact.sd < math.inf:
        layers.insert(0, Line(ends, exact.sd / np.sqrt(ends), dashed=True, role=Role.PRIOR, label="σ/√n"))
    upward = Axis(top / 10 / math.sqrt(across.high), top, say("error"), log=True)
    about = say("about_error", first=errors[0], last=errors[-1], n=n)
    return Plot(across, upward, layers, about=about, edits=("n",), name="error")


def scene(state: Settings) -> Scene:
    a, b, n, repeats = state.a, state.b, state.n, state.repeats
    exact = reference_for(state.f, a, b)
    if isinstance(exact, NoIntegral):
        return explained(state, exact)
    steps, runs = simulate(state)
    if not (np.abs(runs) < 1e150).all():
        return explained(state, NoIntegral("unsettled", a))
    last, finite = runs[:, -1], math.isfinite(exact.sd)
    run_sd = sample_sd(last) if finite else None
    values = {
        "estimate": sample_mean(last) + 0.0,
        "run_sd": run_sd,
        "standard_error": None if run_sd is None else standard_error(run_sd, repeats),
        "reference": exact.value,
        "first_run": float(last[0]) + 0.0,
    }
    height = float(last[0]) / (b - a) if a != b else 0.0
    numbers = {**values, "a": a, "b": b, "n": n, "repeats": repeats, "width": b - a, "height": height}
    x = uniform_points(a, b, min(n, STEMS), generator(state.seed))
    stems: list[Layer] = [
        Segments(x, 0, x, state.f(x), label=say("heights")),
        Segments(a, height, b, height, role=Role.ESTIMATE, label=say("mean")),
    ]
    samples = function_plot(state, stems, say("about_samples", **numbers))
    spread = "infinite_variance" if not finite else "one_run" if run_sd is None else "spread"
    readouts = [say(key, **numbers) for key in ("first_run" if a != b else "no_width", "result", spread)]
    accuracy = Panels([spread_plot(n, exact, last, numbers), error_plot(n, exact, steps, runs)], "down", (5, 8))
    return Scene(Panels([samples, accuracy], weights=(4, 5)), values, readouts)


def facts() -> Values:
    exact = integrate(BELL, -1, 1)
    assert isinstance(exact, Integral)
    run_sd = standard_error(exact.sd, 10_000)
    return {"integral": exact.value, "run_sd": run_sd, "standard_error": standard_error(run_sd, 100), "stems": STEMS}


def is_noisy(state: Settings, values: Values) -> bool:
    as_asked = state.n >= 20 and (state.a, state.b) == (-1, 1)
    return bool(as_asked and values["run_sd"] and 0 < values["reference"] < 3 * values["run_sd"])


LESSON = Lesson(
    "monte-carlo",
    Settings,
    scene,
    challenges=(
        Challenge(
            "tenth",
            lambda state, values: (state.f, state.a, state.b) == (BELL, -1, 1) and state.n == 500,
            {"n": "500"},
        ),
        Challenge(
            "negative",
            lambda state, values: (state.f, state.a, state.b) == (BELL, 1, -1),
            {"a": "1", "b": "-1"},
        ),
        Challenge("needle", is_noisy, {"f": "exp(-100*x^2)"}),
    ),
    source=(uniform_points, running_integral, standard_error),
    facts=facts,
    playback=sweep(N, 0.25),
)
