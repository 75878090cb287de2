"""A farm's two crops: deviations make rectangles, and their mean area is what a sum of variances leaves out."""

from dataclasses import dataclass, replace

import numpy as np

from probtui.lessons.covariance.demo import Settings, ellipses, scene
from probtui.math.distributions.real_line import Normal
from probtui.math.moments.covariance_matrix import CovarianceMatrix
from probtui.math.moments.pairs import deviation_products, variance_of_sum
from probtui.math.moments.summaries import sample_correlation, sample_covariance, sample_mean
from probtui.math.numerics.arrays import Array
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Panels, Plot, figures_in
from probtui.model.layers import Area, Cloud, Layer, Line, Marks, Note, Role, Rule
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

WHEAT, BARLEY = np.array([7, 9, 10, 11, 13]), np.array([4, 7, 6, 5, 8])
RAIN, HARVEST = np.array([30, 40, 50, 60, 70]), np.array([4, 7, 8, 7, 4])
SACKS_PER_TONNE = 10


@dataclass(frozen=True, eq=False)
class Years:
    """Five equally likely pairs, and the labels of their axes."""

    x: Array
    y: Array
    across: str
    upward: str

    def facts(self, _state: Settings) -> Values:
        products = deviation_products(self.x, self.y)
        return {
            "xs": self.x,
            "ys": self.y,
            "mean_x": sample_mean(self.x),
            "mean_y": sample_mean(self.y),
            "products": products,
            "total": products.sum(),
            "cov": sample_covariance(self.x, self.y),
            "corr": sample_correlation(self.x, self.y),
        }

    def plot(self, state: Settings) -> Plot:
        facts = self.facts(state)
        mean_x, mean_y = facts["mean_x"], facts["mean_y"]
        layers: list[Layer] = [
            Rule(x=mean_x, role=Role.TRUTH),
            Rule(y=mean_y, role=Role.TRUTH, label=say("means")),
            Marks(self.x, self.y),
        ]
        for x, y, product in zip(self.x, self.y, facts["products"], strict=True):
            if product:
                role, label = (Role.DATA, say("agree")) if product > 0 else (Role.CONTRAST, say("disagree"))
                area = say("signed" if product > 0 else "plain", x=product)
                layers += [
                    Area(sorted([x, mean_x]), y, mean_y, faint=True, role=role, label=label, name="products"),
                    Note((x + mean_x) / 2, (y + mean_y) / 2, area, role=role, name="products"),
                ]
        across, upward = around(self.x, 0.3, self.across), around(self.y, 0.25, self.upward)
        return Plot(across, upward, layers, about=say("about_rectangles", **facts), name="years")

    @property
    def dots(self) -> View:
        return View("years", picture=self.plot, facts=self.facts, about="about_years")

    @property
    def rectangles(self) -> View:
        return View(picture=self.plot, facts=self.facts)


def around(values: Array, margin: float, label: str) -> Axis:
    """A little off centre, so that values on the edges of cells all fall the same way."""
    spare = margin * float(np.ptp(values))
    ticks = {x: f"{x:g}" for x in (*values.tolist(), sample_mean(values))}
    return Axis(values.min() - 1.01 * spare, values.max() + 0.99 * spare, say(label), ticks=ticks)


def spreads(state: Settings) -> Values:
    larger, smaller = CovarianceMatrix(state.sigma_x, state.sigma_y, state.rho).eigenvalues()
    return {"var_x": state.sigma_x**2, "var_y": state.sigma_y**2, "larger": larger, "smaller": smaller}


def with_total(state: Settings) -> Panels:
    """The cloud, and the density of X + Y over that of X."""
    across, variance = Axis(-10, 10, say("deviation")), variance_of_sum(state.sigma_x, state.sigma_y, state.rho)
    x = across.grid(161)
    total = Normal(0, max(variance**0.5, 0.01)).density(x)  # A typed ρ of −1 leaves a spike
    layers = [
        Area(x, Normal(0, state.sigma_x).density(x), faint=True, role=Role.PRIOR, label=say("wheat_alone")),
        Line(x, total, role=Role.ESTIMATE, label=say("both_crops")),
    ]
    about = say("about_total", variance_of_sum=variance, **spreads(state))
    densities = Plot(across, Axis(0, 0.3, say("density")).up_to(total), layers, about=about)
    return Panels([next(figures_in(scene(state).picture)), densities], "across")


def z_scores(state: Settings) -> Plot:
    cloud = next(one for one in figures_in(scene(state).picture) if isinstance(one, Plot))
    return replace(cloud, x=Axis(-3, 3, "U"), y=Axis(-2.5, 2.5, "V"))


def with_axes(state: Settings) -> Panels:
    """The cloud, with its dots all alike, and beside it the axes, which would be lost among them."""
    cloud, axes = (one for one in figures_in(scene(state).picture) if isinstance(one, Plot))
    dots = [replace(one, role=Role.DATA, label="") for one in cloud.layers if isinstance(one, Cloud)]
    _, outline, *lines = ellipses(CovarianceMatrix(state.sigma_x, state.sigma_y, state.rho))
    named = [replace(line, label=say(name)) for line, name in zip(lines, ("long_axis", "short_axis"), strict=True)]
    return Panels(
        [replace(cloud, layers=[*dots, outline]), replace(axes, layers=[outline, *named], title="")], "across"
    )


TONNES = Years(WHEAT, BARLEY, "wheat_tonnes", "barley_tonnes")
SACKS = Years(SACKS_PER_TONNE * WHEAT, SACKS_PER_TONNE * BARLEY, "wheat_sacks", "barley_sacks")
WEATHER = Years(RAIN, HARVEST, "rain_cm", "harvest_tonnes")
CLOUD = View("cloud", settings={"rho": 0.6}, title="many_years", facts=spreads)
TOTAL = CLOUD.but(show=None, picture=with_total, title="two_crops", controls="rho", readouts="sum_here")
SCORES = CLOUD.but(picture=z_scores, title="z_scores", about="about_cloud").at(sigma_x=1, sigma_y=1, rho=-0.5)
AXES = CLOUD.but(show=None, picture=with_axes, about="about_rulers")
EQUAL = AXES.at(sigma_x=1.5, rho=0.3)

STEPS = (
    Read("harvests", TONNES.dots),
    Check(
        "mean_product",
        TONNES.rectangles,
        Amount(
            "cov", {"sum": "total", "unsigned": lambda v: abs(v["products"]).mean(), "four": lambda v: v["total"] / 4}
        ),
    ),
    Read("definition", TONNES.rectangles),
    Predict("units", TONNES.rectangles, Amount("cov"), after=SACKS.rectangles),
    Read("cloud", CLOUD.but(motion={"rho": 0}, pace=0.15)),
    Check(
        "correlation",
        CLOUD,
        Amount(
            "correlation",
            {
                "variances": lambda v: v["covariance"] / (v["var_x"] * v["var_y"]),
                "added": lambda v: v["covariance"] / (v["sigma_x"] + v["sigma_y"]),
            },
        ),
    ),
    Read("sums", CLOUD),
    Do("hedge", TOTAL.at(sigma_y=2, rho=0.3), lambda v: v["variance_of_sum"] == v["var_x"], {"rho": "-0.5"}),
    Check(
        "bound",
        SCORES,
        Amount("correlation", {"zero": lambda v: 0, "undivided": lambda v: 2 * v["correlation"]}),
        after=SCORES.at(rho=-1).but(about="about_line"),
    ),
    Predict("rain", WEATHER.dots, Amount("corr", near=0.1), after=WEATHER.rectangles),
    Read("matrix", CLOUD),
    Read("axes", AXES),
    Predict("tilt", EQUAL.but(about="about_weak"), Options("steeper same flatter", "same"), after=EQUAL.at(rho=0.9)),
    Read("summary", CLOUD),
)
