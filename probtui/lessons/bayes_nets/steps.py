"""A slow web shop: one cause explains another away, and a remedy looks like the disease."""

from collections.abc import Callable

from probtui.lessons.bayes_nets.demo import (
    A,
    B,
    C,
    Settings,
    boost_bars,
    boost_plot,
    boost_values,
    ends_bars,
    network_joint,
    network_plot,
)
from probtui.math.tables.networks import belief
from probtui.model.answers import Amount, Options
from probtui.model.figures import Panels, Sheet
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

FIRST_ROWS = {
    "chain": ("p_advert", "p_crowd_advert", "p_crowd_none"),
    "fork": ("p_crowd", "p_sales_crowd", "p_sales_none"),
}


def network_facts(state: Settings) -> Values:
    joint = network_joint(state)
    return {
        "middle": belief(joint, B, {}),
        "last": belief(joint, C, {}),
        "last_given_middle": belief(joint, C, {B: 1}),
        "middle_and_last": float(joint[:, 1, 1].sum()),
        "first_and_middle": float(joint[1, 1].sum()),
        "all_three": float(joint[1, 1, 1]),
        "first_alone": belief(joint, A, {}),
        "middle_given_first": belief(joint, B, {A: 1}),
        "no_middle_given_first": float(joint[1, 0].sum() / joint[1].sum()),
        "not_on": 1 - state.on,
    }


def with_tables(asked: str = "") -> Callable[[Settings], Panels]:
    def picture(state: Settings) -> Panels:
        joint = network_joint(state)
        root, child = (A, B) if state.structure == "chain" else (B, A)
        links = ((child, root), (C, B))
        chances = [belief(joint, root, {})]
        chances += [belief(joint, node, {parent: value}) for node, parent in links for value in (1, 0)]
        names = map(say, (*FIRST_ROWS[state.structure], "p_slow_crowd", "p_slow_none"))
        rows = list(zip(names, chances, strict=True))
        about = say("about_tables", entries=[say("tables:entry", name=name, value=p) for name, p in rows])
        return Panels([network_plot(state, asked), Sheet([], rows, title=say("tables_title"), about=about)])

    return picture


def with_bars(state: Settings) -> Panels:
    return Panels([network_plot(state), ends_bars(state)], weights=(8, 7))


def boosted(rows: str, asked: str = "") -> Callable[[Settings], Panels]:
    return lambda state: Panels([boost_plot(state, asked), boost_bars(state, rows)])


def boost_numbers(state: Settings) -> Values:
    values = boost_values(state.habit)
    pairs = {f"{row}_{side}": values[row][at] for row in ROWS.split() for at, side in enumerate(("with", "without"))}
    return {**pairs, "otherwise": 1 - state.habit}


ROWS = "crowded quiet seeing doing"
CHAIN = View(picture=network_plot, facts=network_facts)
TABLES = CHAIN.but(picture=with_tables())
FORK, COLLIDER = TABLES.at(structure="fork"), CHAIN.at(structure="collider")
SLOW = COLLIDER.at(observed="middle")
BOOST = View(settings={"view": "simpson"}, facts=boost_numbers)
WAYS = "rises same falls"

STEPS = (
    Read("arrows", CHAIN),
    Check(
        "path",
        TABLES,
        Amount(
            "all_three",
            {"boxes": lambda v: v["root"] * v["middle"] * v["last"], "no_start": lambda v: v["on"] ** 2},
            form="chance",
        ),
    ),
    Read("factors", TABLES),
    Check(
        "news",
        TABLES.at(first="yes").but(picture=with_tables("slow")),
        Amount("last_if_yes", {"one_way": lambda v: v["on"] ** 2, "sure": "on"}, form="chance"),
        after=TABLES.at(first="yes"),
    ),
    Predict(
        "blocked",
        CHAIN.at(observed="middle"),
        Options(WAYS, "same"),
        after=CHAIN.at(observed="middle", first="yes").but(picture=with_bars),
    ),
    Predict("fork", FORK, Options(WAYS, "rises"), after=FORK.at(first="yes")),
    Read("collider", COLLIDER.but(picture=with_bars)),
    Check(
        "suspect",
        SLOW.but(picture=lambda state: network_plot(state, "crowd bug")),
        Amount("last_given_middle", {"joint": "middle_and_last", "turned": "on"}, form="chance"),
        after=SLOW,
    ),
    Predict("away", SLOW, Options(WAYS, "falls"), after=SLOW.at(first="yes").but(picture=with_bars)),
    Predict(
        "simpson",
        BOOST.but(picture=lambda state: boost_bars(state, "crowded quiet seeing", asked=(2,))),
        Options("less equal more", "more"),
        after=BOOST.but(picture=lambda state: boost_bars(state, "crowded quiet seeing")),
    ),
    Read("confounder", BOOST.but(picture=boosted("crowded quiet seeing"))),
    Check(
        "doing",
        BOOST.at(act="do").but(picture=boosted("crowded quiet", "slow")),
        Amount("doing_with", {"seen": "seeing_with", "without": "doing_without"}, form="chance"),
        after=BOOST.at(act="do").but(picture=boosted(ROWS)),
    ),
    Do(
        "trial",
        BOOST.but(picture=boosted(ROWS), controls="habit"),
        lambda v: v["seeing"] == v["doing"],
        {"habit": "0.5"},
    ),
    Read("summary", SLOW),
)
