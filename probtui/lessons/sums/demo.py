"""Sums of random variables: convolution gives the whole distribution, and indicators give the mean."""

from dataclasses import replace

import numpy as np

from probtui.lessons.sums.pictures import slide_plot, street_plot, total_plot, values_of, visited_plot
from probtui.math.distributions.discrete import Binomial
from probtui.math.distributions.sums import (
    convolution,
    expected_visited,
    pair_chances,
    visit_chance,
    visited_distribution,
)
from probtui.math.moments.summaries import expectation, variance
from probtui.math.numerics.arrays import normalised
from probtui.model.cell_controls import Numbers
from probtui.model.controls import Choice, Seed, Whole
from probtui.model.figures import Panels
from probtui.model.lesson import Challenge, Lesson, Playback, Scene, Values
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

MOST_PARCELS, MOST_TERMS = 40, 3  # On the slider, and written out in the readout


def is_sliding(state: State) -> bool:
    return bool(state["view"] == "slide")


def is_delivering(state: State) -> bool:
    return not is_sliding(state)


def weights(*default: float) -> Numbers:
    return Numbers(default, 0, 9, 1, limits=(0, 1e12), sizes=(1, 30), weights=True, when=is_sliding)


class Settings(State):
    total = Whole(4, 1, 14, 1, symbol="s", limits=(-1e6, 1e6), when=is_sliding)
    first = weights(5, 4, 1)
    second = weights(4, 3, 2, 1)
    parcels = Whole(10, 0, MOST_PARCELS, 1, symbol="n", limits=(0, 2000), when=is_delivering)
    streets = Whole(10, 2, 30, 1, symbol="m", limits=(1, 365), when=is_delivering)
    view = Choice("slide", ("slide", "indicators"))
    seed = Seed()


def products(state: Settings) -> Phrase:
    first, second = normalised(state.first), normalised(state.second)
    pairs = pair_chances(first, second, state.total)
    numbers = {"total": state.total, "probability": sum(pairs.values()), "pairs": len(pairs)}
    if not 0 < len(pairs) <= MOST_TERMS:
        return say("many_products", **numbers)
    terms = [say("product", x=first[x - 1], y=second[state.total - x - 1]) for x in pairs]
    return say("products", terms=terms, **numbers)


def sliding(state: Settings) -> Scene:
    first, second, total = normalised(state.first), normalised(state.second), state.total
    masses = convolution(first, second)
    totals = values_of(masses)
    values = {
        "probability": float(masses[totals == total].sum()),
        "at_most": min(float(masses[totals <= total].sum()), 1.0),
        "mean": expectation(totals, masses),
        "variance": variance(totals, masses),
        "variance_first": variance(values_of(first), first),
        "variance_second": variance(values_of(second), second),
        "distribution": masses,
    }
    slide = slide_plot(first, second, total)
    slide = replace(slide, layers=[layer for layer in slide.layers if layer.name != "heights"])
    readouts = [say("formula", total=total), products(state), say("mean_is", **values), say("variances", **values)]
    return Scene(Panels([slide, total_plot(masses, total)], weights=(2, 1), weights_down=(1, 1)), values, readouts)


def delivering(state: Settings) -> Scene:
    streets, parcels = state.streets, state.parcels
    masses, chance = visited_distribution(streets, parcels), visit_chance(streets, parcels)
    values = {
        "visit_chance": chance,
        "expected_visited": expected_visited(streets, parcels),
        "variance_visited": variance(np.arange(streets + 1), masses),
        "variance_if_independent": Binomial(streets, chance).variance,
    }
    plots = [street_plot(streets, parcels, state.seed), visited_plot(masses, parcels, values["expected_visited"])]
    readouts = [say(key, streets=streets, **values) for key in ("one_street", "all_streets", "spread", "false_spread")]
    return Scene(Panels(plots), values, readouts)


def scene(state: Settings) -> Scene:
    """The values are those of both views, so that their names never depend on a setting."""
    slide, streets = sliding(state), delivering(state)
    return replace(slide if is_sliding(state) else streets, values={**slide.values, **streets.values})


def advance(state: Settings) -> Settings | None:
    if is_delivering(state):
        return state.replace(parcels=state.parcels + 1) if state.parcels < MOST_PARCELS else None
    last = len(state.first) + len(state.second)
    return state.replace(total=max(state.total, 0) + 1) if state.total < last else None


def rewind(state: Settings) -> Settings:
    return state.replace(total=1) if is_sliding(state) else state.replace(parcels=0)


def is_flat(state: Settings, values: Values) -> bool:
    masses = values["distribution"][values["distribution"] > 0]
    return (
        masses.size == 6
        and bool(np.allclose(masses, 1 / 6))
        and all(sum(map(bool, weights)) > 1 for weights in (state.first, state.second))
    )


def is_like_two_dice(state: Settings, values: Values) -> bool:
    fair, masses = convolution(*[np.full(6, 1 / 6)] * 2), np.trim_zeros(values["distribution"], "b")
    return state.first == (1, 2, 2, 1) and masses.size == fair.size and bool(np.allclose(masses, fair))


LESSON = Lesson(
    "sums",
    Settings,
    scene,
    challenges=(
        Challenge("flat", is_flat, {"first": "1,0,0,1", "second": "1,1,1"}),
        Challenge("odd_dice", is_like_two_dice, {"first": "1,2,2,1", "second": "1,0,1,1,1,1,0,1"}),
        Challenge(
            "half_the_town",
            lambda state, _: is_delivering(state) and (state.streets, state.parcels) == (20, 14),
            {"view": "indicators", "streets": "20", "parcels": "14"},
        ),
    ),
    source=(pair_chances, convolution, visit_chance, expected_visited),
    playback=Playback(advance, rewind, interval=0.5),
)
