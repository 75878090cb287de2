"""Naive Bayes: each word of a message adds its own bar to the log odds of spam."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np

from probtui.math.estimation.naive_bayes import (
    Pair,
    count_words,
    log_ratio,
    probability_from,
    running_products,
    smoothed,
    word_likelihoods,
    words_in,
)
from probtui.math.numerics.rational import as_fraction
from probtui.model.axis import Axis
from probtui.model.controls import FreeText, Number, Whole
from probtui.model.figures import BarList, BarSeries, Panels, Plot
from probtui.model.layers import Layer, Line, Marks, Role, Rule
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Phrase, Words, excerpt, say
from probtui.model.state import State

SPAM_TEXTS = (
    "win a free prize now",
    "claim your free prize today",
    "call now to claim cash",
    "you win a cash prize",
    "free cash for you now",
    "call to claim your prize",
    "win free cash call now",
    "a free lunch for you",
)
HAM_TEXTS = (
    "are you free for lunch",
    "call me at lunch today",
    "see you at lunch today",
    "call your mum at lunch",
    "see you at home mum",
    "are you at home now",
    "call me at home today",
    "see you for lunch mum",
)
SPAM, HAM = count_words(SPAM_TEXTS), count_words(HAM_TEXTS)
EXAMPLES = (
    "Win a free lunch!",
    "Are you free for lunch today?",
    "Claim your cash prize now",
    "Mum, you won the lottery!",
    "Free cash, free cash, free cash",
)
LONGEST = 200  # Characters, and so half as many words
PAGE = 8  # Words that have a row of their own at one time
REACH = 6  # Of the log odds' axis
ONE = Fraction(1)

WORD = Whole(1, 1, LONGEST // 2, 1, bounds=lambda state: (1, max(len(words_in(state.message)), 1)))


class Settings(State):
    message = FreeText(EXAMPLES[0], EXAMPLES, longest=LONGEST)
    smoothing = Number(1, 0, 10, (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 3, 5), symbol="α", limits=(0, 1e6))
    prior = Number(0.2, 0.05, 0.95, 0.05, limits=(0, 1))
    word = WORD


@dataclass(frozen=True)
class Reading:
    """What the filter makes of one message."""

    words: list[str]
    smoothing: float
    likelihoods: dict[str, Pair]
    weights: list[float | None]
    totals: list[float | None]  # The log odds before the first word, and after each

    def weight_of(self, words: list[str]) -> float | None:
        return log_ratio(*running_products((ONE, ONE), words, self.likelihoods)[-1])


@lru_cache(maxsize=8)
def reading_of(message: str, smoothing: float, prior: float) -> Reading:
    words, likelihoods = words_in(message), word_likelihoods(SPAM, HAM, as_fraction(smoothing))
    start = as_fraction(prior), 1 - as_fraction(prior)
    weights = [log_ratio(*likelihoods.get(word, (ONE, ONE))) for word in words]
    totals = [log_ratio(*pair) for pair in running_products(start, words, likelihoods)]
    return Reading(words, smoothing, likelihoods, weights, totals)


def short(word: str) -> str:
    """Other scripts may take two cells for a letter."""
    return excerpt(word, 8 if word.isascii() else 4)


def row_name(word: str, smoothing: float) -> Words:
    """With the smoothed counts, since the bar is the log of their ratio."""
    if word in SPAM or word in HAM:
        return say("word_row", word=word, spam=SPAM[word] + smoothing, ham=HAM[word] + smoothing)
    return say("unknown_row", word=short(word))


def word_bars(reading: Reading, position: int | None = None, read: int | None = None) -> BarList:
    """The page of words that holds `position`. Those on other pages share a row; those not yet `read` have no bar."""
    words, totals = reading.words, reading.totals
    first = ((position or 1) - 1) // PAGE * PAGE
    last = min(first + PAGE, len(words))
    rows: list[tuple[Words, float | None, float | None]] = [(say("prior_row"), totals[0], totals[0])]
    if first:
        rows.append((say("more_rows", count=first), reading.weight_of(words[:first]), totals[first]))
    lit = len(rows) + position - 1 - first if position and words else None
    rows += [(row_name(words[i], reading.smoothing), reading.weights[i], totals[i + 1]) for i in range(first, last)]
    if last < len(words):
        rows.append((say("more_rows", count=len(words) - last), reading.weight_of(words[last:]), totals[-1]))
    adds, so_far = np.array([row[1:] for row in rows], float).T
    both = np.abs([adds, so_far])
    scale, unread = both[np.isfinite(both)].max(initial=3), range(len(rows) if read is None else read + 1, len(rows))
    return BarList(
        [row[0] for row in rows],
        [
            BarSeries(say("adds"), adds, Role.DATA, scale, asked=unread),
            BarSeries(say("so_far"), so_far, Role.POSTERIOR, scale, asked=unread),
        ],
        heading=say("counts"),
        lit=lit,
        about=say(
            "about_bars" if words else "about_no_words",
            start=totals[0],
            terms=[say("term", word=word, weight=x) for word, x in zip(words, reading.weights, strict=True)],
            total=totals[-1],
        ),
        name="bars",
    )


def curve_plot(total: float | None, so_far: float | None = None) -> Plot:
    across = Axis(-REACH, REACH, say("log_odds"))
    x = across.grid(61)
    layers: list[Layer] = [Rule(x=0, role=Role.PRIOR), Line(x, 1 / (1 + np.exp(-x)), role=Role.PRIOR)]
    for value, role, label in ((so_far, Role.FOCUS, "this_word"), (total, Role.POSTERIOR, "whole")):
        if value is not None and (p := probability_from(value)) is not None:
            place = min(max(value, -REACH), REACH)
            if place != value:  # An arrow, since it lies beyond the axis
                layers.append(Marks(place, p, "right" if value > 0 else "left", role=role, label=say(label)))
            else:
                layers.append(Marks(place, p, "ring" if role is Role.FOCUS else "dot", role=role, label=say(label)))
    about = say("about_curve", log_odds=total, probability=probability_from(total))
    return Plot(across, Axis(0, 1, say("p_spam")), layers, about=about, name="curve")


def word_readouts(reading: Reading, position: int, smoothing: float) -> list[Phrase]:
    if not reading.words:
        return [say("no_words")]
    word = reading.words[position - 1]
    if word not in reading.likelihoods:
        return [say("skipped", word=short(word))]
    spam, ham = map(float, reading.likelihoods[word])
    added = smoothing * len(reading.likelihoods)
    return [
        say("in_spam", word=word, top=SPAM[word] + smoothing, bottom=SPAM.total() + added, p=spam),
        say("in_ham", word=word, top=HAM[word] + smoothing, bottom=HAM.total() + added, p=ham),
        say("weight", spam=spam, ham=ham, weight=reading.weights[position - 1]),
    ]


def scene(state: Settings) -> Scene:
    reading = reading_of(state.message, state.smoothing, state.prior)
    total = reading.totals[-1]
    values = {
        "log_odds": total,
        "probability": probability_from(total),
        "prior_log_odds": reading.totals[0],
        "words": reading.words,
        "weights": reading.weights,
        "unknown_words": [word for word in reading.words if word not in reading.likelihoods],
    }
    readouts = word_readouts(reading, state.word, state.smoothing)
    if total is None:
        readouts.append(say("both_ruled_out"))
    else:
        readouts.append(say("verdict", **values))
        if math.isinf(total):
            readouts.append(say("ham_ruled_out" if total > 0 else "spam_ruled_out"))
    curve = curve_plot(total, reading.totals[min(state.word, len(reading.words))])
    return Scene(Panels([word_bars(reading, state.word), curve], weights=(2, 1), weights_down=(3, 2)), values, readouts)


def facts() -> Values:
    return {
        "texts": len(SPAM_TEXTS),
        "total": SPAM.total(),
        "vocabulary": len(SPAM + HAM),
        "known": sorted(SPAM + HAM),
        "longest": LONGEST,
    }


def is_standard(state: Settings) -> bool:
    return (state.smoothing, state.prior) == (1, 0.2)


def is_disguised(state: Settings, values: Values) -> bool:
    return is_standard(state) and {"win", "cash", "prize"} <= set(values["words"]) and values["probability"] < 0.1


LESSON = Lesson(
    "naive-bayes",
    Settings,
    scene,
    challenges=(
        Challenge("toss_up", lambda state, values: is_standard(state) and values["log_odds"] == 0, {"message": "win"}),
        Challenge("disguise", is_disguised, {"message": "win cash prize see mum at home"}),
        Challenge(
            "contradiction", lambda state, values: values["log_odds"] is None, {"smoothing": "0", "message": "win mum"}
        ),
    ),
    source=(smoothed, word_likelihoods, running_products, log_ratio, probability_from),
    facts=facts,
    playback=sweep(WORD, 0.7),
)
