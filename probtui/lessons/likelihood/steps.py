"""Three noisy readings of one position: score each candidate by the product of their densities."""

from probtui.lessons.likelihood.demo import POINTS, Settings
from probtui.math.distributions import Normal
from probtui.model.answers import Amount, Options
from probtui.model.lesson import Values
from probtui.model.step import Check, Do, Predict, Read, View


def heights(state: Settings) -> Values:
    return {"heights": Normal(state.mu, state.sigma).density(state.points), "n": len(state.points)}


HEIGHTS = View("candidate readings bell heights", facts=heights, about="about_heights")
BOTH = HEIGHTS.but(show=None, about="").at(mu=1)
BEST = BOTH.but(show="candidate readings bell heights likelihood peak your_mu", about="about_curve")
OTHERS = View("", settings={"points": (3, 4, 11), "mu": 6})

STEPS = (
    Read("readings", HEIGHTS.but(show="candidate readings", title="street", about="about_readings")),
    Read("candidate", HEIGHTS.but(lit="heights")),
    Check("product", HEIGHTS, Amount("likelihood", {"added": lambda v: v["heights"].sum()})),
    Read("name", HEIGHTS.at(mu=-1).but(motion={"mu": 0}, readouts="product just_result")),
    Do(
        "climb",
        HEIGHTS.at(mu=-1).but(controls="mu", readouts="product just_result"),
        lambda v: abs(v["mu"] - v["mle"]) < 0.05,
        {"mu": "1"},
        after=BEST.but(controls="mu", readouts="product just_result"),
    ),
    Predict("area", BEST, Amount("area", near=0.05), after=BOTH.but(lit="area")),
    Read("logs", BOTH),
    Check("best", OTHERS, Amount("mle", {"middle": lambda v: v["points"][1]})),
    Predict(
        "more_data",
        BOTH,
        Options("higher same lower", "lower"),
        after=BOTH.at(points=POINTS.default * 4),
    ),
    Read("summary", BOTH),
)
