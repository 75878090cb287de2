"""Problems: Base rates."""

from random import Random

from probtui.lessons.random_shares import split_total
from probtui.math.estimation.bayes import bayes_rule
from probtui.model.generators import by_level, one_false
from probtui.model.phrase import say
from probtui.model.problem import Listed, Numeric, Pick, Symbolic


def screening(rng: Random) -> tuple[float, float, float]:
    """A prevalence, a sensitivity and a specificity."""
    prevalence = rng.choice([0.01, 0.02, 0.03, 0.04, 0.05, 0.08, 0.1])
    return prevalence, rng.choice([0.6, 0.7, 0.75, 0.8, 0.9, 0.95]), rng.choice([0.8, 0.85, 0.9, 0.95, 0.98])


def settings(prevalence: float, sensitivity: float, specificity: float) -> dict[str, float]:
    return {"prevalence": prevalence, "sensitivity": sensitivity, "specificity": specificity}


def chance(odds: float) -> float:
    return odds / (1 + odds)


def from_odds(rng: Random) -> Numeric:
    against, ratio = rng.choice([9, 19, 24, 39, 49, 99, 199]), rng.choice([3, 4, 5, 6, 8, 10, 12, 15, 20, 30])
    return Numeric(
        {"against": against, "ratio": ratio},
        chance(ratio / against),
        mistakes={"odds": ratio / against, "no_base_rate": chance(ratio), "before": chance(1 / against)},
    )


def false_claim(rng: Random) -> Pick | None:
    base, caught, cleared = screening(rng)
    hits, alarms, misses = base * caught, (1 - base) * (1 - cleared), base * (1 - caught)
    ratio = caught / (1 - cleared)
    shares = {"hits": hits, "alarms": alarms, "misses": misses, "negative": 1 - hits - alarms, "alarm": 1 - cleared}
    return one_false(
        rng,
        {**settings(base, caught, cleared), **shares},
        transposed=(hits / (hits + alarms), caught),
        negative=(misses / (1 - hits - alarms), 1 - caught),
        positive=(hits + alarms, hits),
        accuracy=(1 - base, 0.5),
        ratio=(ratio, caught / cleared),
        repeated=(1, ratio),
    )


def one_positive(rng: Random) -> Numeric:
    base, caught, cleared = screening(rng)
    test, hits, alarms = settings(base, caught, cleared), base * caught, (1 - base) * (1 - cleared)
    positive = {"ill_only": hits, "cleared": hits + (1 - base) * cleared, "unweighted": caught + 1 - cleared}
    return Numeric(
        {**test, "well": 1 - base, "alarm": 1 - cleared, "hits": hits, "positive": hits + alarms},
        chance(hits / alarms),
        mistakes={"sensitivity": caught, "joint": hits, "odds": hits / alarms},
        steps={
            "hits": Numeric({}, hits, {"sensitivity": caught}, lesson="conditional"),
            "positive": Numeric({}, hits + alarms, positive),
        },
        demo=test,
    )


def two_positives(rng: Random) -> Numeric:
    base, caught, cleared = screening(rng)
    test, alarm = settings(base, caught, cleared), 1 - cleared
    twice, once = [caught**2, alarm**2], chance(base * caught / ((1 - base) * alarm))
    hits, alarms = base * twice[0], (1 - base) * twice[1]
    return Numeric(
        {
            **test,
            "well": 1 - base,
            "alarm": alarm,
            "ill_twice": twice[0],
            "well_twice": twice[1],
            "hits": hits,
            "positive": hits + alarms,
        },
        chance(hits / alarms),
        mistakes={"one_test": once, "either": 1 - (1 - once) ** 2, "no_base_rate": 1 - twice[1]},
        steps={
            "twice": Listed(
                {}, twice, {"once": [caught, alarm], "not_cleared": [twice[0], 1 - cleared**2]}, lesson="independence"
            ),
            "positive": Numeric(
                {}, hits + alarms, {"squared": (base * caught + (1 - base) * alarm) ** 2, "ill_only": hits}
            ),
        },
        demo={**test, "positives": 2},
    )


def best_improvement(rng: Random) -> Listed:
    """Either change multiplies the odds by a factor that does not depend on the prevalence."""
    caught, more_caught = rng.choice([(0.9, 0.99), (0.8, 0.96), (0.6, 0.9), (0.4, 0.8), (0.3, 0.9), (0.2, 0.8)])
    cleared, more_cleared = rng.choice([(0.9, 0.95), (0.9, 0.98), (0.96, 0.98), (0.97, 0.99)])
    base = rng.choice([0.005, 0.01, 0.02, 0.04, 0.05])
    test, before = settings(base, caught, cleared), base / (1 - base)
    alarm, less_alarm = 1 - cleared, 1 - more_cleared
    ratios = [more_caught / alarm, caught / less_alarm]
    odds = [before * ratio for ratio in ratios]
    numbers = {
        "new_sensitivity": more_caught,
        "new_specificity": more_cleared,
        "alarm": alarm,
        "less_alarm": less_alarm,
    }
    working = say("factors", true=more_caught / caught, false=alarm / less_alarm)
    return Listed(
        {**test, **numbers, "well": 1 - base, "ratios": ratios, "odds": odds, "working": working},
        [chance(one) for one in odds],
        mistakes={"odds": odds, "no_base_rate": [chance(ratio) for ratio in ratios]},
        steps={"ratios": Listed({}, ratios, {"specificity": [more_caught / cleared, caught / more_cleared]})},
        demo=test,
    )


def which_grower(rng: Random) -> Listed:
    shares = [share / 100 for share in split_total(rng, 100, 3, unit=10)]
    rates = [rate / 100 for rate in rng.sample(range(5, 41, 5), 3)]
    seen = [rate * (1 - rate) for rate in rates]
    joints = [share * one for share, one in zip(shares, seen, strict=True)]
    misread = {"first_only": rates, "any_order": [2 * one for one in seen]}
    return Listed(
        {"shares": shares, "rates": rates, "joints": joints, "total": sum(joints)},
        bayes_rule(shares, seen).tolist(),
        mistakes={
            "joint": joints,
            "no_base_rate": [one / sum(seen) for one in seen],
            "first_only": bayes_rule(shares, rates).tolist(),
        },
        steps={
            "seen": Listed({}, seen, misread, lesson="independence"),
            "total": Numeric({}, sum(joints), {"unweighted": sum(seen), "averaged": sum(seen) / 3}),
        },
    )


def lucky_guesses(rng: Random) -> Symbolic:
    options, questions, share = rng.randint(2, 5), rng.randint(2, 5), {"p": (0.1, 0.9)}
    ways = options**questions
    passes = f"p+(1-p)/{ways}"
    return Symbolic(
        {"options": options, "questions": questions, "ways": ways, "passes": f"p + (1 − p)/{ways}"},
        f"{ways}p/(1+{ways - 1}p)",
        {"odds": f"{ways}p/(1-p)", "one_question": f"{options}p/(1+{options - 1}p)", "no_base_rate": f"1-1/{ways}"},
        symbols=share,
        steps={
            "luck": Numeric({}, 1 / ways, {"one_question": 1 / options}, lesson="independence"),
            "passes": Symbolic({}, passes, {"unweighted": f"p+1/{ways}", "careful_only": "p"}, symbols=share),
        },
    )


PROBLEMS = by_level(
    [from_odds, false_claim], [one_positive, two_positives, best_improvement], [which_grower, lucky_guesses]
)
