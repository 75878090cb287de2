"""The chain rule: a joint is a product of conditionals, in any order, for two variables or a whole sentence."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from probtui.lessons.chain_rule.tree import Tree
from probtui.lessons.shared_table import OTHER, PRESET, TABLE, cell_name, table_grid, value_names
from probtui.math.tables.bigrams import START, count_pairs, next_token, token_log_probabilities
from probtui.math.tables.joint import agree, factorise, factors, largest_cell, multiply_back
from probtui.model.cell_controls import JointTable, Table
from probtui.model.controls import Choice, Control, Whole
from probtui.model.figures import BarList, BarSeries, Panels, Tokens
from probtui.model.layers import Role
from probtui.model.lesson import Challenge, Lesson, Playback, Scene, Values
from probtui.model.phrase import excerpt, say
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
LOGS = token_log_probabilities(COUNTS, SENTENCE)


def branches(state: State) -> int:
    return len(value_names(state["table"], state["order"][0]))


class Settings(State):
    example = Choice("tree", ("tree", "sentence"))
    order = Choice("xy", ("xy", "yx"))
    branch = Whole(3, 1, Table.SIDES[1], 1, bounds=lambda state: (1, branches(state)))
    token = Whole(3, 1, len(SENTENCE), 1, when=lambda state: state.example == "sentence")
    table = TABLE
    preset = PRESET


def branch_names(table: JointTable, variable: str) -> list[str]:
    """Up to seven cells wide. Other scripts may take two cells for a letter."""
    if not table.x_values:
        return [f"{variable.upper()}={name}" for name in value_names(table, variable)]
    return [excerpt(name, 7 if name.isascii() else 4) for name in value_names(table, variable)]


def tree_scene(table: JointTable, order: str, branch: int) -> Scene:
    """Only one branch forks again: its leaves are one column, or one row, of the table."""
    first, second = order[0], OTHER[order[0]]
    marginal, conditional, product = factors(table.joint, first)
    values = {"product": product, "marginal": marginal, "conditional": conditional}
    joint = product if first == "x" else product.T
    leaf, _ = largest_cell(joint[:, [branch]])
    row, column = (leaf, branch) if first == "x" else (branch, leaf)
    numbers = {
        "first": first,
        "second": second,
        "cell": cell_name(table, row, column),
        "start": marginal[branch],
        "step": conditional[row, column],
        "result": product[row, column],
    }
    names = branch_names(table, first), branch_names(table, second)
    tree = Tree(joint, *names, order, opened=[branch], products=[(branch, end) for end in range(len(joint))])
    rebuilt = table_grid(
        table,
        product,
        edits=("table",),
        role=Role.ESTIMATE,
        title=say("rebuilt"),
        about=say("about_rebuilt", **numbers),
        **{"lit_column" if first == "x" else "lit_row": branch},
    )
    picture = Panels([tree.plot(say("tree_title")), rebuilt], "auto", (23, 17), (3, 2))
    return Scene(picture, values, [say("product_here" if marginal[branch] else "product_with_gap", **numbers)])


def sentence_numbers(position: int) -> Values:
    previous, token = (START, *SENTENCE)[position - 1 : position + 1]
    candidates, total = next_token(COUNTS, previous), float(LOGS[:position].sum())
    return {
        "log_probability": total,
        "probability": math.exp(total),
        "token_probability": candidates[token],
        "previous": say("start") if previous == START else previous,
        "word": token,
        "pairs": COUNTS[previous][token],
        "contexts": COUNTS[previous].total(),
        "before": math.exp(LOGS[: position - 1].sum()),
        "prefix": " ".join(SENTENCE[:position]),
        "words": list(candidates),
        "shares": list(candidates.values()),
    }


def strip(position: int, logs: bool) -> Tokens:
    terms, kind = (LOGS, "logs") if logs else (np.exp(LOGS), "factors")
    about = say(f"about_{kind}", **sentence_numbers(position), terms=terms[:position])
    words = [f"{word:^5}" for word in SENTENCE]  # Wide enough to keep the numbers apart
    return Tokens(words, terms.tolist(), position, title=say(f"{kind}_title"), about=about)


def next_bars(position: int) -> BarList:
    numbers = sentence_numbers(position)
    return BarList(
        [f"{word:>5}" for word in numbers["words"]],  # One width, so that the bars hold still
        [BarSeries(say("next_series", **numbers), numbers["shares"], Role.POSTERIOR, 1)],
        lit=numbers["words"].index(numbers["word"]),
        about=say("about_next", **numbers),
    )


def sentence_scene(position: int) -> Scene:
    numbers = sentence_numbers(position)
    values = {name: numbers[name] for name in ("log_probability", "probability", "token_probability")}
    picture = Panels([replace(strip(position, logs=True), edits=("token",)), next_bars(position)], "down", (1, 2))
    return Scene(picture, values, [say(line, **numbers) for line in ("token_here", "so_far_here", "log_here")])


def scene(state: Settings) -> Scene:
    """One example is on show, and the values are those of both."""
    tree, sentence = tree_scene(state.table, state.order, state.branch - 1), sentence_scene(state.token)
    return replace(tree if state.example == "tree" else sentence, values={**tree.values, **sentence.values})


def facts() -> Values:
    return {
        "corpus": " ".join(CORPUS).replace(" .", "."),
        "sentence_probability": math.exp(LOGS.sum()),
        "least_log": LOGS.min(),
    }


def orders_store_the_same(state: Settings, values: Values) -> bool:
    return bool(agree(factors(state.table.joint, "x")[1], factors(state.table.joint, "y")[1]).all())


def advance(state: Settings) -> Settings | None:
    name, last = ("branch", branches(state)) if state.example == "tree" else ("token", len(SENTENCE))
    return state.replace(**{name: state[name] + 1}) if state[name] < last else None


def rewind(state: Settings) -> Settings:
    return state.replace(branch=1) if state.example == "tree" else state.replace(token=1)


class TwoExamples(Lesson[Settings]):
    """The screen has one example's controls, but a command may set those of both."""

    def visible(self, state: Settings) -> list[Control[Any]]:
        shown = super().visible(state)
        return shown if state.example == "tree" else [one for one in shown if one.name in ("example", "token")]

    def parse(self, settings: Mapping[str, str]) -> Settings:
        return super().parse({"example": "sentence", **settings} if "token" in settings else settings)


LESSON = TwoExamples(
    "chain-rule",
    Settings,
    scene,
    challenges=(
        Challenge(
            "free_token",
            lambda state, values: state.example == "sentence" and state.token - 1 == int(LOGS.argmin()),
            {"example": "sentence", "token": "6"},
        ),
        Challenge("same_factors", orders_store_the_same, {"table": "3,1;1,3"}),
        Challenge(
            "empty_row",
            lambda state, values: state.order == "yx" and not values["marginal"][state.branch - 1],
            {"order": "yx", "table": "1,2;0,0"},
        ),
    ),
    source=(factorise, multiply_back, next_token, token_log_probabilities),
    facts=facts,
    playback=Playback(advance, rewind, 0.8),
)
