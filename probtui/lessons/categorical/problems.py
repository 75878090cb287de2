"""Problems: Categorical and softmax."""

import math
from random import Random

import numpy as np

from probtui.lessons.random_shares import split_total
from probtui.math.information.softmax import softmax
from probtui.model.generators import by_level, one_false
from probtui.model.problem import Domain, Listed, Numeric, Pick, Symbolic


def target_loss(rng: Random) -> Numeric:
    shares, target = tuple(part / 50 for part in split_total(rng, 50, 3)), rng.randint(1, 3)
    p = shares[target - 1]
    return Numeric(
        {"shares": shares, "target": target, "p": p},
        -math.log(p),
        mistakes={"sign": math.log(p), "base_ten": -math.log10(p), "all_classes": -float(np.log(shares).sum())},
        demo={"logits": tuple(round(math.log(share), 5) for share in shares), "target": target},
    )


def predict_shift(rng: Random) -> Listed:
    base = rng.choice([-2000, -1000, 800, 1000, 3000])  # Beyond a calculator's exp
    logits = [base + gap for gap in rng.sample(range(5), 3)]
    shifted = [z - max(logits) for z in logits]
    weights = np.exp(shifted).tolist()
    return Listed(
        {"logits": logits, "shifted": shifted, "weights": weights, "total": sum(weights)},
        softmax(logits).tolist(),
        mistakes={
            "no_exp": [z / sum(logits) for z in logits],
            "flipped": softmax(np.negative(logits)).tolist(),
            "undivided": weights,
        },
        demo={"logits": tuple(map(float, logits))},
    )


def false_claim(rng: Random) -> Pick | None:
    classes, temperature, p = rng.randint(4, 12), rng.randint(2, 5), rng.randint(1, 30) / 100
    a, gap = -rng.randint(1, 4), rng.randint(1, 3)
    return one_false(
        rng,
        {"classes": classes, "a": a, "b": a - gap, "gap": gap, "temperature": temperature, "p": p},
        freedom=(classes - 1, classes),
        negative_logit=(math.exp(gap), a / (a - gap)),
        warmer=(math.exp(gap / temperature), math.exp(gap) / temperature),
        hot_is_uniform=(1 / classes, 0),
        loss=(-math.log(p), 1 - p),
    )


def class_probability(rng: Random) -> Numeric | None:
    temperature, target = rng.choice([0.25, 0.5, 2, 4]), rng.randint(1, 3)
    scaled = rng.sample(range(-1, 4), 3)
    if not sum(scaled):
        return None
    logits, weights = tuple(temperature * float(z) for z in scaled), np.exp(scaled).tolist()
    given = {"logits": logits, "temperature": temperature, "target": target}
    return Numeric(
        {**given, "weights": weights, "weight": weights[target - 1], "total": sum(weights)},
        float(softmax(scaled)[target - 1]),
        mistakes={
            "no_exp": scaled[target - 1] / sum(scaled),
            "no_temperature": float(softmax(logits)[target - 1]),
            "multiplied": float(softmax(logits, 1 / temperature)[target - 1]),
        },
        steps={
            "scaled": Listed({}, scaled, {"multiplied": [z * temperature for z in logits]}),
            "total": Numeric({}, sum(weights), {"exp_of_sum": math.exp(sum(scaled)), "no_exp": sum(scaled)}),
        },
        demo=given,
    )


def reheated(rng: Random) -> Listed:
    p, temperature = [part / 20 for part in split_total(rng, 20, 3)], rng.choice([0.25, 0.5, 2, 4])
    weights, logits = [share ** (1 / temperature) for share in p], np.log(p)
    slips = {"divided": [share / temperature for share in p], "multiplied": [share**temperature for share in p]}
    return Listed(
        {"p": p, "temperature": temperature, "power": 1 / temperature, "total": sum(weights)},
        softmax(logits, temperature).tolist(),
        mistakes={
            "unchanged": p,
            "as_logits": softmax(p, temperature).tolist(),
            "multiplied": softmax(logits, 1 / temperature).tolist(),
        },
        steps={"weights": Listed({}, weights, slips)},
        demo={"logits": tuple(logits.round(5).tolist()), "temperature": temperature},
    )


def find_temperature(rng: Random) -> Numeric:
    p, q, times = rng.randint(6, 14) / 20, rng.randint(2, 12) / 100, rng.choice([2, 3, 4, 5, 10, 20, 50])
    gap, wanted = math.log(p / q), math.log(times)
    return Numeric(
        {"p": p, "q": q, "times": times, "gap": gap, "wanted": wanted},
        gap / wanted,
        mistakes={"multiplied": wanted / gap, "no_logs": p / q / times},
        steps={
            "gap": Numeric({}, gap, {"difference": p - q, "ratio": p / q}),
            "wanted": Numeric({}, wanted, {"ratio": times, "base_ten": math.log10(times)}),
        },
    )


def contrastive_loss(rng: Random) -> Symbolic:
    lead = rng.randint(1, 8)
    behind = rng.randint(1, 9 - lead)
    own, other, gap = (behind + lead) / 10, behind / 10, lead / 10
    symbols: dict[str, Domain] = {"n": range(2, 30), "τ": (0.3, 2)}
    top, rival, rivals = f"exp({own}/τ)", f"exp({other}/τ)", f"n*exp(-{gap}/τ)"
    total = Symbolic(
        {}, f"{top}+n*{rival}", {"rivals_only": f"n*{rival}", "inside": f"{top}+exp({other}n/τ)"}, symbols=symbols
    )
    return Symbolic(
        {"own": own, "other": other},
        f"log(1+{rivals})",
        {"rivals_only": f"log({rivals})", "one_rival": f"log(1+exp(-{gap}/τ))", "sign": f"-log(1+{rivals})"},
        symbols=symbols,
        steps={
            "total": total,
            "share": Symbolic({}, f"1/(1+{rivals})", {"rival": f"{rival}/({top}+n*{rival})"}, symbols=symbols),
        },
    )


PROBLEMS = by_level(
    [target_loss, predict_shift, false_claim], [class_probability, reheated], [find_temperature, contrastive_loss]
)
