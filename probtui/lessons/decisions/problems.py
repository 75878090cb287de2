"""Problems: From scores to decisions."""

import math
from random import Random

from probtui.math.information.decisions import best_threshold, break_even, sample_auc
from probtui.model.generators import by_level
from probtui.model.problem import Listed, Numeric, Symbolic


def from_counts(rng: Random) -> Listed:
    caught, missed, alarms, passed = rng.randint(20, 90), rng.randint(5, 40), rng.randint(5, 80), rng.randint(300, 900)
    precision, recall = caught / (caught + alarms), caught / (caught + missed)
    return Listed(
        {"caught": caught, "missed": missed, "alarms": alarms, "passed": passed},
        [precision, recall],
        {"swapped": [recall, precision], "specificity": [passed / (passed + alarms), recall]},
    )


def cutoff(rng: Random) -> Numeric:
    alarm, miss = rng.choice([2, 3, 4, 5, 6, 8, 12, 15]), rng.choice([20, 25, 30, 40, 45, 60, 70, 90, 120])
    answer = break_even(miss / alarm)
    return Numeric({"alarm": alarm, "miss": miss}, answer, {"half": 0.5, "swapped": 1 - answer, "ratio": alarm / miss})


def auc_from_scores(rng: Random) -> Numeric | None:
    count = rng.choice([3, 4])
    scores = rng.sample(range(5, 100, 5), count + rng.choice([4, 5]))
    positives, negatives = sorted(scores[:count]), sorted(scores[count:])
    answer, pairs = sample_auc(positives, negatives), len(positives) * len(negatives)
    if not 0.5 < answer < 1:
        return None
    beaten = [sum(high > low for low in negatives) for high in positives]
    return Numeric(
        {"positives": positives, "negatives": negatives, "beaten": beaten, "m": count, "n": len(negatives)},
        answer,
        {"lost": 1 - answer, "count": answer * pairs},
        steps={"beaten": Listed({}, beaten, {"above": [len(negatives) - one for one in beaten]})},
    )


def cost_of_a_point(rng: Random) -> Numeric:
    prevalence, recall = rng.choice([0.02, 0.04, 0.05, 0.1]), rng.choice([0.6, 0.7, 0.8, 0.9])
    false_rate, miss, alarm = rng.choice([0.05, 0.1, 0.15, 0.2]), rng.choice([30, 50, 80]), rng.choice([2, 3, 4])
    missed, alarms = 1000 * prevalence * (1 - recall), 1000 * (1 - prevalence) * false_rate
    given = {"prevalence": prevalence, "recall": recall, "false_rate": false_rate, "miss": miss, "alarm": alarm}
    return Numeric(
        given | {"missed": missed, "alarms": alarms, "faulty": 1000 * prevalence, "good": 1000 * (1 - prevalence)},
        miss * missed + alarm * alarms,
        {"swapped": alarm * missed + miss * alarms, "no_base_rate": 1000 * (miss * (1 - recall) + alarm * false_rate)},
        steps={
            "missed": Numeric({}, missed, {"caught": 1000 * prevalence * recall}, lesson="base-rate"),
            "alarms": Numeric({}, alarms, {"of_all": 1000 * false_rate}, lesson="base-rate"),
        },
    )


def where_to_cut(rng: Random) -> Numeric | None:
    low, sigma, gap = rng.choice([10, 20, 30]), rng.choice([2, 3, 4]), rng.choice([6, 8, 10])
    prevalence, cost = rng.choice([0.02, 0.05, 0.1, 0.2]), rng.choice([2, 3, 5, 8, 12])

    def cut(prevalence: float, cost: float) -> float:
        return low + sigma * (best_threshold(gap / sigma, prevalence, cost) or 0)

    ratio, answer = (1 - prevalence) / prevalence / cost, cut(prevalence, cost)
    if not low < answer < low + gap:
        return None
    given = {"low": low, "high": low + gap, "sigma": sigma, "prevalence": prevalence, "cost": cost}
    return Numeric(
        given | {"gap": gap, "middle": low + gap / 2, "variance": sigma**2, "log_ratio": math.log(ratio)},
        answer,
        {"midway": cut(0.5, 1), "no_costs": cut(prevalence, 1), "no_base_rate": cut(0.5, cost)},
        steps={
            "odds": Numeric({}, 1 / cost, {"probability": break_even(cost), "inverted": cost}),
            "ratio": Numeric({}, ratio, {"multiplied": prevalence / (1 - prevalence) / cost}, lesson="base-rate"),
        },
    )


def worth_a_look(rng: Random) -> Symbolic:
    fee, found = rng.choice([20, 30, 40, 50, 60]), rng.choice([0.6, 0.7, 0.75, 0.8, 0.9])
    costs, unfound = {"r": (100.0, 300.0), "f": (800.0, 2000.0)}, round(1 - found, 2)
    saved = f"{found}(f-r)"
    return Symbolic(
        {"fee": fee, "found": found, "unfound": unfound},
        f"{fee}/({saved})",
        {"always_found": f"{fee}/(f-r)", "free_repair": f"{fee}/({found}f)", "two_costs": f"{fee}/({fee}+f)"},
        symbols=costs,
        steps={
            "faulty": Symbolic({}, f"{found}r+{unfound}f", {"always_found": "r"}, symbols=costs, lesson="expectation"),
            "saved": Symbolic({}, saved, {"always_found": "f-r"}, symbols=costs),
        },
    )


PROBLEMS = by_level([from_counts, cutoff], [auc_from_scores, cost_of_a_point], [where_to_cut, worth_a_look])
