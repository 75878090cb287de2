"""Three couriers: the one with the most late parcels is not the one most likely to be late."""

from collections.abc import Callable
from typing import Any

from probtui.lessons.conditional.demo import Settings
from probtui.lessons.shared_table import Story, hill_plot, spoken_bars
from probtui.math.tables.joint import factorise, factors, marginal_y
from probtui.math.tables.smooth import Hill
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.cell_controls import JointTable
from probtui.model.figures import BarSeries, Grid, Panels, Plot
from probtui.model.layers import Area, Line, Role, Rule
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

SHOP = Story("courier", "bike van drone", "arrival", "early on_time late")
PARCELS = JointTable(((10, 15, 0), (4, 45, 1), (6, 15, 4)))
COURIER = {"caption": "courier", "value_names": tuple(map(say, SHOP.columns.split()))}
STORM = JointTable(((10, 18, 0), (4, 50, 0), (6, 12, 0)))
TRIPS = Hill(x=3, y=30, slope=7, x_peak=0.4, y_peak=0.08)
KM, MINUTES = Axis(0, 6, say("km")), Axis(0, 60, say("minutes"))


def parcel_facts(state: Settings) -> Values:
    _, given_courier = factorise(state.table.joint)
    late = dict(zip(SHOP.columns.split(), given_courier[-1].tolist(), strict=True))
    return {
        **SHOP.facts(state.table),
        **{f"late_if_{name}": share for name, share in late.items()},
        "late_row": list(late.values()),
        "late_sum": sum(late.values()),
    }


def parcels(margins: str, **details: Any) -> Callable[[Settings], Grid]:
    return lambda state: SHOP.grid(state.table.joint, "parcels_title", margins, **details)


def sliced(before: bool = False, asked: bool = False) -> Callable[[Settings], Panels]:
    """The table with one slice lit, and that slice rescaled. `before` adds the marginal."""

    def picture(state: Settings) -> Panels:
        joint, at, by_column = state.table.joint, state.at - 1, state.given == "x"
        known, others = (SHOP.columns, SHOP.rows) if by_column else (SHOP.rows, SHOP.columns)
        name, names = say(known.split()[at]), [say(key) for key in others.split()]
        _, conditional = factorise(joint if by_column else joint.T)
        label = say(f"given_{state.given}", name=name)
        series = [BarSeries(label, conditional[:, at], Role.POSTERIOR, 1, asked=range(len(names) * asked))]
        series += [BarSeries("P(y)", marginal_y(joint), Role.PRIOR, 1)] * before
        grid = parcels(state.given, **{"lit_column" if by_column else "lit_row": at})(state)
        return Panels([grid, spoken_bars(names, series, say("only", name=name))])

    return picture


def every_slice(**details: Any) -> Callable[[Settings], Grid]:
    return lambda state: SHOP.grid(factors(state.table.joint, "x")[1], "slices_title", role=Role.POSTERIOR, **details)


def trips(rescaled: bool) -> Callable[[Settings], Panels]:
    """The slider that picks a column picks a distance here."""

    def picture(state: Settings) -> Panels:
        y = MINUTES.grid()
        layers = [Area(y, TRIPS.density(state.at, y), role=Role.FOCUS, label=say("raw_slice", at=state.at))]
        curve = Line(y, TRIPS.conditional(state.at, y), role=Role.POSTERIOR, label=say("scaled_slice", at=state.at))
        about = say("about_scaled" if rescaled else "about_slice", at=state.at)
        cut = Plot(MINUTES, Axis(0, 0.1), [*layers, *[curve] * rescaled], title=say("slice_title"), about=about)
        return Panels([hill_plot(TRIPS, KM, MINUTES, Rule(x=state.at, role=Role.FOCUS)), cut])

    return picture


def trip_facts(state: Settings) -> Values:
    return {
        "time": TRIPS.y,
        "height": float(TRIPS.density(state.at, TRIPS.y)),
        "area": float(TRIPS.marginal(state.at)),
        "rescaled": float(TRIPS.conditional(state.at, TRIPS.y)),
    }


SHOP_VIEW = View(settings={"table": PARCELS, "at": 1}, picture=parcels("y"), facts=parcel_facts)
BIKE = SHOP_VIEW.but(picture=sliced())
SLICE = View(settings={"at": 3}, picture=trips(rescaled=False), facts=trip_facts)

STEPS = (
    Read("parcels", SHOP_VIEW),
    Predict(
        "worst",
        SHOP_VIEW.but(picture=parcels("y", lit_row=2)),
        Options("bike van drone", "drone"),
        after=SHOP_VIEW.but(picture=parcels("x", lit_column=2)),
    ),
    Read("cut", SHOP_VIEW.but(picture=parcels("x", lit_column=0))),
    Check(
        "rescale",
        BIKE.but(picture=sliced(asked=True)),
        Amount(
            "late_if_bike",
            {"joint": "bike_late", "reversed": lambda v: v["bike_late"] / v["late"], "marginal": "late"},
            form="chance",
        ),
        after=BIKE,
    ),
    Read("rule", BIKE),
    Do(
        "good_news",
        SHOP_VIEW.at(at=3).but(picture=sliced(before=True), controls="at", relabel={"at": COURIER}),
        lambda v: v["conditional"][-1] < v["late"],
        {"at": "2"},
    ),
    Predict(
        "across",
        SHOP_VIEW.but(picture=parcels("xy")),
        Options("one free marginal", "free"),
        after=SHOP_VIEW.but(picture=every_slice(lit_row=2)),
    ),
    Check(
        "reverse",
        SHOP_VIEW.but(picture=parcels("xy")),
        Amount(
            lambda v: v["drone_late"] / v["late"], {"forward": "late_if_drone", "joint": "drone_late"}, form="chance"
        ),
        after=BIKE.at(given="y", at=3),
    ),
    Check(
        "storm",
        SHOP_VIEW.at(table=STORM).but(picture=parcels("xy", lit_column=2)),
        Options("zero undefined marginal", "undefined"),
    ),
    Read("distance", SLICE.but(motion={"at": 1}, pace=0.7)),
    Check(
        "density",
        SLICE,
        Amount("rescaled", {"joint": "height", "multiplied": lambda v: v["height"] * v["area"]}),
        after=SLICE.but(picture=trips(rescaled=True)),
    ),
    Read("summary", SHOP_VIEW.but(picture=every_slice())),
)
