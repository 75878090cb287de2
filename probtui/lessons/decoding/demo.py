"""Decoding: temperature, top-k and top-p reshape a model's probabilities before each token is drawn."""

from collections.abc import Sequence

import numpy as np

from probtui.lessons.decoding.writer import CORPUS, LENGTH, PROMPT, STRAY, VOCABULARY, Fork, text_of, write
from probtui.math.information.entropy import entropy
from probtui.math.information.softmax import softmax
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.decoding import decoding_stages, keep_first, nucleus_size, perplexity, ranking
from probtui.model.cell_controls import Numbers
from probtui.model.controls import Number, Seed, Whole
from probtui.model.figures import BarList, BarSeries, Panels, Tokens
from probtui.model.layers import Role
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import InputError, Phrase, Words, say
from probtui.model.state import State

LOGITS = (2.0, 1.0, 0.5, 0.0, -1.0)
LISTED = 6  # Of the whole vocabulary, the tokens that get a row of their own
MOST_STACKED = 8  # Rows of bars that fit under the text
COLDEST = 1e-9
TOKEN = Whole(1, 1, LENGTH, 1)


class Settings(State):
    temperature = Number(1, 0, 3, 0.1, symbol="T", limits=(0, 1e12))
    top_k = Whole(0, 0, 10, 1, symbol="k", limits=(0, 1e6))
    top_p = Number(1, 0.05, 1, 0.05, symbol="p", limits=(0, 1))
    logits = Numbers(LOGITS, -5, 5, 0.1, symbol="z")
    token = TOKEN
    seed = Seed()


def check(state: Settings) -> None:
    """Logits divided by anything smaller could overflow."""
    if 0 < state.temperature < COLDEST:
        raise InputError("errors:out_of_range", name="temperature", value=state.temperature, low=COLDEST, high=1e12)


def forks_of(state: Settings, story: int = 0) -> Sequence[Fork]:
    return write(state.logits, (state.temperature, state.top_k, state.top_p), state.seed, story)


def strip(forks: Sequence[Fork], position: int) -> Tokens:
    chances = [fork.final[fork.drawn] for fork in forks]
    about = say("about_text", text=text_of(forks), position=position, chances=chances[:position])
    words, title = [fork.word for fork in forks], say("text_title", prompt=PROMPT)
    return Tokens(
        words, [100 * chance for chance in chances], position, title=title, about=about, name="text", edits=("token",)
    )


def fork_bars(fork: Fork, lit: bool = True) -> BarList:
    """The opening's tokens stay in the order of their logits' list; later ones are ranked, with the tail in one row."""
    is_opening = fork.previous == PROMPT
    shown = list(range(fork.logits.size)) if is_opening else ranking(fork.logits)[:LISTED].tolist()
    names: list[Words] = [VOCABULARY[index] for index in shown]
    if not is_opening:
        names.append(say("others", count=fork.logits.size - LISTED))

    def rows(p: Array) -> Array:
        return p if is_opening else np.append(p[shown], np.delete(p, shown).sum())

    model, (tempered, after_k, after_p) = rows(softmax(fork.logits)), map(rows, fork.stages)
    return BarList(
        names,
        [
            BarSeries(say("model"), model, Role.DATA, 1, name="model"),
            BarSeries(say("after_t"), tempered, Role.TRUTH, 1, name="tempered"),
            BarSeries(say("after_k"), after_k, Role.POSTERIOR, 1, name="after_k"),
            BarSeries(say("after_p"), after_p, Role.ESTIMATE, 1, name="after_p"),
        ],
        heading=say("following", previous=fork.previous),
        lit=(shown.index(fork.drawn) if fork.drawn in shown else LISTED) if lit else None,
        edits=("logits",) if is_opening else (),
        about=say("about_bars", previous=fork.previous, names=names, model=model, final=after_p),
        name="bars",
    )


def remarks(fork: Fork, state: Settings) -> list[Phrase]:
    """What the bars cannot show: why a token as likely as a kept one is gone, or why a rare one reads 0."""
    ranked, kept = fork.logits[ranking(fork.logits)], np.count_nonzero(fork.final)
    if kept < ranked.size and ranked[kept] == ranked[kept - 1]:
        return [say("tie")]
    return [say("rounded")] if state.temperature and not fork.stages[0].all() else []


def scene(state: Settings) -> Scene:
    forks = forks_of(state)
    opening, fork = forks[0], forks[state.token - 1]
    values = {
        "probabilities": opening.final,
        "perplexity": perplexity(opening.final),
        "entropy": entropy(opening.final),
        "kept": int(np.count_nonzero(opening.final)),
        "text": text_of(forks),
        "token_probability": fork.final[fork.drawn],
        "token_perplexity": perplexity(fork.final),
    }
    kept, share = np.count_nonzero(fork.final), softmax(fork.logits)[fork.final > 0].sum()
    readouts = [
        say("kept", kept=kept, count=fork.logits.size, share=share),
        say("perplexity", entropy=entropy(fork.final), perplexity=values["token_perplexity"]),
        say("drawn" if state.temperature else "greedy", word=fork.word, p=values["token_probability"]),
        *remarks(fork, state),
    ]
    parts = [strip(forks, state.token), fork_bars(fork)]
    picture = Panels(parts, "down", (1, 2)) if len(state.logits) <= MOST_STACKED else Panels(parts, "across", (1, 3))
    return Scene(picture, values, readouts)


def facts() -> Values:
    return {
        "corpus": " ".join(CORPUS).replace(" .", "."),
        "vocabulary": len(VOCABULARY),
        "stray": STRAY,
        "prompt": PROMPT,
    }


def is_uncut(state: Settings) -> bool:
    return state.logits == LOGITS and state.top_k == 0


LESSON = Lesson(
    "decoding",
    Settings,
    scene,
    challenges=(
        Challenge(
            "lone_survivor",
            lambda state, values: (
                is_uncut(state) and state.temperature == 1 and values["kept"] == 1 and state.top_p >= 0.55
            ),
            {"top_p": "0.55"},
        ),
        Challenge(
            "let_back_in",
            lambda state, values: is_uncut(state) and state.top_p == 0.9 and values["kept"] == len(LOGITS),
            {"top_p": "0.9", "temperature": "2.5"},
        ),
        Challenge("coin", lambda state, values: values["perplexity"] == 2, {"logits": "1,1,0", "top_k": "2"}),
    ),
    source=(decoding_stages, ranking, keep_first, nucleus_size, perplexity),
    facts=facts,
    playback=sweep(TOKEN, 0.6),
    check=check,
)
