"""The Poisson process: arrivals at a steady rate, counted in windows and timed by their gaps."""

import math
from collections.abc import Callable
from dataclasses import replace

from probtui.lessons.poisson.pictures import (
    MOST_MEAN,
    PAGE,
    WINDOWS,
    arrivals,
    count_plot,
    gap_plot,
    memory_plot,
    timeline,
)
from probtui.math.distributions.discrete import Binomial, Geometric, Poisson
from probtui.math.distributions.positive import Exponential
from probtui.math.sampling.arrivals import arrival_times, count_chance, still_waiting, window_counts
from probtui.model.controls import Choice, Number, Seed, Whole, checked, tidy
from probtui.model.figures import Figure, Panels
from probtui.model.lesson import Challenge, Lesson, Playback, Scene, Values, sweep
from probtui.model.phrase import Phrase, say
from probtui.model.state import State

SMALLEST, AHEAD = 1e-9, 5  # Of a rate or a duration that is not 0; the slots that the memory view looks ahead
# The clock crawls over the first page of windows, and then races.
CLOCK = (*(tick / 8 for tick in range(8 * PAGE)), *range(PAGE, 20), *range(20, 100, 5), *range(100, WINDOWS, 20))
SLOTS = (*range(1, 11), 12, 15, 20, 25, 30, 40, 60, 100, 200, 500)


def in_views(*views: str) -> Callable[[State], bool]:
    return lambda state: state["view"] in views


def enough_slots(state: State) -> tuple[float, float]:
    """A slot holds at most one arrival."""
    return math.ceil(tidy(state["rate"] * state["duration"])), math.inf


TIMED = in_views("counts", "gaps", "slots")
WATCHED = Number(WINDOWS, 0, WINDOWS, CLOCK, when=in_views("counts", "gaps"))
SLOT_COUNT = Whole(12, 1, 1000, SLOTS, symbol="n", limits=(1, 1e12), bounds=enough_slots, when=in_views("slots"))
WAITED = Whole(10, 0, 30, 1, limits=(0, 100), when=in_views("memory"))


class Settings(State):
    rate = Number(3, 0.5, 10, 0.5, symbol="λ", limits=(0, 1e6), when=TIMED)
    duration = Number(1, 0.1, 4, 0.1, symbol="t", limits=(0, 1e6), when=TIMED)
    k = Whole(2, 0, 50, 1, symbol="k", limits=(0, 1e12), when=TIMED)
    view = Choice("counts", ("counts", "gaps", "slots", "memory"))
    watched = WATCHED
    slots = SLOT_COUNT
    p = Number(0.05, 0.02, 0.3, 0.01, symbol="p", limits=(0.001, 0.999), when=in_views("memory"))
    waited = WAITED
    seed = Seed()


def check(state: Settings) -> None:
    for name, value in (("rate", state.rate), ("duration", state.duration)):
        if value:
            checked(name, value, (SMALLEST, math.inf))


def picture(state: Settings) -> Figure | Panels:
    rate, duration, watched, mean = state.rate, state.duration, state.watched, tidy(state.rate * state.duration)
    if state.view == "memory":
        return memory_plot(state.p, state.waited, say("slot"))
    if state.view == "slots":
        return count_plot(mean, state.k, slots=state.slots)
    if not 0 < mean <= MOST_MEAN:
        return replace(count_plot(mean, state.k), title=say("too_busy" if mean else "nothing", most=MOST_MEAN))
    times = arrivals(rate, watched * duration, state.seed)
    if state.view == "gaps":
        below = gap_plot(rate, times, say("hours"))
    else:
        below = count_plot(mean, state.k, seen=window_counts(times, duration, int(watched)))
    return Panels([timeline(rate, duration, watched, state.seed), below], "down", weights=(2, 3))


def memory_readouts(p: float, waited: int) -> list[Phrase]:
    readouts = []
    for name, wait in (("geometric", Geometric(p)), ("exponential", Exponential(p))):
        fresh, later = (float(still_waiting(wait, since, AHEAD)) for since in (0, waited))
        readouts.append(say("fresh", name=say(name), ahead=AHEAD, chance=fresh))
        readouts.append(say("later", waited=waited, end=waited + AHEAD, chance=later))
    return [say("wait_is"), *readouts]


def scene(state: Settings) -> Scene:
    rate, k, count = state.rate, state.k, Poisson(tidy(state.rate * state.duration))
    values = {
        "probability": float(count.density(k)),
        "at_most": float(count.cdf(k)),
        "none": float(count.density(0)),
        "mean": count.mean,
        "variance": count.variance,
        "mean_gap": Exponential(rate).mean if rate else None,
        "binomial": float(Binomial(state.slots, count.mean / state.slots).density(k)),
    }
    numbers = {**vars(state), **values}
    last = {"counts": "at_most", "gaps": "long_gap", "slots": "by_slots"}.get(state.view)
    if last is None:
        return Scene(picture(state), values, memory_readouts(state.p, state.waited))
    keys = ("mean_count", "formula", "result", last, "mean_gap" if rate else "no_gap")
    return Scene(picture(state), values, [say(key, **numbers) for key in keys])


def clock(state: Settings) -> Playback[Settings]:
    """Each view has its own thing that moves."""
    return sweep({"slots": SLOT_COUNT, "memory": WAITED}.get(state.view, WATCHED))


def facts() -> Values:
    return {"never_drawn": count_chance(1, 0)}


LESSON = Lesson(
    "poisson",
    Settings,
    scene,
    challenges=(
        Challenge(
            "tie",
            lambda state, values: state.rate == 2 and values["mean"] == 5,
            {"rate": "2", "duration": "2.5"},
        ),
        Challenge(
            "both_ways",
            lambda _, values: (values["mean_gap"], values["variance"]) == (0.2, 9),
            {"rate": "5", "duration": "1.8"},
        ),
        Challenge(
            "best_rate",
            lambda state, _: (state.duration, state.k, state.rate) == (0.5, 3, 6),
            {"duration": "0.5", "k": "3", "rate": "6"},
        ),
    ),
    source=(count_chance, arrival_times, window_counts, still_waiting),
    facts=facts,
    playback=Playback(lambda state: clock(state).advance(state), lambda state: clock(state).rewind(state)),
    check=check,
)
