"""Couriers with the same mean and variance: a cube tells which way they lean, a fourth power how far they stray."""

from dataclasses import dataclass, replace

import numpy as np

from probtui.lessons.moments.demo import FUNCTIONS, Settings, scene
from probtui.math.distributions.positive import Gamma
from probtui.math.distributions.real_line import Normal
from probtui.math.moments.gaussian_parts import kurtosis_within
from probtui.math.moments.summaries import GAUSSIAN_KURTOSIS, expectation, finite_moment
from probtui.math.numerics.arrays import Array
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Panels, Plot, figures_in
from probtui.model.layers import Area, Bars, Layer, Line, Marks, Note, Role, Rule, Segments
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

MEAN, SD = 5, 2
DAYS = Axis(0, 10.5, say("days"), ticks={day: str(day) for day in range(11)})
Z = Axis(-2.5, 2.75, "z")
HOURS_A_DAY, LOST_CHANCE, LOST_Z = 24, 0.001, 20


@dataclass(frozen=True)
class Courier:
    name: str
    days: tuple[int, ...]
    chances: tuple[float, ...]
    role: Role

    @property
    def z(self) -> Array:
        return (np.array(self.days) - MEAN) / SD

    def bars(self, in_z: bool) -> list[Layer]:
        places = self.z if in_z else np.array(self.days)
        layers: list[Layer] = [Bars(places, self.chances, 0.3 if in_z else 0.6, role=self.role, label=say(self.name))]
        return layers + [
            Note(x, p, f"{p:g}", rows_up=1, role=self.role) for x, p in zip(places, self.chances, strict=True)
        ]


SWIFT = Courier("swift", (4, 9), (0.8, 0.2), Role.DATA)
HERON = Courier("heron", (1, 6), (0.2, 0.8), Role.CONTRAST)
OWL = Courier("owl", (1, 5, 9), (0.125, 0.75, 0.125), Role.ESTIMATE)


def couriers(*shown: Courier, in_z: bool = True) -> View:
    """Their bars, and the first one's numbers."""
    first = shown[0]
    facts = {
        "mu": MEAN,
        "sd": SD,
        "z": first.z,
        "chances": np.array(first.chances),
        "cube": finite_moment("skewness", first.days, first.chances),
        "fourth": finite_moment("kurtosis", first.days, first.chances),
        "cubes": first.z**3,
        "cube_terms": first.z**3 * first.chances,
    }
    layers = [layer for courier in shown for layer in courier.bars(in_z)]
    across = replace(Z, ticks={z: say("plain", x=z) for z in (0, *first.z.tolist())}) if in_z else DAYS
    if not in_z:
        layers.append(Rule(x=MEAN, role=Role.PRIOR, label="μ"))
    about = say("about_z", **facts) if in_z else say("about_days")
    plot = Plot(across, Axis(0, 1, say("probability"), ticks={}), layers, about=about)
    return View(picture=lambda _state: plot, facts=lambda _state: facts)


def cubed(_state: Settings) -> Plot:
    terms = SWIFT.z**3 * SWIFT.chances
    layers: list[Layer] = [Rule(y=0, role=Role.PRIOR), Segments(SWIFT.z, 0, SWIFT.z, terms), Marks(SWIFT.z, terms)]
    for z, term in zip(SWIFT.z.tolist(), terms.tolist(), strict=True):
        layers.append(Note(z + 0.15, term, say("plain", x=term), "left"))
    across = replace(Z, ticks={z: say("plain", x=z) for z in (0, *SWIFT.z.tolist())})
    return Plot(across, Axis(-0.3, 1.7, "P(z)·z³"), layers, about=say("about_cubed", z=SWIFT.z, terms=terms))


def filled(plot: Plot) -> Plot:
    """The story compares shapes, so the curve keeps the whole height as k grows."""
    top = 1.1 * max(np.nanmax(np.abs(layer.y)) for layer in plot.layers if isinstance(layer, Line))
    return replace(plot, y=replace(plot.y, low=-top if plot.y.low else 0, high=top))


def depots(state: Settings) -> Panels:
    plots = (one for one in figures_in(scene(state).picture) if isinstance(one, Plot))
    density, _, product = (replace(plot, x=replace(plot.x, label=DAYS.label)) for plot in plots)
    product = replace(product, y=replace(product.y, label=f"{FUNCTIONS[state.moment]}·p(x)"))
    return Panels([filled(density), filled(product)], "across")


def bell_plot(power: int, top: float, name: str) -> Plot:
    """z to this power times the Gaussian density, with the part within one σ set apart."""
    parts = ((-4.5, -1, Role.CONTRAST, "outer"), (-1, 1, Role.DATA, "inner"), (1, 4.5, Role.CONTRAST, "outer"))
    layers = []
    for low, high, role, label in parts:
        z = np.linspace(low, high, 71)
        layers.append(Area(z, z**power * Normal().density(z), role=role, label=say(label)))
    return Plot(Axis(-4.5, 4.5, "z"), Axis(0, top, say(name)), layers, about=say(f"about_{name}"), name=name)


def bells(_state: Settings) -> Panels:
    return Panels([bell_plot(0, 0.42, "bell"), bell_plot(4, 0.9, "fourth")])


def bell_facts(_state: Settings) -> Values:
    return {"within": Normal().between(-1, 1), "share": kurtosis_within(1) / GAUSSIAN_KURTOSIS}


def lost_facts(_state: Settings) -> Values:
    return {"one_in": round(1 / LOST_CHANCE), "far": LOST_Z} | {
        f"adds_{power}": expectation(LOST_Z**power, LOST_CHANCE) for power in (2, 4)
    }


DEPOTS = View(picture=depots, relabel={"shape": {"caption": "depots"}})
BELL = View("bell", picture=bells, facts=bell_facts)

STEPS = (
    Read("couriers", couriers(SWIFT, HERON, in_z=False)),
    Read("standardised", couriers(SWIFT)),
    Predict(
        "sign",
        couriers(SWIFT),
        Options("negative zero positive", "positive"),
        after=couriers(SWIFT).but(picture=cubed),
    ),
    Check(
        "heron",
        couriers(HERON),
        Amount(
            "cube",
            {
                "sign": lambda v: -v["cube"],
                "unweighted": lambda v: v["cubes"].mean(),
                "sizes": lambda v: np.abs(v["cube_terms"]).sum(),
            },
        ),
    ),
    Read("depots", DEPOTS.but(show="density", about="about_depots")),
    Read("recipe", DEPOTS.but(facts=lambda state: {"sd": Gamma(state.shape).sd})),
    Predict(
        "hours",
        DEPOTS.but(facts=lambda _state: {"hours": HOURS_A_DAY}),
        Options("same scaled cubed", "same"),
    ),
    Do(
        "more_depots",
        DEPOTS.but(controls="shape", readouts="skewness_here"),
        lambda v: abs(v["skewness"] - 0.4) < 0.001,
        {"shape": "25"},
    ),
    Check(
        "owl",
        couriers(OWL),
        Amount(
            "fourth",
            {"cancelled": "cube", "one_side": lambda v: v["fourth"] / 2, "unweighted": lambda v: np.mean(v["z"] ** 4)},
        ),
    ),
    Predict("middle", BELL, Amount("share", form="percent", near=0.04), after=BELL.but(show=None)),
    Read("excess", DEPOTS.at(moment="kurtosis")),
    Check(
        "lost",
        View("", facts=lost_facts),
        Amount("adds_4", {"square": "adds_2", "unweighted": lambda v: v["far"] ** 4}),
    ),
    Read("summary", DEPOTS),
)
