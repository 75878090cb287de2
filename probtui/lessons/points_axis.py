"""The axis along which a set of points is edited."""

import math
from collections.abc import Sequence

from probtui.model.axis import Axis, round_up
from probtui.model.cell_controls import Points


def axis_for(control: Points, places: Sequence[float], label: str) -> Axis:
    """It covers the cursor's reach: the control's range or, once the places are far outside that, their own."""
    span = control.high - control.low
    if max((control.high, *places)) - min((control.low, *places)) <= 2 * span:
        return Axis(control.low, control.high, label).holding(places)
    least, most = min(places), max(places)
    unit = round_up(max((most - least or span) / 3, abs(most) * 1e-12))
    return Axis((math.floor(least / unit) - 1) * unit, (math.ceil(most / unit) + 1) * unit, label)
