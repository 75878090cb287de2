"""Films and popcorn: a lopsided table can be independent, and two independent crowds can mix into a dependent one."""

from collections.abc import Callable
from typing import Any

import numpy as np

from probtui.lessons.independence.demo import Settings
from probtui.lessons.shared_table import Story
from probtui.math.numerics.arrays import Array
from probtui.math.tables.joint import blend, factorise, free_parameters, marginal_x, marginal_y, residuals
from probtui.model.answers import Amount, Options
from probtui.model.cell_controls import JointTable
from probtui.model.figures import Grid, Margin, Panels
from probtui.model.layers import Role
from probtui.model.lesson import Values
from probtui.model.step import Check, Do, Predict, Read, View

CINEMA = Story("film", "comedy drama horror", "snack", "popcorn none")
TWO_FILMS = Story("film", "comedy drama", "snack", "popcorn none")
REX = JointTable(((40, 24, 16), (10, 6, 4)))
LUX = JointTable(((18, 20, 12), (12, 20, 18)))
SUNDAY = JointTable(((30, 18, 12), (20, 12, 8)))
MATINEE = JointTable(((24, 12), (10, 4)))
CHILDREN, ADULTS = JointTable(((64, 16), (16, 4))), JointTable(((4, 16), (16, 64)))
EVERYONE = JointTable(tuple(map(tuple, np.add(CHILDREN.weights, ADULTS.weights).tolist())))
QUESTIONS, ANSWERS = 10, 3


def joint_of(title: str, margins: str = "", **details: Any) -> Callable[[Settings], Grid]:
    return lambda state: CINEMA.grid(state.table.joint, title, margins, **details)


def given_film(story: Story, table: JointTable, title: str, **details: Any) -> Grid:
    return story.grid(factorise(table.joint)[1], title, role=Role.POSTERIOR, full_scale=1, **details)


def two_cinemas(_: Settings) -> Panels:
    return Panels([CINEMA.grid(table.joint, name, full_scale=0.4) for name, table in (("rex", REX), ("lux", LUX))])


def two_cinemas_sliced(_: Settings) -> Panels:
    return Panels([given_film(CINEMA, REX, "rex_given"), given_film(CINEMA, LUX, "lux_given")])


def rex_sliced(_: Settings) -> Panels:
    return Panels([CINEMA.grid(REX.joint, "rex", "y"), given_film(CINEMA, REX, "rex_given")], weights=(8, 7))


def matinee(state: Settings) -> Panels:
    counts = TWO_FILMS.grid(state.table.weights, "counts_title", edits=("table",))
    return Panels([counts, given_film(TWO_FILMS, state.table, "given_title")])


def with_gaps(state: Settings) -> Panels:
    joint = blend(state.table.joint, state.t)
    gaps = CINEMA.grid(residuals(joint), "residual_title", diverging=True, full_scale=0.04)
    return Panels([CINEMA.grid(joint, "lux", "xy", full_scale=0.4), gaps], weights=(8, 7))


def crowds(given: str = "") -> Callable[[Settings], Panels]:
    """`given` goes into the margins' labels, once the age group has a letter."""

    def crowd(name: str, joint: Array) -> Grid:
        bottom, side = Margin(f"P(x{given})", marginal_x(joint)), Margin(f"P(y{given})", marginal_y(joint))
        return TWO_FILMS.grid(joint, name, bottom=bottom, side=side)

    return lambda _: Panels([crowd("children", CHILDREN.joint), crowd("adults", ADULTS.joint)])


def everyone(_: Settings) -> Panels:
    return Panels([TWO_FILMS.grid(EVERYONE.joint, "everyone", "xy"), given_film(TWO_FILMS, EVERYONE, "given_title")])


def cinema_facts(state: Settings) -> Values:
    known = CINEMA.facts(state.table)
    return {**known, "cells": state.table.joint.size, "product": known["comedy"] * known["popcorn"]}


def matinee_facts(state: Settings) -> Values:
    return {"share": factorise(state.table.joint)[1][0, 0]}


def mixed_facts(_: Settings) -> Values:
    comedy, drama = factorise(EVERYONE.joint)[1][0]
    cells = {"child_cell": CHILDREN.joint[0, 0], "adult_cell": ADULTS.joint[0, 0], "mixed_cell": EVERYONE.joint[0, 0]}
    return {"if_comedy": comedy, "if_drama": drama, **cells}


def survey_facts(_: Settings) -> Values:
    full, separate = free_parameters((ANSWERS,) * QUESTIONS)
    return {"questions": QUESTIONS, "answers": ANSWERS, "full": full, "lists": separate}


def is_tuned(v: Values) -> bool:
    """Emptying a row or a column would make it independent too, but would show nothing."""
    return v["table"].shape == MATINEE.shape and v["independent"] and bool(v["joint"].all())


AT_REX = View(settings={"table": REX}, picture=joint_of("rex", "xy"), facts=cinema_facts)
AT_LUX = AT_REX.at(table=LUX).but(picture=with_gaps)
ON_SUNDAY = AT_REX.at(table=SUNDAY).but(picture=joint_of("sunday", "xy"))
CROWDS = View(picture=crowds(), facts=mixed_facts)

STEPS = (
    Read("cinema", AT_REX.but(picture=joint_of("rex"))),
    Predict(
        "which",
        AT_REX.but(picture=two_cinemas),
        Options("rex lux neither", "rex"),
        after=AT_REX.but(picture=two_cinemas_sliced),
    ),
    Read("meaning", AT_REX.but(picture=rex_sliced)),
    Read("product", AT_REX.but(picture=joint_of("rex", "xy", lit_row=0, lit_column=0))),
    Check(
        "rebuild",
        ON_SUNDAY.but(picture=joint_of("sunday", "xy", asked=list(np.ndindex(SUNDAY.shape)))),
        Amount(
            "horror_popcorn",
            {"added": lambda v: v["horror"] + v["popcorn"], "halved": lambda v: v["horror"] / 2},
            form="chance",
        ),
        after=ON_SUNDAY,
    ),
    Do(
        "tune",
        View(settings={"table": MATINEE}, picture=matinee, facts=matinee_facts, controls="table"),
        is_tuned,
        {"table": "30,12;10,4"},
    ),
    Check(
        "gap",
        AT_LUX.but(picture=joint_of("lux", "xy", lit_row=0, lit_column=0)),
        Amount(lambda v: v["residuals"][0, 0], {"product": "product", "sign": lambda v: -v["residuals"][0, 0]}),
        after=AT_LUX,
    ),
    Predict("erase", AT_LUX, Options("even same popcorn", "same"), after=AT_LUX.at(t=1).but(pace=0.12)),
    Read("saving", AT_REX),
    Check(
        "survey",
        View("", facts=survey_facts),
        Amount(
            "lists",
            {"no_sums": lambda _: QUESTIONS * ANSWERS, "one_sum": lambda _: QUESTIONS * ANSWERS - 1},
            form="count",
        ),
    ),
    Predict("mix", CROWDS, Options("still hint", "hint"), after=CROWDS.but(picture=everyone)),
    Read("given", CROWDS.but(picture=crowds("|z"))),
    Read("summary", AT_REX),
)
