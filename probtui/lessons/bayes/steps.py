"""A coin from the ground: three candidates in a table, then every θ at once, and two people who come to agree."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from probtui.lessons.bayes.demo import TOSSES, Settings, back_to_the_prior, scene, toss
from probtui.math.distributions.bounded import Beta
from probtui.math.estimation.bayes import bayes_rule, credible_interval, lands_heads, updated
from probtui.math.estimation.evidence import beta_evidence, likelihood_times_prior
from probtui.math.estimation.likelihood import bernoulli_log_likelihood
from probtui.math.numerics.arrays import floats
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import BarList, BarSeries, Plot
from probtui.model.layers import Bars, Line, Role, Rule
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

CANDIDATES, PRIORS = floats([0.2, 0.5, 0.8]), floats([0.1, 0.8, 0.1])
STRIPS, PARAMETERS, PIECES_A_DAY = 10, 30, 1e9 * 24 * 3600
CATO = Beta(2, 10)
RUN = {"theta": 0.7, "seed": 0}  # Pinned, as the words tell how it ends
HEADS_IN_RUN = sum(lands_heads(RUN["theta"], one, int(RUN["seed"])) for one in range(TOSSES))


def table_facts(state: Settings) -> Values:
    likelihoods = np.exp(bernoulli_log_likelihood(state.heads, state.tails, CANDIDATES))
    products = PRIORS * likelihoods
    columns = {"candidates": CANDIDATES, "priors": PRIORS, "likelihoods": likelihoods, "products": products}
    posteriors = bayes_rule(PRIORS, likelihoods)
    last_row = {"last_product": products[-1], "last_posterior": posteriors[-1]}
    return columns | last_row | {"evidence": float(products.sum()), "posteriors": posteriors}


def table(state: Settings) -> BarList:
    facts = table_facts(state)
    columns = (
        ("priors", "prior_share", Role.PRIOR),
        ("likelihoods", "explains", Role.DATA),
        ("products", "short_product", Role.ESTIMATE),
        ("posteriors", "posterior_share", Role.POSTERIOR),
    )
    series = [BarSeries(say(label), facts[name], role, full_scale=1, name=name) for name, label, role in columns]
    return BarList([say("candidate", theta=theta) for theta in CANDIDATES], series, about=say("about_shares", **facts))


def belief_facts(state: Settings) -> Values:
    posterior = updated(Beta(state.a, state.b), state.heads, state.tails)
    low, high = credible_interval(posterior).tolist()
    return {"low": low, "high": high, "total": posterior.a + posterior.b}


def beliefs(state: Settings) -> Plot:
    """The demo's plot, with the mean marked."""
    plot = scene(state).picture
    assert isinstance(plot, Plot)
    mean = updated(Beta(state.a, state.b), state.heads, state.tails).mean
    return replace(plot, layers=[*plot.layers, Rule(x=mean, role=Role.ESTIMATE, label=say("balance"), name="mean")])


def area_facts(state: Settings) -> Values:
    return {
        "evidence": beta_evidence(Beta(state.a, state.b), state.heads, state.tails),
        "count": STRIPS,
        "trillion_years": STRIPS**PARAMETERS / (PIECES_A_DAY * 365.25) / 1e12,
        "in_a_day": math.floor(math.log(PIECES_A_DAY, STRIPS)),
        "in_a_life": math.floor(math.log(PIECES_A_DAY * 365.25 * 80, STRIPS)),
    }


def strips(state: Settings) -> Plot:
    along, middles = Axis(0, 1, "θ"), (np.arange(STRIPS) + 0.5) / STRIPS
    curve, heights = (
        likelihood_times_prior(Beta(state.a, state.b), state.heads, state.tails, x) for x in (along.grid(), middles)
    )
    layers = [
        Bars(middles, heights, 0.9 / STRIPS, faint=True, role=Role.ESTIMATE, label=say("strips", count=STRIPS)),
        Line(along.grid(), curve, role=Role.ESTIMATE),
    ]
    return Plot(along, Axis(0, 0.1, say("product")), layers, about=say("about_area", **area_facts(state)))


def cato_facts(state: Settings) -> Values:
    cato = {"cato_a": CATO.a, "cato_b": CATO.b, "cato_mean": updated(CATO, state.heads, state.tails).mean}
    return cato | {"count": state.heads + state.tails, "last": TOSSES}


def two_beliefs(state: Settings) -> Plot:
    along = Axis(0, 1, "θ")
    people = (("livia", Beta(state.a, state.b), Role.POSTERIOR), ("cato", CATO, Role.CONTRAST))
    curves = [
        Line(along.grid(), updated(prior, state.heads, state.tails).density(along.grid()), role=role, label=say(name))
        for name, prior, role in people
    ]
    truth = Rule(x=state.theta, role=Role.TRUTH, label=say("truth"), name="truth")
    upward = Axis(0, 11, say("after_tosses", count=state.heads + state.tails))
    return Plot(along, upward, [*curves, truth], about=say("about_posterior"))


def toss_by_toss(end: Settings) -> Iterator[Settings]:
    state = back_to_the_prior(end)
    while following := toss(state):
        yield state
        state = following


TABLE = View("priors", settings={"heads": 3, "tails": 0}, picture=table, facts=table_facts, about="about_candidates")
EXPLAINED = TABLE.but(show="priors likelihoods", about="about_explained")
BELIEFS = View("prior", picture=beliefs, facts=belief_facts, about="about_prior")
UPDATE = BELIEFS.but(show="prior likelihood posterior", about="about_update")
MEAN = BELIEFS.but(show="posterior mean", about="about_mean")
TWO = View("", settings={**RUN, "heads": 0, "tails": 0}, picture=two_beliefs, facts=cato_facts, about="about_two")

STEPS = (
    Read("coin", TABLE),
    Predict(
        "three_heads",
        EXPLAINED,
        Amount(lambda v: v["posteriors"][-1], form="percent", near=0.08),
        after=TABLE.but(show="priors likelihoods posteriors", about="about_shares"),
    ),
    Check(
        "evidence",
        TABLE.but(show="priors likelihoods products", about="about_products"),
        Amount("evidence", {"unweighted": lambda v: v["likelihoods"].sum(), "largest": lambda v: v["products"].max()}),
    ),
    Read("rule", TABLE.but(show=None, about="")),
    Read("beta", BELIEFS),
    Check(
        "exponents",
        BELIEFS.but(show="prior likelihood", about="about_both"),
        Amount("posterior_a", {"exponent": lambda v: v["posterior_a"] - 1, "heads": "heads"}, form="count"),
        after=UPDATE.but(lit="posterior"),
    ),
    Predict("hard", View(picture=strips, facts=area_facts), Options("ages lifetime day second", "ages")),
    Predict(
        "next_toss",
        BELIEFS.but(show="posterior", about="about_posterior"),
        Amount("posterior_mean", form="chance", near=0.035),
        after=MEAN,
        mark="x",
    ),
    Read("interval", MEAN.but(show="posterior interval")),
    Do(
        "doubter",
        MEAN.but(show="prior posterior mean", controls="b", readouts="update"),
        lambda v: v["posterior_mean"] == 0.5,
        {"b": "5"},
    ),
    Predict(
        "agree",
        TWO,
        Amount(lambda v: v["posterior_mean"] - v["cato_mean"], near=0.02),
        after=TWO.at(heads=HEADS_IN_RUN, tails=TOSSES - HEADS_IN_RUN).but(show=None, motion=toss_by_toss),
    ),
    Read("summary", UPDATE.but(show="prior likelihood posterior interval")),
)
