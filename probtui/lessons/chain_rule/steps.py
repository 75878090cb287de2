"""A basketball shot as a path through a tree, and then a sentence as a longer path."""

from collections.abc import Callable
from typing import Any

import numpy as np

from probtui.lessons.chain_rule.demo import CORPUS, COUNTS, LOGS, SENTENCE, Settings, next_bars, sentence_numbers, strip
from probtui.lessons.chain_rule.tree import Tree
from probtui.lessons.shared_table import Story, spoken_bars
from probtui.math.tables.joint import cell_count
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.cell_controls import JointTable
from probtui.model.figures import BarList, BarSeries, Panels, Plot, Sheet
from probtui.model.layers import Layer, Line, Marks, Note, Role, Segments
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

COURT = Story("", "close far", "", "scores misses")
SHOTS = JointTable(((42, 8), (18, 32)))
EVERY_PATH = list(np.ndindex(SHOTS.shape))
REBOUND = 0.3
GOOD_FACTOR, LENGTH = 0.9, 30
VOCABULARY, HISTORY = 1000, 3


def shot_facts(state: Settings) -> Values:
    known = COURT.facts(state.table)
    return {
        **known,
        "scores_if_close": known["close_scores"] / known["close"],
        "misses_if_far": known["far_misses"] / known["far"],
        "rebound": REBOUND,
    }


def tree(opened: tuple[int, ...] = (0, 1), **details: Any) -> Callable[[Settings], Plot]:
    def picture(state: Settings) -> Plot:
        places, results = ([say(key) for key in keys.split()] for keys in (COURT.columns, COURT.rows))
        joint = state.table.joint
        parts = (joint, places, results) if state.order == "xy" else (joint.T, results, places)
        return Tree(*parts, state.order, opened=opened, **details).plot(say(f"shot_{state.order}"))

    return picture


def sentence_path(state: Settings) -> Plot:
    """The sentence runs straight on. At each fork, the tokens that it did not take branch off."""
    layers: list[Layer] = []
    for at, word in enumerate(SENTENCE[: state.token]):
        numbers, label_x = sentence_numbers(at + 1), at + 0.4
        layers += [
            Segments(at, 0, at + 1 if at + 1 < state.token else label_x, 0),
            Note(label_x, 0, f" {word} ", "left"),
            Note(label_x, 0, say("factor", p=numbers["token_probability"]), "left", 1, role=Role.POSTERIOR),
        ]
        for depth, other in enumerate((one for one in numbers["words"] if one != word), 1):
            layers += [
                Segments(at, 0, label_x, -depth, role=Role.PRIOR),
                Note(label_x, -depth, f" {other}", "left", role=Role.PRIOR),
            ]
    about = strip(state.token, logs=False).about
    return Plot(Axis(0, len(SENTENCE)), Axis(-3.5, 0.9), layers, framed=False, title=say("path_title"), about=about)


def reading(state: Settings) -> Panels:
    return Panels([strip(state.token, logs=False), next_bars(state.token)], "down", (1, 2))


def logs(_: Settings) -> BarList:
    series = [BarSeries("P", np.exp(LOGS), Role.POSTERIOR), BarSeries("log P", LOGS, Role.CONTRAST)]
    return spoken_bars(SENTENCE, series, say("logs_title"))


def corpus(_: Settings) -> Sheet:
    about = say("about_corpus", sentences=[f'"{sentence}"' for sentence in CORPUS])
    return Sheet((), [[sentence] for sentence in CORPUS], title=say("corpus_title"), about=about)


def decay(shown: int) -> Callable[[Settings], Plot]:
    lengths = np.arange(shown + 1)
    curve = Line(lengths, GOOD_FACTOR**lengths, role=Role.ESTIMATE)
    end = Marks(shown, GOOD_FACTOR**shown, role=Role.ESTIMATE)
    about = say("about_decay", count=shown, end=GOOD_FACTOR**shown)
    x, y = Axis(0, LENGTH, say("tokens"), whole=True), Axis(0, 1, say("decay_title"))
    return lambda _: Plot(x, y, [curve, end], about=about)


def size_facts(_: Settings) -> Values:
    return {"vocabulary": VOCABULARY, "history": HISTORY, "histories": cell_count(VOCABULARY, HISTORY)}


SHOT = View(settings={"table": SHOTS}, picture=tree(products=EVERY_PATH, worked=True), facts=shot_facts)
TURNED = SHOT.at(order="yx")
TEXT = View(settings={"example": "sentence"}, picture=reading, facts=lambda state: sentence_numbers(state.token))
LONG = View(picture=decay(1), facts=lambda _: {"factor": GOOD_FACTOR, "length": LENGTH})
WHOLE = TEXT.at(token=len(SENTENCE))

STEPS = (
    Read("fork", SHOT.but(picture=tree(opened=()))),
    Check(
        "path",
        SHOT.but(picture=tree()),
        Amount(
            "close_scores",
            {"last": "scores_if_close", "added": lambda v: v["close"] + v["scores_if_close"], "any": "scores"},
            form="chance",
        ),
        after=SHOT.but(picture=tree(products=[(0, 0)], lit=(0, 0), worked=True)),
    ),
    Read("rule", SHOT),
    Check(
        "turn",
        TURNED.but(picture=tree(products=[(0, 0)], lit=(0, 0), asked=EVERY_PATH)),
        Amount(
            lambda v: v["close_scores"] / v["scores"],
            {"same": "scores_if_close", "joint": "close_scores", "times": lambda v: v["close_scores"] * v["scores"]},
            form="chance",
        ),
        after=TURNED,
    ),
    Check(
        "rebound",
        SHOT.but(picture=tree(lit=(1, 1), third=say("branch", name=say("back"), p=REBOUND))),
        Amount(
            lambda v: v["far_misses"] * REBOUND,
            {"two": "far_misses", "no_start": lambda v: v["misses_if_far"] * REBOUND},
            form="chance",
        ),
    ),
    Read("sentence", WHOLE.but(picture=sentence_path, motion={"token": 1}, pace=0.5)),
    Read("product", WHOLE.but(picture=sentence_path)),
    Check(
        "bigram",
        TEXT.but(picture=corpus),
        Amount(
            "token_probability",
            {"even": lambda v: 1 / len(v["words"]), "reversed": lambda v: v["pairs"] / COUNTS[v["word"]].total()},
            form="chance",
        ),
        after=TEXT,
    ),
    Do(
        "shrink",
        TEXT.at(token=2).but(controls="token", readouts="so_far_here"),
        lambda v: v["probability"] < 0.05 <= v["before"],
        {"token": "5"},
    ),
    Predict(
        "long",
        LONG,
        Amount(lambda _: GOOD_FACTOR**LENGTH, form="chance", near=0.04),
        after=LONG.but(picture=decay(LENGTH)),
        mark="y",
    ),
    Read("logs", WHOLE.but(picture=logs)),
    Read("log_sum", WHOLE.but(picture=logs)),
    Predict(
        "room",
        TEXT.at(token=HISTORY + 1).but(picture=sentence_path, facts=size_facts),
        Options("one every few", "every"),
    ),
    Read("summary", WHOLE.but(picture=sentence_path)),
)
