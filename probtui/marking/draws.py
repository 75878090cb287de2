"""How a sampler's wrong draws differ from right ones."""

from collections.abc import Callable

import numpy as np

from probtui.marking.values import as_python
from probtui.math.numerics.arrays import Array
from probtui.model.phrase import Phrase, say

PLAIN = 0.3  # Of the right standard deviation: a difference that is far beyond chance
NUDGE = 1e-9


def telling_statistic(ours: Array, theirs: Array, cdf: Callable[[Array], Array]) -> tuple[Phrase, Phrase]:
    """Right, then theirs: the mean or the deviation if it is plainly off, or else the share that differs most."""
    plain = PLAIN * ours.std()
    digits = -int(np.floor(np.log10(plain)))  # Enough to show that much; more would be noise
    for name, statistic in (("mean", np.mean), ("sd", np.std)):
        with np.errstate(all="ignore"):
            right, got = float(statistic(ours)), float(statistic(theirs))
        if abs(got - right) > plain:
            return say(f"labs:draws.{name}", value=round(right, digits)), say(
                f"labs:draws.{name}", value=round(got, digits)
            )
    places = np.unique(np.round(np.append(ours, theirs), digits))
    edges = places - NUDGE, places + NUDGE
    counted = np.searchsorted(np.sort(theirs), edges) / theirs.size
    shares = np.array([[below, upto - below, 1 - upto] for below, upto in (map(cdf, edges), counted)])
    side, at = np.unravel_index(np.abs(shares[0] - shares[1]).argmax(), shares[0].shape)
    key, place = f"labs:draws.{('below', 'equal', 'above')[side]}", as_python(float(places[at]))
    wanted, found = (say(key, percent=round(100 * share), place=place) for share in shares[:, side, at].tolist())
    return wanted, found
