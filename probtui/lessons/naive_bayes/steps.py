"""Tariq's spam filter: counts become ratios, ratios become bars, and one zero spoils them all."""

import math
from collections.abc import Iterator
from dataclasses import replace

from probtui.lessons.naive_bayes.demo import (
    HAM,
    HAM_TEXTS,
    SPAM,
    SPAM_TEXTS,
    Reading,
    Settings,
    curve_plot,
    reading_of,
    word_bars,
)
from probtui.model.answers import Amount, Options
from probtui.model.figures import BarList, BarSeries, Panels, Plot, Sheet
from probtui.model.layers import Role
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

SHOWN = ("free", "now", "a", "for", "today", "lunch")
PRIOR_ODDS = 1 / 4
FREE, NOW = (SPAM[word] / HAM[word] for word in ("free", "now"))


def reading(state: Settings) -> Reading:
    return reading_of(state.message, state.smoothing, state.prior)


def inbox(_state: Settings) -> Sheet:
    about = say("about_inbox", spam=SPAM_TEXTS, ham=HAM_TEXTS)
    return Sheet(
        [say("spam"), say("ham")], list(zip(SPAM_TEXTS, HAM_TEXTS, strict=True)), title=say("inbox"), about=about
    )


def counts(state: Settings) -> BarList:
    """With the smoothing added to them, and the message's first word lit."""
    spam, ham = ([seen[word] + state.smoothing for word in SHOWN] for seen in (SPAM, HAM))
    return BarList(
        SHOWN,
        [BarSeries(say("times_spam"), spam, Role.CONTRAST, 6), BarSeries(say("times_ham"), ham, Role.TRUTH, 6)],
        lit=SHOWN.index(reading(state).words[0]),
        title=say("smoothed_title" if state.smoothing else "counts_title"),
        about=say("about_counts", words=SHOWN, spam=spam, ham=ham),
    )


def bars(state: Settings) -> BarList:
    return replace(word_bars(reading(state)), title=say("quoted", message=state.message))


def bars_so_far(state: Settings) -> BarList:
    return replace(word_bars(reading(state), state.word, state.word), title=say("quoted", message=state.message))


def word_by_word(end: Settings) -> Iterator[Settings]:
    return (end.replace(word=word) for word in range(1, end.word))


def curve(state: Settings) -> Plot:
    return curve_plot(reading(state).totals[-1])


def bars_and_curve(state: Settings) -> Panels:
    return Panels([bars(state), curve(state)], weights=(2, 1), weights_down=(1, 1))


def word_facts(state: Settings) -> Values:
    """Of the first word, and of the whole message."""
    read = reading(state)
    word, total = read.words[0], read.totals[-1]
    assert total is not None
    spam, ham = map(float, read.likelihoods[word])
    numbers = {"in_spam": SPAM[word], "in_ham": HAM[word], "p_spam": spam, "p_ham": ham}
    return numbers | {"odds": math.exp(total)}


COUNTS = View(settings={"message": "free", "smoothing": 0}, picture=counts, facts=word_facts)
TWO_WORDS = COUNTS.at(message="free now")
BARS = COUNTS.but(picture=bars).at(message="free for lunch today")
INVITATION = BARS.at(message="lunch for you today")
VETOED = BARS.at(message="a lunch for you today")
OFFER = BARS.at(message="free cash", smoothing=1)

STEPS = (
    Read("inbox", View(picture=inbox)),
    Check(
        "count",
        COUNTS,
        Amount(
            "p_spam",
            {
                "texts": lambda v: v["in_spam"] / v["texts"],
                "reversed": lambda v: v["in_spam"] / (v["in_spam"] + v["in_ham"]),
            },
        ),
    ),
    Check(
        "one_word",
        COUNTS,
        Amount(
            "odds",
            {
                "no_prior": lambda v: v["p_spam"] / v["p_ham"],
                "probability": "probability",
                "share": lambda v: v["prior"] * v["p_spam"] / v["p_ham"],
            },
        ),
    ),
    Read("naive", TWO_WORDS),
    Check(
        "multiply",
        COUNTS.at(message="free now now"),
        Amount(
            "odds",
            {
                "added": lambda v: PRIOR_ODDS * (FREE + 2 * NOW),
                "once": lambda v: PRIOR_ODDS * FREE * NOW,
                "no_prior": lambda v: FREE * NOW**2,
            },
        ),
    ),
    Read("logs", BARS.at(word=4).but(picture=bars_so_far, motion=word_by_word, pace=0.9)),
    Read("back", BARS.but(picture=curve)),
    Predict("veto", INVITATION, Options("little half certain", "certain"), after=VETOED),
    Check(
        "add_one",
        VETOED.but(picture=counts),
        Amount("p_ham", {"same_total": lambda v: 1 / v["total"], "one_more": lambda v: 1 / (v["total"] + 1)}),
        after=VETOED.but(picture=counts).at(smoothing=1),
    ),
    Do(
        "rescue",
        VETOED.but(controls="smoothing", readouts="chance"),
        lambda v: 0.3 < v["probability"] < 0.5,
        {"smoothing": "0.05"},
    ),
    Predict("unknown", OFFER, Options("rises same zero", "same"), after=OFFER.at(message="free cash lottery")),
    Predict(
        "echo",
        OFFER,
        Amount("probability", form="percent", near=0.02),
        after=OFFER.at(message="free cash free cash free cash"),
    ),
    Read("summary", View(picture=bars_and_curve)),
)
