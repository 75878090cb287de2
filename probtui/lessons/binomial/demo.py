"""The binomial distribution: a Galton board fills its bars, and a bell stands in for them."""

from dataclasses import replace

from probtui.lessons.binomial.pictures import END, MOST_ROWS, board, exact, heap_at
from probtui.math.distributions.discrete import Binomial, Hypergeometric
from probtui.math.distributions.galton import bin_chance, bounces, gaussian_at_most, route_chance
from probtui.math.tables.counting import combinations
from probtui.model.controls import Number, Seed, Whole
from probtui.model.expression import RAISED
from probtui.model.figures import Panels
from probtui.model.lesson import Challenge, Lesson, Playback, Scene, Values
from probtui.model.phrase import Phrase, say
from probtui.model.state import State


def has_board(state: State) -> bool:
    return bool(1 <= state["n"] <= MOST_ROWS)


class Settings(State):
    n = Whole(10, 1, MOST_ROWS, 1, symbol="n", limits=(0, 1e9))
    p = Number(0.5, 0, 1, 0.05, symbol="p")
    k = Whole(4, 0, MOST_ROWS, 1, symbol="k", limits=(0, 1e9))
    time = Whole(END, 0, END, 1, when=has_board)
    seed = Seed()


def worked(n: int, p: float, k: int, probability: float) -> Phrase:
    if k > n:
        return say("beyond", n=n)
    if n > MOST_ROWS:
        return say("result", probability=probability)
    rights, lefts = (str(power).translate(RAISED) for power in (k, n - k))
    return say("worked", ways=combinations(n, k), p=p, q=1 - p, rights=rights, lefts=lefts, probability=probability)


def scene(state: Settings) -> Scene:
    n, p, k = state.n, state.p, state.k
    count = Binomial(n, p)
    probability = float(count.density(k))
    values = {
        "probability": probability,
        "at_most": float(count.cdf(k)),
        "above": float(count.survival(k)),
        "mean": count.mean,
        "variance": count.variance,
        "gaussian_corrected": gaussian_at_most(count, k),
        "gaussian_uncorrected": gaussian_at_most(count, k, corrected=False),
    }
    readouts = [
        say("formula", k=k),
        worked(n, p, k, probability),
        say("centre", **values),
        say("at_most", k=k, **values),
        say("by_bell" if count.variance else "no_bell", k=k, **values),
    ]
    bars = exact(n, p, k)
    if not has_board(state):
        return Scene(replace(bars, title=say("no_board", most=MOST_ROWS)), values, readouts)
    landed = say("landed", landed=int(heap_at(n, p, state.time, state.seed).sum()))
    return Scene(Panels([replace(board(n, p, state.time, state.seed), title=landed), bars], "across"), values, readouts)


def tick(state: Settings) -> Settings | None:
    return state.replace(time=state.time + 1) if has_board(state) and state.time < END else None


def empty_board(state: Settings) -> Settings:
    return state.replace(time=0, n=min(max(state.n, 1), MOST_ROWS))


def facts() -> Values:
    return {
        "no_ace": float(Hypergeometric(52, 4, 13).density(0)),
        "no_ace_replaced": bin_chance(13, 4 / 52, 0),
        "accuracy_sd": Binomial(1000, 0.9).variance ** 0.5 / 1000,
    }


LESSON = Lesson(
    "binomial",
    Settings,
    scene,
    challenges=(
        Challenge("match", lambda _, values: (values["mean"], values["variance"]) == (12, 3), {"n": "16", "p": "0.75"}),
        Challenge(
            "at_least_one",
            lambda state, _: (state.n, state.p, state.k) == (22, 0.1, 0),
            {"p": "0.1", "k": "0", "n": "22"},
        ),
        Challenge("twin_peaks", lambda state, _: (state.n, state.p) == (15, 0.25), {"p": "0.25", "n": "15"}),
    ),
    source=(bounces, route_chance, bin_chance, gaussian_at_most),
    facts=facts,
    playback=Playback(tick, empty_board, interval=0.08),
)
