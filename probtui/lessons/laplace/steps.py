"""A robot's two sensors: equal variances hide unequal tails, and the loss that forgives them finds the median."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from probtui.lessons.laplace.demo import Settings, height_axis, loss_plot, tail_plot
from probtui.math.distributions.heavy_tails import both_tails, matching_gaussian
from probtui.math.distributions.real_line import Laplace
from probtui.math.moments.summaries import middle_two, sample_mean
from probtui.math.numerics.arrays import Array
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import Panels, Plot
from probtui.model.layers import Area, Layer, Line, Marks, Note, Role, Rule, Segments
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

SONAR = Laplace()
LASER = matching_gaussian(SONAR)
ERROR = Axis(-6, 6, say("error"))
FAR = 4  # Standard deviations
CRASH, TENTH = FAR * LASER.sigma, SONAR.b * math.log(10)  # One of the sonar's errors in ten is beyond the second
READINGS, WILDER = np.array([1.0, 2, 3, 6, 13]), np.array([1.0, 2, 3, 6, 33])
TRIPS = np.array([1.0, 1, 1, 1, 11])


def densities(across: Axis, upward: Axis) -> Plot:
    x = np.union1d(across.grid(), 0)
    layers = [
        Area(x, LASER.density(x), faint=True, label=say("laser")),
        Line(x, SONAR.density(x), role=Role.TRUTH, label=say("sonar")),
        *(Rule(x=side * LASER.sigma, role=Role.PRIOR, label="±σ", name="band") for side in (-1, 1)),
        *(
            Rule(x=side * size, role=Role.PRIOR, label=say("either_way", size=size), name=name)
            for name, size in (("crash", CRASH), ("tenth", TENTH))
            for side in (-1, 1)
        ),
    ]
    return Plot(across, upward, layers, about=say("about_sensors"), name="sensors")


def sensors(_state: Settings) -> Panels:
    return Panels([densities(ERROR, height_axis(SONAR)), tail_plot(SONAR, LASER)], "across", weights=(3, 2))


def on_log_axis(_state: Settings) -> Plot:
    ticks = {10.0**-power: f"1/{10**power:,}" for power in range(1, 6)}
    plot = densities(Axis(-10, 10, ERROR.label), Axis(1e-5, 1, say("log_density"), log=True, ticks=ticks))
    return replace(plot, layers=plot.layers[:2], about=say("about_log_sensors"))


def sensor_facts(_state: Settings) -> Values:
    heavy, light = (both_tails(noise, CRASH) for noise in (SONAR, LASER))
    return {
        "sigma": LASER.sigma,
        "far": FAR,
        "ratio": heavy / light,
        "sonar_one_in": round(1 / heavy),
        "laser_one_in": int(round(1 / light, -2)),
        "crash": CRASH,
        "tenth": TENTH,
        "thrice": 3 * TENTH,
        "thrice_one_in": round(1 / both_tails(SONAR, 3 * TENTH)),
    }


def losses(_state: Settings) -> Plot:
    plot = loss_plot(SONAR, LASER, 0, Axis(-8, 8, ERROR.label))
    lines = [layer for layer in plot.layers if isinstance(layer, Line)]
    return replace(plot, layers=lines, about=say("about_losses"), edits=(), title=say("minus_log"))


def shapes_and_losses(state: Settings) -> Panels:
    return Panels([densities(ERROR, height_axis(SONAR)), losses(state)])


def trips(_state: Settings) -> Plot:
    layers = [
        Rule(x=sample_mean(TRIPS), role=Role.CONTRAST, label=say("trips_mean"), name="estimates"),
        Rule(x=float(middle_two(TRIPS)[0]), role=Role.ESTIMATE, label=say("trips_median"), name="estimates"),
        Marks(TRIPS, np.arange(1, TRIPS.size + 1)),
    ]
    across, upward = Axis(0, 12, say("minutes"), whole=True), Axis(0.5, TRIPS.size + 0.5, say("trip"), whole=True)
    return Plot(across, upward, layers, about=say("about_trips", readings=TRIPS))


def summaries(readings: Array) -> Callable[[Settings], Values]:
    def facts(state: Settings) -> Values:
        distances = np.abs(readings - state.x)
        return {
            "readings": readings,
            "wild": readings[-1],
            "wilder": WILDER[-1],
            "distances": distances,
            "mae": sample_mean(distances),
            "mean": sample_mean(readings),
            "median": float(middle_two(readings)[0]),
            "below": int(np.sum(readings < state.x)),
            "above": int(np.sum(readings > state.x)),
        }

    return facts


def gaps(readings: Array) -> Callable[[Settings], Plot]:
    """Each reading on a row of its own, tied to the estimate."""

    def picture(state: Settings) -> Plot:
        rows, mean = np.arange(readings.size), sample_mean(readings)
        layers: list[Layer] = [
            Rule(x=state.x, role=Role.ESTIMATE, label=say("estimate")),
            Segments(readings, rows, state.x, rows, role=Role.TRUTH, label=say("absolute_error")),
            Marks(readings, rows, label=say("readings")),
            Rule(x=mean, role=Role.CONTRAST, label=say("their_mean"), name="mean"),
        ]
        for reading, row in zip(readings.tolist(), rows.tolist(), strict=True):
            side = -1 if reading < state.x else 1  # The number stands away from the line
            layers.append(Note(reading + side * readings[-1] / 35, row, f"{reading:g}"))
        across, upward = Axis(0, 1.1 * readings[-1], say("to_wall")), Axis(-0.5, readings.size - 0.5, ticks={})
        return Plot(across, upward, layers, about=say("about_gaps", readings=readings, x=state.x))

    return picture


SENSORS = View("sensors", picture=sensors, facts=sensor_facts, about="about_sensors")
BAND = SENSORS.but(show="sensors band")
TAILS = SENSORS.but(show="sensors tail", about="about_both")
GAPS = View("", settings={"x": 5}, picture=gaps(READINGS), facts=summaries(READINGS), about="about_gaps")
AT_MEDIAN = GAPS.at(x=3)
ESTIMATE = {"x": {"caption": "estimate", "symbol": ""}}  # The steps keep the letter x for an error
BATTERY = View("", picture=trips, facts=summaries(TRIPS), about="about_trips")

STEPS = (
    Read("sensors", SENSORS),
    Read("formula", SENSORS),
    Predict("near", BAND, Options("same more fewer", "more")),
    Predict("far", SENSORS.but(show="sensors crash"), Amount("ratio", near=20), after=TAILS),
    Check(
        "tenfold",
        SENSORS.but(show="sensors tenth"),
        Amount(
            "thrice_one_in",
            {
                "tripled": lambda v: 3 * 10,
                "squared": lambda v: 10**2,
                "rounded": lambda v: round(1 / both_tails(SONAR, round(v["thrice"], 1))),
            },
            form="count",
        ),
    ),
    Read("log_axis", View(picture=on_log_axis)),
    Read("losses", View(picture=losses)),
    Check(
        "mae",
        GAPS,
        Amount(
            "mae",
            {
                "sum": lambda v: v["distances"].sum(),
                "signed": lambda v: v["mean"] - v["x"],
                "squared": lambda v: np.mean(v["distances"] ** 2),
            },
        ),
    ),
    Do(
        "least",
        GAPS.but(controls="x", relabel=ESTIMATE, readouts="mae_here"),
        lambda v: v["x"] == v["median"],
        {"x": "3"},
    ),
    Read("votes", AT_MEDIAN.but(motion={"x": 5}, readouts="sides")),
    Predict(
        "wilder",
        AT_MEDIAN,
        Options("follows creeps stays", "stays"),
        after=AT_MEDIAN.but(show="mean", picture=gaps(WILDER), facts=summaries(WILDER)),
    ),
    Check("battery", BATTERY, Options("squared absolute either", "squared"), after=BATTERY.but(show="estimates")),
    Read("summary", View("sensors loss", picture=shapes_and_losses, about="about_summary")),
)
