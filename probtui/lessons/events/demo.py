"""Events as areas in a square: not, and, or, given."""

from probtui.math.numerics.rational import as_fraction
from probtui.math.tables.events import complement, given, overlap_range, union
from probtui.model.axis import Axis
from probtui.model.controls import Choice, Number
from probtui.model.figures import BarList, BarSeries, Panels, Plot
from probtui.model.layers import Area, Layer, Line, Note, Role, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values
from probtui.model.phrase import Words, say
from probtui.model.state import State

# The pieces of the square that each event covers.
PIECES = {
    "union": ("both", "only_a", "only_b"),
    "intersection": ("both",),
    "complement": ("only_b", "neither"),
    "conditional": ("both",),
}


def possible_overlap(state: "Settings") -> tuple[float, float]:
    least, most = overlap_range(as_fraction(state.p_a), as_fraction(state.p_b))
    return float(least), float(most)


class Settings(State):
    p_a = Number(0.45, 0, 1, 0.05, symbol="P(A)")
    p_b = Number(0.4, 0, 1, 0.05, symbol="P(B)")
    p_both = Number(0.25, 0, 1, 0.05, symbol="P(A∩B)", bounds=possible_overlap)
    event = Choice("union", tuple(PIECES))


def results(state: Settings) -> Values:
    a, b = as_fraction(state.p_a), as_fraction(state.p_b)
    least, most = overlap_range(a, b)
    both = min(max(as_fraction(state.p_both), least), most)
    exact = {
        "p_union": union(a, b, both),
        "p_not_a": complement(a),
        "p_neither": complement(union(a, b, both)),
        "p_a_given_b": given(both, b),
        "p_a_given_not_b": given(a - both, complement(b)),
        "p_b_given_a": given(both, a),
        "product": a * b,
    }
    values = {name: None if value is None else float(value) for name, value in exact.items()}
    return {**values, "disjoint": both == 0, "independent": abs(both - a * b) <= a * b / 10**12}


def square(
    state: Settings, values: Values, shaded: tuple[str, ...], role: Role, label: Words, wide: bool = False
) -> list[Layer]:
    """B is a strip of full height, so A's height inside it is P(A | B).

    A `wide` plot has room for a flat piece's area beside its name.
    """
    b, inside, outside = state.p_b, values["p_a_given_b"] or 0, values["p_a_given_not_b"] or 0
    pieces = {  # The upper ones are filled from the floor, and the lower ones cover them
        "only_b": (0, b, inside, 1),
        "neither": (b, 1, outside, 1),
        "both": (0, b, 0, inside),
        "only_a": (b, 1, 0, outside),
    }
    layers: list[Layer] = [Area([0, b if state.event == "conditional" else 1], 1, role=Role.PRIOR, faint=True)]
    for name, (left, right, bottom, top) in pieces.items():
        if top == bottom or (state.event == "conditional" and name in ("neither", "only_a")):
            continue
        if name in shaded:
            layers.append(Area([left, right], top, role=role, label=label))
        else:
            layers.append(Area([left, right], top, role=Role.PRIOR, faint=True))
        if right - left > 0.24 and top - bottom > 0.19:
            x, y, area = (left + right) / 2, (bottom + top) / 2, (right - left) * (top - bottom)
            is_flat = top - bottom <= 0.3
            words = say("name_and_area", name=say(name), area=area) if is_flat and wide else say(name)
            layers.append(Note(x, y, words, role=Role.PRIOR))
            if not is_flat:
                layers.append(Note(x, y, say("area", area=area), rows_up=-1, role=Role.PRIOR))
    if state.p_a:
        layers.append(Segments([0, b], [inside, outside], [b, 1], [inside, outside], role=Role.FOCUS))
    if b:
        layers.append(Line([b, b], [0, 1], role=Role.POSTERIOR))
    return layers


def sides(state: Settings, values: Values) -> tuple[Axis, Axis]:
    """Each part of the square is named at the middle of the edge that it touches."""
    b, late = state.p_b, values["p_a_given_b"] if state.p_b else state.p_a
    return (
        Axis(0, 1, ticks={b / 2: say("rain"), (1 + b) / 2: say("dry")}),
        Axis(0, 1, ticks={late / 2: say("late"), (1 + late) / 2: say("on_time")}),
    )


def scene(state: Settings) -> Scene:
    values = results(state)
    numbers = {**values, "p_a": state.p_a, "p_b": state.p_b, "p_both": state.p_both}
    chances = [state.p_a, state.p_b, values["p_union"], state.p_both, values["p_not_a"], values["p_a_given_b"]]
    names = [say(f"choices.event.{event}") for event in PIECES]
    lit = list(PIECES).index(state.event)
    about = say("about_square", name=names[lit], chance=chances[2 + lit], **numbers)
    layers = square(state, values, PIECES[state.event], Role.DATA, names[lit])
    plot = Plot(*sides(state, values), layers, title=say("all_days"), about=about, edits=("p_b",))
    bars = BarList(
        ["A", "B", *names],
        [BarSeries(say("probability"), [float("nan") if p is None else p for p in chances], full_scale=1)],
        lit=2 + lit,
        about=say("about_bars", **numbers),
    )
    formula = "impossible_b" if state.event == "conditional" and not state.p_b else f"{state.event}_formula"
    relation = "independent" if values["independent"] else "disjoint" if values["disjoint"] else "dependent"
    readouts = [say(formula, **numbers), say("product", **numbers), say(relation)]
    return Scene(Panels([plot, bars], "across", (3, 2)), values, readouts)


def uncertain(state: Settings) -> bool:
    return 0 < state.p_a < 1 and 0 < state.p_b < 1


LESSON = Lesson(
    "events",
    Settings,
    scene,
    challenges=(
        Challenge(
            "disjoint",
            lambda state, values: uncertain(state) and values["disjoint"] and values["p_union"] == 0.7,
            {"p_both": "0", "p_b": "0.25"},
        ),
        Challenge(
            "independent",
            lambda state, values: uncertain(state) and values["independent"],
            {"p_a": "0.5", "p_b": "0.5"},
        ),
        Challenge(
            "one_way",
            lambda state, values: values["p_a_given_b"] == 1 and values["p_b_given_a"] == 0.5,
            {"p_a": "0.5", "p_b": "0.25"},
        ),
    ),
    source=(complement, union, given, overlap_range),
)
