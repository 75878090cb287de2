"""Polynomials refitted to fresh samples: how far their mean misses, and how much they scatter."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from probtui.math.estimation.polynomial_fit import (
    ErrorParts,
    error_parts,
    even_places,
    influence,
    mean_squared_error,
    wave,
)
from probtui.math.numerics.arrays import Array, floats
from probtui.math.sampling.seeds import generator
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Number, Seed, Whole
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Cloud, Layer, Line, Marks, Role, Rule
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import say
from probtui.model.state import State

TOP_DEGREE = 12
STRENGTHS = (0, 0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)
SAMPLES = Whole(5, 1, 12, 1, limits=(1, 50))


class Settings(State):
    degree = Whole(1, 0, TOP_DEGREE, 1, limits=(0, 20))
    n = Whole(10, 2, 100, (*range(2, 16), 20, 30, 40, 50, 70, 100), symbol="n", limits=(1, 1000))
    noise = Number(0.3, 0, 1, 0.05, symbol="σ", limits=(0, 1000))
    strength = Number(0, 0, 10, STRENGTHS, symbol="λ", limits=(0, 1e9))
    samples = SAMPLES
    view = Choice("parts", ("parts", "errors"))
    seed = Seed()


@lru_cache(maxsize=128)
def standard_noise(n: int, seed: int, stream: int) -> Array:
    return generator(seed, stream).standard_normal(n)


def readings(state: Settings, stream: int) -> Array:
    """One training sample. Streams start at 1: the validation set has stream 0."""
    return floats(wave(even_places(state.n)) + state.noise * standard_noise(state.n, state.seed, stream))


@lru_cache(maxsize=64)
def parts_of(n: int, degree: int, strength: float, noise: float) -> ErrorParts:
    return error_parts(n, degree, strength, noise)


def sample_errors(state: Settings, degree: int) -> tuple[float, float]:
    """Of the latest fit: on its own sample, and on fresh readings at other places."""
    x, y = even_places(state.n), readings(state, state.samples)
    held_x = validation_places(state.n, state.seed)
    held_y = wave(held_x) + state.noise * standard_noise(state.n, state.seed, 0)
    fit = influence(x, degree, state.strength, np.append(x, held_x)) @ y
    return mean_squared_error(fit[: state.n], y), mean_squared_error(fit[state.n :], held_y)


@lru_cache(maxsize=4)
def validation_places(n: int, seed: int) -> Array:
    return generator(seed, 1000).uniform(-1, 1, n)


def fits_plot(state: Settings, numbers: Values) -> Plot:
    across, x = Axis(-1, 1, "x"), even_places(state.n)
    places = across.grid(81)
    shares = influence(x, state.degree, state.strength, places)
    samples = floats([readings(state, stream) for stream in range(1, state.samples + 1)])
    fits = samples @ shares.T
    layers: list[Layer] = [
        Line(places, fits, role=Role.PRIOR, label=say("fits"), name="fits"),
        Line(places, wave(places), role=Role.TRUTH, label=say("truth")),
        Line(places, fits[-1], role=Role.ESTIMATE, label=say("fit"), name="fit"),
        Line(places, shares @ wave(x), dashed=True, role=Role.CONTRAST, label=say("mean_fit"), name="mean"),
        (Marks if state.n <= 30 else Cloud)(x, samples[-1], name="points"),
    ]
    upward = Axis(-2, 2, "y").holding(samples[-1])
    return Plot(across, upward, layers, about=say("about_fits", **numbers), name="curves")


def errors_plot(state: Settings) -> Plot:
    degrees = range(max(TOP_DEGREE, state.degree) + 1)
    bias, variance, test = floats([parts_of(state.n, degree, state.strength, state.noise) for degree in degrees]).T
    if state.view == "parts":
        series = {"bias": (bias, Role.CONTRAST), "variance": (variance, Role.PRIOR)}
    else:
        training, validation = floats([sample_errors(state, degree) for degree in degrees]).T
        series = {"training": (training, Role.DATA), "validation": (validation, Role.ESTIMATE)}
    series["test"] = (test, Role.POSTERIOR)
    layers: list[Layer] = [Rule(x=state.degree, role=Role.FOCUS)]
    for name, (errors, role) in series.items():
        layers += [
            Line(degrees, errors, role=role, label=say(name)),
            Marks(state.degree, errors[state.degree], role=role),
        ]
    # High degrees run off the top: an axis that held them would flatten the valley
    upward = Axis(0, 0.6, say("error")).holding([test[0] * 0.9])
    about = say("about_errors", best=int(test.argmin()), least=test.min(), last=degrees[-1])
    across = Axis(0, degrees[-1], say("degree"), whole=True)
    return Plot(across, upward, layers, about=about, name="errors", edits=("degree",))


def scene(state: Settings) -> Scene:
    training, validation = sample_errors(state, state.degree)
    values = {
        **parts_of(state.n, state.degree, state.strength, state.noise)._asdict(),
        "noise_variance": state.noise**2,
        "training_error": training,
        "validation_error": validation,
        "unique_fit": state.degree < state.n or state.strength > 0,
    }
    numbers = {**values, **vars(state)}
    keys = ["formula", "added", "training_here", "validation_here"] + ["not_unique"] * (not values["unique_fit"])
    fits = fits_plot(state, numbers)
    fits = replace(fits, layers=[layer for layer in fits.layers if layer.name != "fit"])  # It is among the fits
    picture = Panels([fits, errors_plot(state)])
    return Scene(picture, values, [say(key, **numbers) for key in keys])


LESSON = Lesson(
    "bias-variance",
    Settings,
    scene,
    challenges=(
        Challenge(
            "deceived",
            lambda state, values: values["unique_fit"] and values["training_error"] == 0 and values["test_error"] > 10,
            {"degree": "9"},
        ),
        Challenge(
            "more_data",
            lambda state, values: (
                (state.degree, state.noise, state.strength) == (9, 0.3, 0)
                and state.n <= 30
                and values["test_error"] < 0.16
            ),
            {"degree": "9", "n": "20"},
        ),
        Challenge(
            "tamed",
            lambda state, values: (state.degree, state.n, state.noise) == (12, 10, 0.3) and values["test_error"] < 0.18,
            {"degree": "12", "strength": "0.03"},
        ),
    ),
    source=(influence, error_parts, mean_squared_error),
    facts=lambda: {"line_error": parts_of(10, 1, 0, 0.3).test_error},
    playback=sweep(SAMPLES, 0.5),
)
