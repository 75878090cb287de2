"""The central limit theorem: standardised means forget the shape of their source, if it has a variance."""

import math
from functools import lru_cache

import numpy as np

from probtui.math.distributions.base import Distribution
from probtui.math.distributions.real_line import Normal
from probtui.math.moments.summaries import sample_sd, standard_error
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.histograms import bin_edges, centres, histogram_density
from probtui.math.sampling.limit_theorems import MOST_DRAWS, SOURCES, sample_blocks, sample_means, standardised
from probtui.math.sampling.seeds import share_between
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Seed, Whole
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Bars, Layer, Line, Marks, Role, Rug
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

STANDARD = Normal()
TAIL = float(STANDARD.survival(2))
REACH, BIN_WIDTH = 4, 0.4  # At least two columns to a bin, also beside the text
SOURCE_AXES = {
    "coin": (Axis(-0.5, 1.5, whole=True), Axis(0, 0.6)),
    "die": (Axis(0.5, 6.5, whole=True), Axis(0, 0.2)),
    "exponential": (Axis(0, 5), Axis(0, 1)),
    "cauchy": (Axis(-6, 6), Axis(0, 0.4)),
}

N = Whole(5, 1, 100, symbol="n", limits=(1, 100_000))


class Settings(State):
    n = N
    source = Choice("exponential", tuple(SOURCES))
    repeats = Whole(2000, 10, 5000, limits=(1, 100_000), bounds=lambda state: (1, MOST_DRAWS // state.n))
    seed = Seed()


@lru_cache(maxsize=8)
def simulate(source: str, n: int, repeats: int, seed: int) -> tuple[Array, Array]:
    """The first sample, and the means of all of them."""
    blocks = [(block[0].copy(), sample_means(block)) for block in sample_blocks(SOURCES[source], n, repeats, seed)]
    return blocks[0][0], np.concatenate([means for _, means in blocks])


def histogram_plot(source: Distribution, n: int, shown: Array, title: Phrase, about: Phrase) -> Plot:
    """Of the standardised means, or of the raw ones if the source has no variance."""
    mu, sigma = source.mean, source.sd
    across = Axis(-REACH, REACH, "z" if sigma else "x̄")
    curve, apart = across.grid(), False
    layers: list[Layer] = [Line(curve, STANDARD.density(curve), role=Role.TRUTH, label="N(0, 1)", name="gaussian")]
    if mu is None or sigma is None:
        edges = bin_edges(-REACH, REACH, BIN_WIDTH)
        layers.append(Line(curve, source.density(curve), role=Role.CONTRAST, label=say("choices.source.cauchy")))
    else:
        least, step = float(standardised(source.support[0], mu, sigma, n)), 1 / (sigma * math.sqrt(n))
        if source.discrete:  # Rounded up, since narrower bins could not be drawn equally wide
            edges = bin_edges(-REACH, REACH, step * math.ceil(BIN_WIDTH / step - 1e-9), least, step)
            apart = step >= 0.5
        else:
            edges = bin_edges(-REACH, REACH, BIN_WIDTH, least)
    edges = edges[np.abs(edges) < REACH + 1e-9]  # A bin cut by the frame would look narrower than the rest
    heights, width = histogram_density(shown, edges), float(edges[1] - edges[0])
    # While a discrete mean has few possible values, they stand apart.
    layers.append(Bars(centres(edges), heights, 0.6 * width if apart else width))
    layers.append(Marks(shown[0], 0, "diamond", role=Role.ESTIMATE, name="first"))
    return Plot(across, Axis(0, 0.6, title).up_to(heights), layers, about=about, name="means")


def source_plot(name: str, sample: Array, mean: float) -> Plot:
    source, (across, upward) = SOURCES[name], SOURCE_AXES[name]
    if source.discrete:
        places = np.arange(source.support[0], source.support[1] + 1)
        shape: Layer = Bars(places, 1 / places.size, role=Role.TRUTH, faint=True)
    else:
        shape = Area(across.grid(), source.density(across.grid()), role=Role.TRUTH, faint=True)
    layers = [
        shape,
        Rug(sample, label=say("draws")),
        Marks(mean, 0, "diamond", role=Role.ESTIMATE, label="x̄"),
    ]
    about = say("about_source", source=say(f"choices.source.{name}"), n=sample.size, mean=mean)
    return Plot(across, upward, layers, title=say("controls.source"), about=about, name="source")


def scene(state: Settings) -> Scene:
    source, n = SOURCES[state.source], state.n
    first, means = simulate(state.source, n, state.repeats, state.seed)
    mu, sigma = source.mean, source.sd
    values: dict[str, object] = {
        "first_mean": float(means[0]),
        "sd_of_means": sample_sd(means),
        "quartiles": np.quantile(means, [0.25, 0.75]),
    }
    if mu is None or sigma is None:
        shown, kind = means, "cauchy"
        values |= dict.fromkeys(("standard_error", "skewness", "lower_tail", "upper_tail"))
    else:
        shown, kind = standardised(means, mu, sigma, n), "finite"
        values |= {
            "standard_error": standard_error(sigma, n),
            "skewness": (source.skewness or 0) / math.sqrt(n),
            # A mean of exactly two standard errors must not be rounded into a tail.
            "lower_tail": float(np.mean(shown < -2 - 1e-9)),
            "upper_tail": float(np.mean(shown > 2 + 1e-9)),
        }
    values["off_the_plot"] = 1 - share_between(shown, -REACH - 1e-9, REACH + 1e-9)
    numbers = {**values, "n": n, "repeats": state.repeats, "mu": mu, "sigma": sigma, "tail": TAIL, "reach": REACH}
    title, about, *readouts = (
        say(f"{line}_{kind}", **numbers) for line in ("title", "about", "error", "spread", "tails")
    )
    figures = [source_plot(state.source, first, float(means[0])), histogram_plot(source, n, shown, title, about)]
    return Scene(Panels(figures, "across", (3, 7)), values, readouts)


def facts() -> Values:
    return {"tail": TAIL}


LESSON = Lesson(
    "clt",
    Settings,
    scene,
    challenges=(
        Challenge(
            "many_means",
            lambda state, values: state.n == 1 and state.repeats == 4000,
            {"n": "1", "repeats": "4000"},
        ),
        Challenge("halve", lambda state, values: state.source != "cauchy" and state.n == 4 * N.default, {"n": "20"}),
        Challenge(
            "never",
            lambda state, values: state.source == "cauchy" and state.n == 50,
            {"source": "cauchy", "n": "50"},
        ),
    ),
    source=(sample_means, standard_error, standardised),
    facts=facts,
    playback=sweep(N, 0.5),
)
