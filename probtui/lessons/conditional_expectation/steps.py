"""One delivery time for each distance: the price of a miss decides which, and the slices' means add up."""

from dataclasses import replace

import numpy as np

from probtui.lessons.conditional_expectation.demo import POINTS, Settings, scene, slice_density
from probtui.math.moments.skewed_regression import SkewedRegression
from probtui.math.moments.summaries import expectation
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Panels, Plot, figures_in
from probtui.model.layers import Area, Line, Marks, Role, Rule
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

DAYS = Axis(0, 16, say("days"))
NUDGE = 0.1
DISTANCES, SHARES = np.array([2, 4]), np.array([2, 1]) / 3


def parcels(state: Settings) -> Panels:
    """The demo in the story's words, with the slice split at the guess."""
    cloud, cut, loss = (one for one in figures_in(scene(state).picture) if isinstance(one, Plot))
    model = SkewedRegression(state.noise)
    split = float(np.clip(state.guess, model.least(state.x), DAYS.high))
    layers = [
        *(
            replace(one, label=say("guess")) if one.name == "guess" else one
            for one in cut.layers
            if one.name != "density"
        ),
        Area(*slice_density(model, state.x, DAYS.low, DAYS.high), name="density"),
        Area(*slice_density(model, state.x, DAYS.low, split), role=Role.ESTIMATE, label=say("sooner"), name="sooner"),
    ]
    cloud = replace(cloud, x=replace(cloud.x, label=say("distance")), y=DAYS)
    cut = replace(cut, x=DAYS, y=Axis(0, 0.35), layers=layers, title=say("slice_at", x=state.x))
    return Panels(
        [cloud, cut, replace(loss, y=replace(loss.y, high=35) if state.loss == "squared" else loss.y)], "across"
    )


def parcel_facts(state: Settings) -> Values:
    model = SkewedRegression(state.noise)
    above = float(model.share_above(state.x, state.guess))
    later = round(100 * above)
    return {
        "points": POINTS,
        "soonest": float(model.least(state.x)),
        "below": 1 - above,
        "sooner": 100 - later,
        "later": later,
        "gap": abs(float(model.mean(state.x)) - state.guess),
    }


def route_facts(state: Settings) -> Values:
    means = SkewedRegression(state.noise).mean(DISTANCES)
    return {"means": means, "short_mean": means[0], "long_mean": means[1], "overall": expectation(means, SHARES)}


def routes(state: Settings) -> Plot:
    """Two slices, each scaled by its share, and their sum."""
    model, facts, y = SkewedRegression(state.noise), route_facts(state), DAYS.grid()
    short, long = (p * model.relative_density(x, y) / state.noise for x, p in zip(DISTANCES, SHARES, strict=True))
    layers = [
        Area(y, short + long, faint=True, role=Role.PRIOR, label="p(y)"),
        Line(y, np.where(y >= model.least(DISTANCES[0]), short, np.nan), label=say("short_route")),
        Line(y, np.where(y >= model.least(DISTANCES[1]), long, np.nan), role=Role.CONTRAST, label=say("long_route")),
        Marks(facts["means"], 0, "fulcrum", role=Role.TRUTH, label=say("route_means")),
        Rule(x=facts["overall"], role=Role.ESTIMATE, label="E[Y]", name="overall"),
    ]
    return Plot(DAYS, Axis(0, 0.25, say("density")), layers, about=say("about_routes", **facts), name="routes")


PARCELS = View("cloud", settings={"noise": 3}, picture=parcels, facts=parcel_facts, about="about_parcels")
SLICE = PARCELS.but(show="slice density mean", about="about_density").at(guess=5)
SIDES = SLICE.but(show="slice density sooner guess")
GUESSING = SLICE.but(show="slice loss density guess", controls="guess", readouts="loss_now", about="about_guess")
PARABOLA = SLICE.but(show="slice loss density guess mean curve", about="about_loss")
BOTH_CENTRES = PARABOLA.but(show="slice loss density mean median curve least")
FAR = SLICE.but(show="slice density mean guess").at(x=4, guess=6)
ROUTES = View("routes", settings=PARCELS.settings, picture=routes, facts=route_facts, about="about_routes")
WINTER = PARCELS.at(noise=4)

STEPS = (
    Read("parcels", PARCELS),
    Read("slice", SLICE.but(show="cloud cut slice density")),
    Read("mean", SLICE.but(show="cloud cut slice density mean", about="about_curve", motion={"x": 0}, pace=0.1)),
    Predict(
        "beaten",
        SLICE,
        Amount("below", form="percent", near=0.05),
        after=SLICE.but(show="slice density sooner mean median", about="about_slice"),
    ),
    Do(
        "squared",
        GUESSING.at(guess=2.5),
        lambda v: v["gap"] < 0.01,
        {"guess": "5"},
        after=PARABOLA.but(controls="guess", readouts="loss_now"),
    ),
    Read("why_mean", PARABOLA),
    Check(
        "far",
        FAR,
        Amount(
            "expected_loss",
            {
                "bias_only": lambda v: v["gap"] ** 2,
                "unsquared": lambda v: v["conditional_variance"] + v["gap"],
                "squared_twice": lambda v: v["conditional_variance"] ** 2 + v["gap"] ** 2,
            },
        ),
        after=PARABOLA.at(x=4, guess=6),
    ),
    Predict(
        "absolute",
        SLICE.but(show="slice density mean median"),
        Options("mean median peak", "median"),
        after=BOTH_CENTRES.at(loss="absolute"),
    ),
    Check(
        "why_median",
        SIDES,
        Amount(
            lambda v: NUDGE * (v["was_sooner"] - v["was_later"]),
            {"gains_only": lambda v: NUDGE * v["was_sooner"], "all_gain": lambda v: NUDGE * 100},
        ),
        after=SIDES.but(show="slice density sooner guess median", about="about_slice").at(guess=4.1),
    ),
    Check(
        "routes",
        ROUTES,
        Amount(
            "overall",
            {"unweighted": lambda v: v["means"].mean(), "swapped": lambda v: expectation(v["means"], SHARES[::-1])},
        ),
        after=ROUTES.but(show=None),
    ),
    Read("tower", ROUTES.but(show=None)),
    Check(
        "floor",
        WINTER,
        Amount("least_loss", {"zero": lambda v: 0, "sd": "noise"}),
        after=WINTER.but(show="cloud mean", about="about_curve"),
    ),
    Read("summary", PARCELS.but(show="cloud mean median", about="about_centres")),
)
