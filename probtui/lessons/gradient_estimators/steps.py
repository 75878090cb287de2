"""A putting robot: which way to move its aim, when every putt is random."""

from dataclasses import replace

from probtui.lessons.gradient_estimators.demo import STEPS as LAST_STEP
from probtui.lessons.gradient_estimators.demo import Settings, loss_plot
from probtui.math.distributions.real_line import Normal
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.layers import Area, Line, Marks, Role
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

NUDGE = 0.4
WOBBLE, SHORT_PUTT = 0.4, -2


def green(state: Settings) -> Plot:
    plot, names = loss_plot(state), {Role.FOCUS: say("aim"), Role.DATA: say("putts")}
    layers = [replace(layer, label=names.get(layer.role, layer.label)) for layer in plot.layers]
    return replace(plot, x=replace(plot.x, label=say("metres")), layers=layers)


def nudged(state: Settings) -> Plot:
    across = Axis(-3, 5, say("metres"))
    z = across.grid(161)
    before, after = (Normal(mu, state.sigma).density(z) for mu in (state.mu, state.mu + NUDGE))
    layers = [
        Area(z, before, faint=True, label=say("before")),
        Line(z, after, role=Role.FOCUS, label=say("after")),
        Marks(SHORT_PUTT, 0, role=Role.CONTRAST, label=say("short_putt"), name="putt"),
    ]
    return Plot(across, Axis(0, 0.45, say("density")), layers, about=say("about_nudged"))


def wobble_facts(state: Settings) -> Values:
    return {"wobble": WOBBLE, "z": state.mu + state.sigma * WOBBLE}


def short_facts(state: Settings) -> Values:
    return {"z": SHORT_PUTT, "loss": SHORT_PUTT**2, "score": (SHORT_PUTT - state.mu) / state.sigma**2}


# The seed keeps every putt on the same axes while the aim slides
GREEN = View(settings={"seed": 0}, picture=green)
ONE_BAND = View("estimates reparameterised", title="one_putt_each", about="about_one_band")
BANDS = View("estimates reparameterised score", readouts="steady noisy")
NUDGED = View("", picture=nudged, about="about_nudged")

STEPS = (
    Read("robot", GREEN),
    Check(
        "slope",
        GREEN.at(mu=1.5),
        Amount("true_gradient", {"loss": "expected_loss", "with_sigma": lambda v: 2 * (v["mu"] + v["sigma"])}),
    ),
    Read("slide", GREEN.but(motion={"mu": -1.0}, pace=0.12)),
    Check(
        "one_putt",
        GREEN.but(facts=wobble_facts),
        Amount(lambda v: 2 * v["z"], {"loss": lambda v: v["z"] ** 2, "noise_only": lambda v: 2 * WOBBLE}),
        after=ONE_BAND.but(facts=wobble_facts),
    ),
    Read("blind", NUDGED),
    Read("log_trick", NUDGED),
    Check(
        "short_putt",
        NUDGED.but(show="putt", facts=short_facts),
        Amount(lambda v: v["loss"] * v["score"], {"score": "score", "reversed": lambda v: -v["loss"] * v["score"]}),
    ),
    Predict(
        "price",
        ONE_BAND,
        Amount(lambda v: v["variance_score"] / v["variance_reparameterised"], near=2),
        after=BANDS,
    ),
    Predict("steadier", BANDS, Options("falls same rises", "rises"), after=BANDS.at(sigma=0.1)),
    Do(
        "baseline",
        BANDS.but(controls="baseline", readouts="noisy"),
        lambda v: v["variance_score"] < 14.1,
        {"baseline": "4"},
    ),
    Read(
        "race",
        View(settings={"view": "descent", "mu": 2.5, "step": LAST_STEP, "seed": 0}, motion={"step": 0}, pace=0.15),
    ),
    Check("clubs", View(""), Options("slide score neither", "score")),
    Read("vae", ONE_BAND),
    Read("summary", BANDS.but(readouts="")),
)
