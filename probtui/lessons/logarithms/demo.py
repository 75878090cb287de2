"""Logarithms: on a ruler of logs, multiplying is laying lengths end to end."""

import math

import numpy as np

from probtui.math.information.entropy import in_bits
from probtui.math.refreshers.logarithms import in_base, log_of_product, log_sum_exp, logarithm
from probtui.model.axis import Axis, round_up
from probtui.model.controls import Choice, Number
from probtui.model.expression import RAISED
from probtui.model.figures import Figure, Panels, Plot, Sheet
from probtui.model.layers import Layer, Line, Marks, Note, Role, Segments
from probtui.model.lesson import Challenge, Lesson, Scene, Values, sweep
from probtui.model.phrase import Phrase, Words, say
from probtui.model.state import State

BASES = {"e": math.e, "2": 2, "10": 10}
LOGS = {"e": "log", "2": "log₂", "10": "log₁₀"}
STOPS = (0.1, 0.125, 0.2, 0.25, 0.4, 0.5, 0.8, 1, 1.25, 1.5, 2, 2.5, math.e, 3, 4, 5, 6, 8, 10, 12, 16)
FAR = (-1e300, 1e300)
RULER, TOP = 5.5, 7  # Heights: the numbers stand above their ruler, and the arrows lie below it

B = Number(3, 0.1, 16, STOPS, symbol="b", limits=FAR)


class Settings(State):
    a = Number(4, 0.1, 16, STOPS, symbol="a", limits=FAR)
    b = B
    base = Choice("e", tuple(BASES))


def raised(base: str, power: int) -> str:
    return base + str(power).translate(RAISED).replace("-", "⁻")


def number_at(base: str, power: int) -> Words:
    """What the ruler of numbers says at a whole log."""
    if abs(power * math.log10(BASES[base])) > 3.1 or (base == "e" and power < -3):
        return raised(base, power)
    if base == "e":
        return say("rounded", x=math.exp(power))
    return str(int(base) ** power) if power >= 0 else f"1/{int(base) ** -power}"


def arrow(start: float, end: float, row: float, role: Role, name: str, text: Words, gap: float) -> list[Layer]:
    head = Marks(end, row, "right" if end > start else "left" if end < start else "dot", role=role, name=name)
    note = Note(max(start, end) + gap, row, text, "left", role=role, name=name)
    return [Segments(start, row, end, row, role=role, name=name), note, head]


def rulers(state: Settings, span: Axis, most_marks: int) -> Plot:
    """Numbers above, their logs below, and each factor as an arrow. Both factors are positive."""
    first, second = (in_base(math.log(x), BASES[state.base]) for x in (state.a, state.b))
    both = first + second
    span = span.holding([first, both])
    stride = round(round_up(max((span.high - span.low) / most_marks, 1)))
    powers = range(math.ceil(span.low / stride) * stride, math.floor(span.high) + 1, stride)
    margin = (span.high - span.low) / most_marks
    layers: list[Layer] = [
        Segments(span.low, RULER, span.high, RULER, role=Role.PRIOR),
        Marks(list(powers), RULER, "tick", role=Role.PRIOR),
        *(Note(power, RULER, number_at(state.base, power), rows_up=1, role=Role.TRUTH) for power in powers),
        Segments(both, 0, both, RULER, dashed=True, role=Role.POSTERIOR, name="product"),
        *arrow(0, first, 4.2, Role.DATA, "first", say("times", x=state.a), margin / 3),
        *arrow(first, both, 2.8, Role.CONTRAST, "second", say("times", x=state.b), margin / 3),
        *arrow(0, both, 1.4, Role.POSTERIOR, "product", say("both"), margin / 3),
    ]
    ticks: dict[float, Words] = {power: say("plain", x=power) for power in powers}
    across = Axis(span.low - margin / 3, span.high + 1.3 * margin, LOGS[state.base], ticks=ticks)
    about = say("about_rulers", a=state.a, b=state.b, first=first, second=second, both=both)
    return Plot(across, Axis(0, TOP, say("numbers"), ticks={}), layers, about=about, name="rulers")


def mirror(state: Settings) -> Plot:
    """The log and the power that undoes it: each is the other with x and y swapped."""
    base, logs = BASES[state.base], np.linspace(-14, 8, 177)
    layers: list[Layer] = [
        Line([-3, 8], [-3, 8], dashed=True, role=Role.PRIOR),
        Line(logs, base**logs, role=Role.ESTIMATE, label=f"{state.base}ˣ"),
        Line(base**logs, logs, role=Role.TRUTH, label=f"{LOGS[state.base]} x"),
    ]
    if (log := logarithm(state.a, base)) is not None:
        layers.append(Marks([state.a, log], [log, state.a]))
    about = say("about_mirror", a=state.a, log=log)
    return Plot(Axis(-2, 6, "x"), Axis(-2, 6), layers, equal=True, about=about, name="mirror")


def power_of_ten(natural_log: float) -> Phrase:
    """A number of any size, from its log."""
    log = round(in_base(natural_log, 10), 11)
    if -4 <= log < 6:
        return say("plain", x=math.exp(natural_log))
    return say("scientific", digits=10 ** (log % 1), power=raised("10", math.floor(log)))


def scene(state: Settings) -> Scene:
    a, b, base = state.a, state.b, BASES[state.base]
    whole = log_of_product(a, b)
    values = {
        "log_product": whole,
        "log_a": logarithm(a),
        "log_b": logarithm(b),
        "bits": None if whole is None else in_bits(whole),
        "log_product_in_base": None if whole is None else in_base(whole, base),
    }
    numbers = {
        **values,
        "a": a,
        "b": b,
        "log": LOGS[state.base],
        "first": logarithm(a, base),
        "second": logarithm(b, base),
    }
    figure: Figure
    if whole is None or a < 0:
        why = say("why_undefined", x=min(a, b))
        figure, readouts = Sheet((), [[why]], title=say("no_log"), about=why), [say("product_only", **numbers)]
    else:
        figure = rulers(state, Axis(-1, 2) if base == 10 else Axis(-2, 4), 6)
        readouts = [
            say("rule", **numbers),
            say("undone", product=power_of_ten(whole), **numbers),
            say("units", **numbers),
        ]
    return Scene(Panels([figure, mirror(state)], weights=(3, 2), weights_down=(2, 3)), values, readouts)


def facts() -> Values:
    return {"nat_in_bits": in_bits(1), "small": logarithm(1.01), "together": log_sum_exp(-1000, -1000)}


LESSON = Lesson(
    "logarithms",
    Settings,
    scene,
    challenges=(
        Challenge(
            "undo", lambda state, values: state.a == 0.8 and values["log_product"] == 0, {"a": "0.8", "b": "1.25"}
        ),
        Challenge(
            "halfway", lambda state, values: state.a == state.b and values["bits"] == -4, {"a": "0.25", "b": "0.25"}
        ),
        Challenge(
            "tenfold",
            lambda state, values: (
                state.base == "10" and min(state.a, state.b) > 2 and values["log_product_in_base"] == 1
            ),
            {"b": "2.5", "base": "10"},
        ),
    ),
    source=(logarithm, in_base, log_of_product, log_sum_exp),
    facts=facts,
    playback=sweep(B, 0.25),
)
