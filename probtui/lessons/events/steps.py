"""Noah's diary: days are counted first, and become areas only when the rules are known."""

from collections.abc import Callable

import numpy as np

from probtui.lessons.events.demo import Settings, results, sides, square
from probtui.math.numerics.arrays import Array
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.layers import Area, Bars, Layer, Note, Role, Rule
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

DAYS = 20  # So that each press of an arrow key moves one day
DAY = np.arange(1, DAYS + 1)
NUMBERED = (1, 5, 10, 15, 20)
TILE_WIDTH, TILE_HEIGHT = 2 / 3, 0.66
ROLES = {"late": Role.CONTRAST, "rain": Role.DATA, "on_time": Role.ESTIMATE, "either": Role.POSTERIOR}


def days_of(state: Settings) -> dict[str, Array]:
    """Which days belong to each event. They are sorted so that each event is one run."""
    late, rain, both = (round(DAYS * p) for p in (state.p_a, state.p_b, state.p_both))
    is_late, is_wet = late >= DAY, (late - both < DAY) & (late - both + rain >= DAY)
    return {"late": is_late, "on_time": ~is_late, "rain": is_wet, "both": is_late & is_wet, "either": is_late | is_wet}


def counts(state: Settings) -> Values:
    counted = {name: int(days.sum()) for name, days in days_of(state).items()}
    dry = {"dry": DAYS - counted["rain"], "late_dry": counted["late"] - counted["both"]}
    return {**counted, **dry, "days": DAYS, "added": counted["late"] + counted["rain"]}


def diary(rows: str, among: str = "", lettered: bool = False) -> Callable[[Settings], Plot]:
    """A row of tiles for each event. With `among`, the days outside that event fade."""

    def picture(state: Settings) -> Plot:
        days, names = days_of(state), rows.split()
        kept = days[among] if among else DAY > 0
        layers: list[Layer] = [Bars(DAY, np.nan, role=Role.PRIOR, faint=True)]  # Unseen, but they space the days evenly
        for row, name in enumerate(names):
            top, base = -row + TILE_HEIGHT / 2, -row - TILE_HEIGHT / 2
            for day, happened, is_kept in zip(DAY, days[name], kept, strict=True):
                edges, role = day + TILE_WIDTH * np.array([-0.5, 0.5]), ROLES[name] if happened else Role.PRIOR
                if happened or is_kept:
                    layers.append(Area(edges, top, base, faint=not happened, role=role, faded=not is_kept))
        if among:
            layers += [Rule(x=x, role=Role.FOCUS) for x in (DAY[kept][0] - 0.5, DAY[kept][-1] + 0.5)]
        middle, reach = (1 - len(names)) / 2, max(len(names), 2) / 2
        ticks = {-float(row): say(f"{'lettered' if lettered else 'row'}_{name}") for row, name in enumerate(names)}
        # A little lopsided, so that no tile's edge falls on the middle of a column.
        across = Axis(0.4, DAYS + 0.65, ticks={day: str(day) for day in NUMBERED})
        upward, numbers = Axis(middle - reach, middle + reach, ticks=ticks), counts(state)
        if is_lone := len(names) == 1:  # A lone row needs no axes: its name and its days stand by the tiles
            layers += [Note(day, -0.45, str(day), role=Role.PRIOR) for day in NUMBERED]
            layers.append(Note((1 + numbers["late"]) / 2, 0.5, say("late_days", **numbers), role=ROLES["late"]))
        title = say(f"among_{among}" if among else "diary", **numbers)
        return Plot(across, upward, layers, framed=not is_lone, title=title, about=say("about_diary", **numbers))

    return picture


def late_square(state: Settings) -> Plot:
    values = results(state)
    layers = square(state, values, ("both", "only_a"), ROLES["late"], say("late"), wide=True)
    return Plot(*sides(state, values), layers, title=say("all_days"), about=say("about_late_square", **values))


def umbrella_square(state: Settings) -> Plot:
    a, b = state.p_a, state.p_b
    layers = [
        Area([0, 1], 1, role=Role.PRIOR, faint=True),
        Area([0, b], 1, role=ROLES["rain"]),
        Area([b, 1], a, role=Role.ESTIMATE),
        Area([0, b], a, role=Role.POSTERIOR, label=say("soaked")),
    ]
    across = Axis(0, 1, ticks={b / 2: say("row_rain"), (1 + b) / 2: say("dry")})
    upward = Axis(0, 1, ticks={a / 2: say("no_umbrella"), (1 + a) / 2: say("umbrella")})
    return Plot(across, upward, layers, title=say("all_days"), about=say("about_umbrella", p_a=a, p_b=b))


NOAH = {"p_a": 0.4, "p_b": 0.25, "p_both": 0.2}
LATE = View(settings=NOAH, picture=diary("late"), facts=counts, about="about_late")
TWO_ROWS = LATE.but(picture=diary("late rain", lettered=True), about="")
EITHER = TWO_ROWS.but(picture=diary("late rain either", lettered=True), about="about_either")
RAINY = TWO_ROWS.but(picture=diary("late rain", among="rain", lettered=True))
SQUARE = TWO_ROWS.but(picture=late_square)
UMBRELLA = {"p_a": 0.2, "p_b": 0.25, "p_both": 0.05}  # Here A is a forgotten umbrella

STEPS = (
    Read("diary", LATE.but(motion={"p_a": 0.05}, pace=0.15)),
    Check(
        "on_time",
        LATE,
        Amount("p_not_a", {"late": "p_a", "count": "on_time", "half": lambda v: 1 / 2}, form="chance"),
        after=LATE.but(picture=diary("late on_time")),
    ),
    Predict(
        "either",
        LATE,
        Options("added unknown larger", "unknown"),
        after=LATE.but(picture=diary("late rain either"), about="about_either"),
    ),
    Read("names", TWO_ROWS),
    Read("union", EITHER),
    Do(
        "overlap",
        EITHER.but(controls="p_both", readouts="union_here"),
        lambda v: v["p_union"] == 0.6,
        {"p_both": "0.05"},
    ),
    Check(
        "given",
        RAINY,
        Amount("p_a_given_b", {"all_days": "p_both", "unchanged": "p_a", "reversed": "p_b_given_a"}, form="chance"),
    ),
    Predict(
        "reverse",
        TWO_ROWS,
        Amount("p_b_given_a", form="percent", near=0.05),
        after=TWO_ROWS.but(picture=diary("late rain", among="late", lettered=True)),
    ),
    Read("square", SQUARE),
    Do("level", SQUARE.but(controls="p_both", readouts="wet_and_dry"), lambda v: v["independent"], {"p_both": "0.1"}),
    Check(
        "multiply",
        View(settings=UMBRELLA, picture=umbrella_square),
        Amount("product", {"added": lambda v: v["p_a"] + v["p_b"], "given": "p_a"}, form="chance"),
    ),
    Predict(
        "apart",
        TWO_ROWS.at(p_both=0),
        Options("independent depends dependent", "dependent"),
        after=SQUARE.at(p_both=0),
    ),
    Read("summary", EITHER),
)
