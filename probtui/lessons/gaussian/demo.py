"""The Gaussian: two numbers fix the bell, and its negative log is the squared error."""

import numpy as np

from probtui.math.distributions.real_line import Normal
from probtui.math.information.underflow import TINY
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator, share_between
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Number, Seed, Whole
from probtui.model.figures import Plot
from probtui.model.layers import Area, Layer, Line, Marks, Role, Rug, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import say
from probtui.model.state import State

STANDARD = Normal()
WITHIN_1, WITHIN_2 = STANDARD.between(-1, 1), STANDARD.between(-2, 2)
FAR = (-1e12, 1e12)


class Settings(State):
    mu = Number(0, -3, 3, 0.1, symbol="μ", limits=FAR)
    sigma = Number(1, 0.1, 3, 0.1, symbol="σ", limits=(1e-6, 1e9))
    n = Whole(50, 1, 10_000, symbol="n", limits=(1, 100_000))
    x = Number(1, -5, 5, 0.1, symbol="x", limits=FAR)
    view = Choice("density", ("density", "loss"))
    seed = Seed()


def density_layers(bell: Normal, curve: Array, sample: Array, x: float) -> list[Layer]:
    inner, outer = (bell.mean + width * bell.sigma * np.linspace(-1, 1, 81) for width in (1, 2))
    return [
        Area(outer, bell.density(outer), faint=True, label=say("band", width=2, share=WITHIN_2)),
        Area(inner, bell.density(inner), label=say("band", width=1, share=WITHIN_1)),
        Line(curve, bell.density(curve), role=Role.TRUTH),
        Rug(sample, label=say("samples")),
        Segments(x, 0, x, bell.density(x), role=Role.FOCUS),
        Marks(x, bell.density(x), role=Role.FOCUS, label="p(x)"),
    ]


def loss_layers(bell: Normal, curve: Array, x: float) -> list[Layer]:
    least, loss = -bell.log_density([bell.mean, x])
    return [
        Line(curve, -bell.log_density(curve), role=Role.TRUTH, label="−log p"),
        Segments(x, least, x, loss, role=Role.FOCUS, label="z²/2"),
        Segments(bell.mean, least, x, least, dashed=True, role=Role.PRIOR, label="x − μ"),
        Marks(x, loss, role=Role.FOCUS),
    ]


def scene(state: Settings) -> Scene:
    mu, sigma, x = state.mu, state.sigma, state.x
    bell = Normal(mu, sigma)
    sample = bell.sample(state.n, generator(state.seed))
    values = {
        "density": float(bell.density(x)),
        "nll": -float(bell.log_density(x)),
        "z": float(bell.z_score(x)),
        "peak_density": float(bell.density(mu)),
        "within_1_sigma": WITHIN_1,
        "within_2_sigma": WITHIN_2,
        "sample_within_1_sigma": share_between(sample, mu - sigma, mu + sigma),
        "sample_within_2_sigma": share_between(sample, mu - 2 * sigma, mu + 2 * sigma),
    }
    least_loss = -float(bell.log_density(mu))
    numbers: dict[str, object] = {**values, **vars(state), "least_loss": least_loss}
    across = Axis(-5, 5, "x").holding([mu - 2 * sigma, mu + 2 * sigma], zoom=True)
    curve = np.sort(np.append(across.grid(), mu + sigma * np.linspace(-4, 4, 81)))
    if values["density"] < TINY:  # Too small for a float, but not 0
        numbers["density"] = say("beyond_floats", nll=values["nll"])
    if state.view == "density":
        upward = Axis(0, 0.5, say("density")).up_to(values["peak_density"])
        layers = density_layers(bell, curve, sample, x)
    else:
        upward = Axis(-2, 10, say("loss")).holding([least_loss, least_loss + 4])
        layers = loss_layers(bell, curve, x)
    plot = Plot(across, upward, layers, about=say(f"about_{state.view}", **numbers), edits=("x",))
    readouts = ("z_here", f"{state.view}_formula", f"{state.view}_here", "inside")
    return Scene(plot, values, [say(key, **numbers) for key in readouts])


def facts() -> Values:
    return {"within_1": WITHIN_1, "within_2": WITHIN_2, "within_3": STANDARD.between(-3, 3)}


LESSON = Lesson(
    "gaussian",
    Settings,
    scene,
    challenges=(
        Challenge("tall_peak", lambda state, values: 1 < values["peak_density"] < 2, {"sigma": "0.3"}),
        Challenge("three_sigma", lambda state, values: abs(abs(values["z"]) - 3) < 1e-9, {"x": "3"}),
        Challenge(
            "least_loss",
            lambda state, values: state.view == "loss" and state.mu == state.x != 0,
            {"view": "loss", "mu": "1"},
        ),
    ),
    source=(Normal.z_score, Normal.log_density, Normal.sample),
    facts=facts,
)
