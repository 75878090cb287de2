"""Hana stops a tram at a mark: bins sink, their heights per metre do not, and areas pile up into the CDF."""

from dataclasses import replace

import numpy as np

from probtui.lessons.pmf_pdf_cdf.demo import (
    SHAPES,
    Settings,
    area_plot,
    axis_of,
    cdf_plot,
    heights_plot,
    left_edges,
    masses_plot,
    places,
    results,
)
from probtui.math.sampling.histograms import histogram_density
from probtui.math.sampling.seeds import generator
from probtui.model.answers import Amount
from probtui.model.axis import Axis
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Bars, Layer, Line, Marks, Note, Role, Segments
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

STOPS = 100
SPOT, SLIVER = 0.5, 0.1


def in_metres(plot: Plot) -> Plot:
    return replace(plot, x=replace(plot.x, label=say("metres")))


def histogram(state: Settings) -> Plot:
    stops, left = SHAPES["gaussian"].z.sample(STOPS, generator(0)), left_edges(state)
    middles, edges = left + state.delta / 2, np.append(left, left[-1] + state.delta)
    shares = histogram_density(stops, edges) * state.delta
    counts = np.round(shares * STOPS)
    layers: list[Layer] = [Bars(middles, shares, state.delta)]
    for middle, share, count in zip(middles, shares, counts, strict=True):
        layers += [Note(middle, share, f"{count:.0f}/{STOPS}", rows_up=1)] if count else []
    about = say("about_histogram", counts=counts[counts > 0], stops=STOPS)
    return in_metres(Plot(axis_of(state), Axis(0, 0.5, say("share")), layers, about=about))


def masses(state: Settings) -> Plot:
    return in_metres(masses_plot(state, results(state)[1]))


def heights(state: Settings) -> Plot:
    return in_metres(heights_plot(state, results(state)[1]))


def area(state: Settings) -> Plot:
    return in_metres(area_plot(state, results(state)[1]))


def unscaled(state: Settings) -> Plot:
    plot = area(state)
    return replace(plot, y=replace(plot.y, ticks={0: "0", results(state)[1]["peak"]: "?"}))


def cdf(state: Settings) -> Plot:
    """The rise is named as the step's formula names it, without a itself."""
    plot = cdf_plot(state, results(state)[1])
    layers = [replace(layer, label="P(a < X ≤ b)") if layer.name == "rise" else layer for layer in plot.layers]
    return in_metres(replace(plot, layers=layers))


def piling_up(state: Settings) -> Panels:
    """The area up to b, beside the curve that it traces."""
    variable, across, b = SHAPES[state.shape], axis_of(state), state.b
    x, level = places(across), float(variable.cdf(b))
    so_far = np.append(x[x < b], b)
    under = [
        Area(so_far, variable.density(so_far), role=Role.POSTERIOR, label=say("up_to_b")),
        Line(x, variable.density(x), role=Role.TRUTH, label="p(x)"),
    ]
    traced = [
        Line(x, variable.cdf(x), role=Role.TRUTH, label="F(x)"),
        Segments(b, 0, b, level, role=Role.POSTERIOR),
        Marks(b, level, role=Role.POSTERIOR, label="F(b)"),
    ]
    density = Plot(across, Axis(0, 0.5, say("density")), under, about=say("about_up_to", b=b, level=level))
    rising = Plot(across, Axis(0, 1, "CDF"), traced, about=say("about_rising", b=b, level=level))
    return Panels([in_metres(density), in_metres(rising)])


def tram_facts(state: Settings) -> Values:
    at_spot = float(SHAPES[state.shape].density(SPOT))
    return {"stops": STOPS, "peak": results(state)[1]["peak"], "spot": SPOT, "sliver": SLIVER, "at_spot": at_spot}


def narrowing(end: Settings) -> list[Settings]:
    return [end.replace(delta=delta) for delta in (1, 0.5)]


BINS = View(settings={"delta": 1}, picture=masses, facts=tram_facts)
BARS = BINS.but(show="heights", picture=heights, about="about_bars")
UNDER_CURVE = BARS.but(show="heights curve", about="about_curve")
AREA = View(picture=area, facts=tram_facts)
AUTOPILOT = AREA.at(shape="narrow", a=0, b=0.1)
PILE = AREA.but(picture=piling_up).at(b=1)
CDF = AREA.but(show="cdf ends", picture=cdf, about="about_two_levels")

STEPS = (
    Read("histogram", BINS.but(picture=histogram)),
    Read("mass", BINS),
    Predict(
        "sink",
        BINS,
        Amount("bar_probability", form="chance", near=0.02),
        after=BINS.at(delta=0.2).but(motion=narrowing, pace=0.6),
    ),
    Do(
        "divide",
        BARS.but(controls="delta", readouts="per_metre"),
        lambda v: v["delta"] == 0.2,
        {"delta": "0.2"},
        after=UNDER_CURVE.but(controls="delta", readouts="per_metre"),
    ),
    Read("density", UNDER_CURVE.at(delta=0.2)),
    Check(
        "sliver",
        AREA.at(a=SPOT - SLIVER / 2, b=SPOT + SLIVER / 2).but(about="about_sliver"),
        Amount(
            lambda v: v["at_spot"] * SLIVER,
            {"height": "at_spot", "divided": lambda v: v["at_spot"] / SLIVER},
            form="chance",
        ),
    ),
    Read("area", AREA.at(a=SPOT).but(motion={"b": SPOT})),
    Predict("tall", AUTOPILOT.but(picture=unscaled, about="about_flat"), Amount("peak"), after=AUTOPILOT),
    Read("cumulative", PILE.but(motion={"b": -3}, pace=0.15)),
    Do("median", PILE.at(b=-0.4).but(controls="b", readouts="up_to_here"), lambda v: v["cdf_b"] == 0.5, {"b": "0"}),
    Check(
        "subtract",
        CDF,
        Amount("probability", {"only_b": "cdf_b", "beyond_a": lambda v: 1 - v["cdf_a"]}, form="chance"),
        after=CDF.but(show="cdf ends rise"),
    ),
    Predict(
        "jump",
        AREA.but(show="area curve", about="about_bell"),
        Amount("point_mass", form="chance", near=0.05),
        after=CDF.but(show="cdf", about="about_leap").at(shape="mixed"),
    ),
    Read("summary", PILE),
)
