"""The chain rule: a joint is a product of conditionals, in any order, for two variables or a whole sentence."""

import math

from probtui.lessons.shared_table import OTHER, PRESET, TABLE, cell_name, table_grid
from probtui.math.tables.bigrams import START, count_pairs, next_token, token_log_probabilities
from probtui.math.tables.joint import agree, factorise, factors, largest_cell, multiply_back
from probtui.model.cell_controls import JointTable
from probtui.model.controls import Choice, Whole
from probtui.model.figures import BarList, BarSeries, Figure, Margin, Panels, Tokens
from probtui.model.layers import Role
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import say
from probtui.model.state import State

CORPUS = (
    "the cat ate the fish .",
    "the cat sat on a mat .",
    "the dog sat on the mat .",
    "the dog ate a fish .",
    "a cat sat by the dog .",
    "the cat slept on the mat .",
    "a dog slept .",
    "the cat saw the dog .",
)
SENTENCE = ("the", "cat", "sat", "on", "the", "mat", ".")
COUNTS = count_pairs(CORPUS)
SHORT = 5  # A table of up to this many rows leaves room for the next token's distribution
GRID_TRIM = 5  # Rows for a grid's title, headings and margin

TOKEN = Whole(3, 1, len(SENTENCE), 1)


class Settings(State):
    order = Choice("xy", ("xy", "yx"))
    token = TOKEN
    table = TABLE
    preset = PRESET


def table_scene(table: JointTable, first: str) -> Scene:
    marginal, conditional, product = factors(table.joint, first)
    values = {"product": product, "marginal": marginal, "conditional": conditional}
    row, column = largest_cell(product)
    numbers = {
        "first": first,
        "second": OTHER[first],
        "marginal": marginal,
        "cell": cell_name(table, row, column),
        "start": marginal[column if first == "x" else row],
        "step": conditional[row, column],
        "result": product[row, column],
    }
    stored = table_grid(
        table,
        conditional,
        role=Role.POSTERIOR,
        title=say(f"stored_{first}"),
        about=say("about_stored", **numbers),
        **{"bottom" if first == "x" else "side": Margin(f"P({first})", marginal)},
    )
    rebuilt = table_grid(table, product, edits=("table",), title=say("rebuilt"), about=say("about_rebuilt", **numbers))
    note = "product_here" if marginal.all() else "product_with_gap"
    return Scene(Panels([stored, rebuilt], "across"), values, [say(note, **numbers)])


def sentence_scene(position: int, roomy: bool) -> Scene:
    previous, token = (START, *SENTENCE)[position - 1 : position + 1]
    logs, candidates = token_log_probabilities(COUNTS, SENTENCE), next_token(COUNTS, previous)
    total = float(logs[:position].sum())
    values = {"log_probability": total, "probability": math.exp(total), "token_probability": candidates[token]}
    numbers = {
        **values,
        "previous": say("start") if previous == START else previous,
        "token": token,
        "pairs": COUNTS[previous][token],
        "contexts": COUNTS[previous].total(),
        "before": math.exp(logs[: position - 1].sum()),
        "prefix": " ".join(SENTENCE[:position]),
        "terms": logs[:position],
        "words": list(candidates),
        "shares": list(candidates.values()),
    }
    title = say("strip_title") if roomy else ""
    strip = Tokens(
        SENTENCE, logs.tolist(), position, title=title, about=say("about_strip", **numbers), edits=("token",)
    )
    bars = BarList(
        [f"{word:>5}" for word in candidates],  # One width, so that the bars hold still
        [BarSeries(say("next_series", **numbers), list(candidates.values()), Role.POSTERIOR, 1)],
        lit=list(candidates).index(token),
        about=say("about_next", **numbers),
    )
    picture: Figure | Panels = Panels([strip, bars], "across", (3, 2)) if roomy else strip
    return Scene(picture, values, [say("token_here", **numbers), say("log_here", **numbers)])


def scene(state: Settings) -> Scene:
    rows = state.table.shape[0]
    tables, sentence = table_scene(state.table, state.order[0]), sentence_scene(state.token, rows <= SHORT)
    weights = (SHORT + GRID_TRIM, 5) if rows <= SHORT else (rows + GRID_TRIM, 2)
    picture = Panels([tables.picture, sentence.picture], "down", weights)
    return Scene(picture, {**tables.values, **sentence.values}, [*tables.readouts, *sentence.readouts])


def facts() -> Values:
    return {
        "corpus": " ".join(CORPUS).replace(" .", "."),
        "sentence_probability": math.exp(token_log_probabilities(COUNTS, SENTENCE).sum()),
    }


def orders_store_the_same(state: Settings, values: Values) -> bool:
    return bool(agree(factors(state.table.joint, "x")[1], factors(state.table.joint, "y")[1]).all())


LESSON = Lesson(
    "chain-rule",
    Settings,
    scene,
    challenges=(
        Challenge("free_token", lambda state, values: values["token_probability"] == 1, {"token": "7"}),
        Challenge("same_factors", orders_store_the_same, {"table": "3,1;1,3"}),
        Challenge(
            "empty_row",
            lambda state, values: state.order == "yx" and not values["marginal"].all(),
            {"order": "yx", "table": "1,2;0,0"},
        ),
    ),
    source=(factorise, multiply_back, next_token, token_log_probabilities),
    facts=facts,
    playback=sweep(TOKEN, 0.8),
)
