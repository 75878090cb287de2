"""One distribution sliding across another, and parcels falling on streets."""

import numpy as np

from probtui.math.distributions.discrete import Binomial
from probtui.math.distributions.sums import pair_chances, visit_chance
from probtui.math.numerics.arrays import Array
from probtui.math.sampling.seeds import generator
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.layers import Area, Bars, Layer, Marks, Note, Role, Rule
from probtui.model.phrase import Words, say

MOST_LABELLED = 14  # Places on an axis that have room for a label each


def values_of(masses: Array) -> Array:
    return np.arange(1, masses.size + 1)


def beside(x: Array, masses: Array, side: int, role: Role, label: Words) -> list[Layer]:
    """Bars on one side of their values, to leave room for a second series."""
    places = x + 0.2 * side
    heights = zip(places.tolist(), masses.tolist(), strict=True)
    notes = [Note(at, 0, say("plain", x=mass), role=role, name="heights") for at, mass in heights if mass]
    return [Bars(places, masses, 0.38, role=role, label=label), *notes]


def slide_plot(first: Array, second: Array, total: int) -> Plot:
    """Y is drawn backwards from the total, so that each y stands beside the x that it needs."""
    x, y, pairs = values_of(first), values_of(second), pair_chances(first, second, total)
    top = 1.3 * max(first.max(), second.max())
    across = Axis(1.5 - second.size, first.size + second.size - 0.5, "x", ticks={at: str(at) for at in x.tolist()})
    layers = [*beside(x, first, -1, Role.DATA, "X"), *beside(total - y, second, 1, Role.CONTRAST, say("flipped"))]
    if pairs:
        layers.insert(0, Area([min(pairs) - 0.5, max(pairs) + 0.5], top, role=Role.PRIOR, faint=True))
    if across.high - across.low <= MOST_LABELLED:
        layers += [Note(total - value + 0.2, 0.97 * top, f"y={value}", role=Role.CONTRAST) for value in y.tolist()]
    about = say("about_slide", first=first, second=second, total=total, pairs=len(pairs))
    return Plot(across, Axis(0, top), layers, about=about, name="slide")


def total_plot(masses: Array, total: int) -> Plot:
    totals = values_of(masses)
    done, chosen = totals <= total, totals == total
    layers = [
        Bars(totals, masses, 0.7, role=Role.POSTERIOR, faint=True, name="ahead"),
        Bars(totals, np.where(done, masses, np.nan), 0.7, role=Role.POSTERIOR),
        Bars(totals, np.where(chosen, masses, np.nan), 0.7, role=Role.FOCUS, name="chosen"),
    ]
    across, upward = Axis(1.5, masses.size + 0.5, "s", whole=True), Axis(0, 1.1 * masses.max(), "P(X + Y = s)")
    return Plot(across, upward, layers, about=say("about_total", masses=masses[1:]), name="sum", edits=("total",))


def street_plot(streets: int, parcels: int, seed: int) -> Plot:
    """One day's parcels, stacked on their streets, under each street's indicator."""
    counts = np.bincount((generator(seed).random(parcels) * streets).astype(int), minlength=streets)
    x, top = values_of(counts), max(counts.max(), 4) * 1.3
    layers: list[Layer] = [Bars(x, counts, 0.6)]
    if streets <= MOST_LABELLED:
        for at, count in zip(x.tolist(), counts.tolist(), strict=True):
            role = Role.FOCUS if count else Role.PRIOR
            layers.append(Note(at, 0.97 * top, str(int(count > 0)), role=role, name="indicators"))
    across, upward = Axis(0.5, streets + 0.5, say("street"), whole=True), Axis(0, top, say("parcels"), whole=True)
    return Plot(across, upward, layers, about=say("about_streets", counts=counts), name="streets")


def visited_plot(masses: Array, parcels: int, mean: float) -> Plot:
    streets, x = masses.size - 1, np.arange(masses.size)
    independent = Binomial(streets, visit_chance(streets, parcels)).density(x)
    layers = [
        Bars(x, masses, 0.7, role=Role.POSTERIOR, label=say("true_count")),
        Marks(x, independent, "diamond", role=Role.CONTRAST, label=say("if_independent"), name="binomial"),
        Rule(x=mean, role=Role.TRUTH, label=say("mean")),
    ]
    across, upward = Axis(-0.5, streets + 0.5, say("visited"), whole=True), Axis(0, 1.1 * max(*masses, *independent))
    return Plot(across, upward, layers, about=say("about_visited", mean=mean), name="visited")
