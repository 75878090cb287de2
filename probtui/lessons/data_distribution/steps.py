"""Sorting fish by length: a model is trained on one catch, and judged on the sea."""

from dataclasses import replace

import numpy as np

from probtui.lessons.data_distribution.demo import (
    BAND_FLOORS,
    COLUMNS,
    LABEL_ROLES,
    LESSON,
    MOST_DRAWN,
    Settings,
    points,
    scene,
)
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.histograms import centres
from probtui.math.sampling.seeds import generator
from probtui.math.tables.labelled_data import (
    WIDTH,
    commonest_label,
    count_cells,
    draw_points,
    error_rate,
    joint_density,
    true_joint,
)
from probtui.model.answers import Amount
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.layers import Area, Cloud, Field, Layer, Line, Marks, Note, Role
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

SEED = LESSON.defaults.seed  # The words tell of this catch
FEW, FINE, FRESH = 15, 30, 100
MOST_MARKS = 100  # Any more fish are drawn as fine points
HALF_A_CHARACTER = 0.09  # In cm, at 80 columns
HUMP_SCALE = 6  # Fits the taller hump into its band


def counted(state: Settings) -> tuple[Array, Array]:
    edges = np.linspace(0, WIDTH, state.bins + 1)
    return edges, count_cells(*points(state.n, state.seed), edges)


def placed(x: Array, y: Array, edges: Array, seed: int) -> tuple[Array, Array]:
    """Where each fish is drawn. Each species has a band one unit tall."""
    if len(x) > MOST_MARKS:  # The top of the band is left for the counts
        return x, y - 0.95 + 0.65 * generator(seed, 1).random(len(x))
    # A whole character at a bin's very edge would seem to be in the next bin, and would hide a neighbour.
    column, margin = np.digitize(x, edges[1:-1]), min(HALF_A_CHARACTER, edges[1] / 2)
    rank = np.lexsort((x, y)).argsort()
    return np.clip(x, edges[column] + margin, edges[column + 1] - margin), y - 0.9 + 0.2 * (2 * rank % 5)


def fish(x: Array, y: Array, heights: Array, name: str) -> list[Layer]:
    kind = Marks if len(x) <= MOST_MARKS else Cloud
    return [kind(x[y == row + 1], heights[y == row + 1], role=role, name=name) for row, role in enumerate(LABEL_ROLES)]


def next_catch(state: Settings, edges: Array, guesses: Array) -> tuple[Array, Array, Array]:
    """The new fish, and which of them the model gets wrong."""
    x, y = draw_points(FRESH, state.seed + 1)
    return x, y, guesses[np.digitize(x, edges[1:-1])] != y - 1


def new_fish(state: Settings, edges: Array, guesses: Array) -> list[Layer]:
    x, y, wrong = next_catch(state, edges, guesses)
    x, heights = placed(x, y, edges, state.seed)
    missed = Marks(x[wrong], heights[wrong], "cross", role=Role.FOCUS, label=say("missed"), name="new")
    return [*fish(x[~wrong], y[~wrong], heights[~wrong], "new"), missed]


def belt(state: Settings) -> Plot:
    """The demo's two bands at full height, with the model's guesses and D itself."""
    edges, counts = counted(state)
    guesses, along = commonest_label(counts), np.linspace(0, WIDTH, 121)
    x, y = (part[:MOST_DRAWN] for part in points(state.n, state.seed))
    x, heights = placed(x, y, edges, state.seed)
    floors, humps = np.repeat(guesses, 2), HUMP_SCALE * joint_density(along) + [[0.02], [1.02]]
    layers = [
        Area(
            np.repeat(edges, 2)[1:-1],
            floors + 1,
            floors,
            faint=True,
            role=Role.ESTIMATE,
            label=say("model_guess"),
            name="guess",
        ),
        Line(along, humps, role=Role.TRUTH, label="D", name="truth"),
        *fish(x, y, heights, "fish"),
        *new_fish(state, edges, guesses),
    ]
    for row, role in enumerate(LABEL_ROLES):
        chequer = np.zeros((2, state.bins))
        chequer[row] = np.where((np.arange(state.bins) + row) % 2, 0.02, 0.1)
        layers.append(Field(chequer, role=role, name="cells"))
        if 3 * state.bins <= COLUMNS:
            cells = zip(centres(edges), counts[row], strict=True)
            layers += [Note(middle, row + 0.87, str(count), role=role, name="counts") for middle, count in cells]
    across = Axis(0, WIDTH, say("length"), ticks={x: str(x) for x in range(WIDTH + 1)})
    upward = Axis(0, 2, ticks={0.5: say("anchovy"), 1.5: say("sardine")})
    return Plot(across, upward, layers, title=say("catch", n=state.n), about=say("about_catch", n=state.n), name="belt")


def portraits(state: Settings) -> Plot:
    """The demo's plot, with its axes named as in the story."""
    plot = scene(state).picture
    assert isinstance(plot, Plot)
    species = {floor + 1.5: say(name) for floor, name in zip(BAND_FLOORS, ("anchovy", "sardine"), strict=True)}
    upward = replace(plot.y, ticks={**(plot.y.ticks or {}), **species})
    return replace(plot, x=replace(plot.x, label=say("length")), y=upward, title=say("catch", n=state.n))


def error_curves(state: Settings) -> Plot:
    """Both errors for every number of bins, on the same fish."""
    bins = np.arange(1, max(FINE, state.bins) + 1)
    errors = np.zeros((2, bins.size))
    for index, count in enumerate(bins.tolist()):
        edges, counts = counted(state.replace(bins=count))
        errors[:, index] = [
            error_rate(joint, commonest_label(counts)) for joint in (counts / state.n, true_joint(edges))
        ]
    layers = [
        Line(bins, errors[0], label=say("training_curve")),
        Line(bins, errors[1], role=Role.CONTRAST, label=say("risk_curve")),
        Marks(state.bins, errors[:, state.bins - 1], role=Role.FOCUS),
    ]
    upward = Axis(0, 0.6, say("share_wrong"), ticks={x / 100: f"{x}%" for x in (0, 20, 40, 60)})
    return Plot(Axis(0, bins[-1], say("bins_axis"), whole=True), upward, layers, about=say("about_errors"))


def tally(state: Settings, length: float = 0) -> Values:
    """The counts, and those of the bin that holds this length."""
    edges, counts = counted(state)
    column, fewer = int(length / WIDTH * state.bins), counts.min(axis=0)
    return {
        "first": counts[0],
        "second": counts[1],
        "low": edges[column],
        "high": edges[column + 1],
        "anchovies": counts[0, column],
        "sardines": counts[1, column],
        "in_bin": counts[:, column].sum(),
        "wrong": fewer[fewer > 0],
        "fresh": FRESH,
        "fresh_missed": int(next_catch(state, edges, commonest_label(counts))[2].sum()),
    }


def other_days(state: Settings) -> list[Settings]:
    return [state.replace(seed=state.seed + day) for day in range(1, 6)]


CATCH = View("belt fish", settings={"seed": SEED}, picture=belt, facts=tally, about="about_catch")
COUNTS = CATCH.but(show="belt fish cells counts", about="about_counts")
GUESSES = CATCH.but(show="belt counts guess", about="about_guesses")
MEMORISED = CATCH.but(show="belt fish guess", about="about_memorised").at(n=FEW, bins=FINE)
TOMORROW = MEMORISED.but(show="belt new guess", title="new_fish", about="about_new")
TUNING = MEMORISED.but(controls="bins", readouts="sample_error new_error")

STEPS = (
    Read("catch", CATCH),
    Read("source", CATCH.but(show="belt fish truth", about="about_source", motion=other_days, pace=0.5)),
    Check(
        "joint",
        COUNTS.but(facts=lambda state: tally(state, 5.5)),
        Amount(
            lambda v: v["sardines"] / v["n"],
            {
                "column": lambda v: v["sardines"] / v["in_bin"],
                "row": lambda v: v["sardines"] / v["second"].sum(),
                "count": "sardines",
            },
            form="chance",
        ),
    ),
    Read("portraits", CATCH.but(show="fish", picture=portraits, controls="label", about="about_portraits")),
    Check(
        "sort",
        COUNTS.but(facts=lambda state: tally(state, 6.5)),
        Amount(
            lambda v: v["sardines"] / v["in_bin"],
            {
                "joint": lambda v: v["sardines"] / v["n"],
                "row": lambda v: v["sardines"] / v["second"].sum(),
                "ratio": lambda v: v["sardines"] / v["anchovies"],
            },
            form="chance",
        ),
    ),
    Read("rule", GUESSES),
    Check(
        "model",
        GUESSES,
        Amount(
            "training_error",
            {"right": lambda v: 1 - v["training_error"], "count": lambda v: v["wrong"].sum()},
            form="percent",
        ),
    ),
    Predict("memorise", MEMORISED, Amount("risk", form="percent", near=0.05), after=TOMORROW),
    Read("risk", TOMORROW),
    Do(
        "coarser",
        TUNING,
        lambda v: v["risk"] < 0.2,
        {"bins": "5"},
        after=TUNING.but(show=None, picture=error_curves, about=""),
    ),
    Predict(
        "plenty",
        MEMORISED,
        Amount("risk", form="percent", near=0.03),
        after=MEMORISED.but(show="belt guess truth", about="about_overlap").at(n=10_000),
    ),
    Read("summary", View("fish", about="about_portraits")),
)
