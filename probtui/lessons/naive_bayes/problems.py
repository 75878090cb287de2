"""Problems: Naive Bayes."""

import math
from fractions import Fraction
from random import Random

from probtui.math.estimation.naive_bayes import smoothed
from probtui.model.generators import by_level
from probtui.model.problem import Listed, Numeric, Symbolic


def smoothed_word(rng: Random) -> Numeric:
    count, alpha = rng.randint(0, 9), rng.choice([0.5, 1, 2])
    total, vocabulary = rng.choice([60, 80, 120, 150, 200]), rng.choice([20, 30, 40, 50])
    return Numeric(
        {"count": count, "alpha": alpha, "total": total, "vocabulary": vocabulary},
        float(smoothed(count, total, vocabulary, Fraction(alpha))),
        {"raw": count / total, "same_total": (count + alpha) / total, "two": (count + alpha) / (total + 2 * alpha)},
    )


def add_weights(rng: Random) -> Numeric | None:
    start, weights = -rng.randint(5, 20) / 10, [rng.choice([-1, 1, 1]) * rng.randint(3, 18) / 10 for _ in range(3)]
    total = round(start + sum(weights), 1)
    if not 0 < abs(total) <= 2.5:
        return None
    odds = math.exp(total)
    return Numeric(
        {"start": start, "weights": weights, "total": total, "odds": odds},
        odds / (1 + odds),
        {"odds": odds, "no_prior": 1 / (1 + math.exp(-sum(weights))), "ham": 1 / (1 + odds)},
    )


def two_words(rng: Random) -> Numeric:
    prior = rng.choice([0.1, 0.2, 0.3, 0.4])
    a, b, c, d = (rng.randint(*span) / 100 for span in ((4, 9), (1, 4), (1, 3), (2, 6)))
    angry, calm = prior * a * b, (1 - prior) * c * d
    return Numeric(
        {"prior": prior, "rest": 1 - prior, "a": a, "b": b, "c": c, "d": d, "angry": angry, "calm": calm},
        angry / (angry + calm),
        {"no_prior": a * b / (a * b + c * d), "odds": angry / calm},
        steps={
            "angry": Numeric({}, angry, {"likelihood": a * b, "added": prior * (a + b)}),
            "calm": Numeric({}, calm, {"same_prior": prior * c * d}),
        },
    )


def three_topics(rng: Random) -> Listed:
    prior = rng.choice([[0.5, 0.3, 0.2], [0.2, 0.2, 0.6], [0.25, 0.5, 0.25], [0.1, 0.4, 0.5]])
    goal, vote = ([x / 10 for x in rng.sample(range(1, 5), 3)] for _ in range(2))

    def products(power: int, priors: list[float]) -> list[float]:
        return [p * g**power * v for p, g, v in zip(priors, goal, vote, strict=True)]

    def shares(weights: list[float]) -> list[float]:
        return [weight / sum(weights) for weight in weights]

    joint = products(2, prior)
    return Listed(
        {"prior": prior, "goal": goal, "vote": vote, "evidence": sum(joint)},
        shares(joint),
        {"once": shares(products(1, prior)), "no_prior": shares(products(2, [1, 1, 1])), "joint": joint},
        steps={"joint": Listed({}, joint, {"once": products(1, prior)})},
    )


def copied_feature(rng: Random) -> Symbolic:
    against, copies, ratio = rng.randint(2, 9), rng.randint(2, 5), {"r": (1.2, 3.0)}
    power = f"r^{copies}"
    return Symbolic(
        {"against": against, "copies": copies},
        f"{power}/({power}+{against})",
        {"truth": f"r/(r+{against})", "odds": f"{power}/{against}", "added": f"{copies}r/({copies}r+{against})"},
        symbols=ratio,
        steps={"odds": Symbolic({}, f"{power}/{against}", {"added": f"{copies}r/{against}"}, symbols=ratio)},
    )


def absent_sign(rng: Random) -> Numeric:
    sick, well = rng.choice([6, 8]), rng.choice([10, 14, 18])
    spots, wilt, well_wilt = rng.randint(3, sick - 1), rng.randint(4, sick - 1), rng.randint(1, 4)
    one = Fraction(1)
    a, b = (float(smoothed(count, sick, 2, one)) for count in (spots, sick - wilt))
    c, d = (float(smoothed(count, well, 2, one)) for count in (0, well - well_wilt))

    def posterior(if_sick: float, if_well: float) -> float:
        return sick * if_sick / (sick * if_sick + well * if_well)

    numbers = {"sick": sick, "well": well, "spots": spots, "wilt": wilt, "well_wilt": well_wilt}
    return Numeric(
        numbers | {"a": a, "b": b, "c": c, "d": d, "if_sick": a * b, "if_well": c * d},
        posterior(a * b, c * d),
        {"ignored": posterior(a, c), "no_prior": a * b / (a * b + c * d), "unsmoothed": 1},
        steps={
            "sick": Numeric({}, a * b, {"ignored": a, "present": a * (1 - b)}),
            "well": Numeric({}, c * d, {"unsmoothed": 0, "ignored": c}),
        },
    )


PROBLEMS = by_level([smoothed_word, add_weights], [two_words, three_topics, copied_feature], [absent_sign])
