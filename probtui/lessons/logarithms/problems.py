"""Problems: Logarithms."""

import math
from random import Random

from probtui.math.refreshers.logarithms import in_base, log_sum_exp
from probtui.model.generators import by_level
from probtui.model.problem import Listed, Numeric, Symbolic


def from_known_logs(rng: Random) -> Numeric:
    first, second, k = rng.randint(11, 39) / 10, rng.randint(2, 9) / 10, rng.randint(2, 4)
    mistakes = {"raised": first**k - second, "divided": k * first / second, "added": k * first + second}
    numbers = {"first": first, "second": second, "k": k, "power": "²³⁴"[k - 2]}
    return Numeric(numbers, k * first - second, mistakes)


def expand(rng: Random) -> Symbolic:
    k, m = rng.randint(1, 6), rng.randint(2, 5)
    numbers = {"k": k, "m": m, "power": "²³⁴⁵"[m - 2], "divisor": 2**k}
    symbols = {"u": (0.5, 2.0), "v": (0.5, 2.0)}
    mistakes = {"raised": f"u^{m}+v/2-{k}", "sign": f"{m}u+v/2+{k}", "multiplied": f"{m}u*v/{2 * k}"}
    return Symbolic(numbers, f"{m}u+v/2-{k}", mistakes, symbols=symbols)


def time_to_grow(rng: Random) -> Numeric:
    percent, factor = rng.choice([4, 5, 6, 8, 10, 12, 15, 20, 25, 30]), rng.choice([2, 3, 4, 5, 8, 10, 20, 50])
    growth = 1 + percent / 100
    each, whole = math.log(growth), math.log(factor)
    return Numeric(
        {"percent": percent, "factor": factor, "growth": growth, "each": each, "whole": whole},
        in_base(whole, growth),
        {"straight": (factor - 1) * 100 / percent, "inverted": each / whole},
        steps={"each": Numeric({}, each, {"rate": math.log(percent / 100), "base_ten": math.log10(growth)})},
    )


def tiny_product(rng: Random) -> Listed | None:
    factor, n = rng.choice([0.2, 0.3, 0.4, 0.6, 0.7]), 10 * rng.randint(5, 30)
    each = round(math.log10(factor), 7)  # The question gives it
    log = n * each
    power = math.floor(log)
    rest = log - power
    if power < -99 or not 0.03 < rest < 0.97:  # Three digits must pin the power down
        return None
    return Listed(
        {"factor": factor, "n": n, "each": each, "log": log, "power": power, "rest": rest},
        [10**rest, power],
        {"truncated": [10 ** (1 - rest), power + 1], "still_log": [rest, power]},
        steps={"log": Numeric({}, log, {"added": n + each})},
    )


def add_in_logs(rng: Random) -> Numeric:
    first, gap = -100 * rng.randint(8, 30), rng.choice([0.2, 0.4, 0.5, 0.8, 1, 1.5, 2, 2.5])
    second, ratio = first - gap, math.exp(-gap)
    return Numeric(
        {"first": first, "second": second, "gap": gap, "ratio": ratio},
        first - log_sum_exp(first, second),
        {"share": 1 / (1 + ratio), "other": second - log_sum_exp(first, second)},
        steps={"ratio": Numeric({}, ratio, {"logs_divided": second / first, "inverted": 1 / ratio})},
    )


def power_law(rng: Random) -> Numeric:
    before, after = rng.choice([4, 4.5, 5, 6]), rng.choice([2.4, 2.5, 2.8, 3, 3.2])
    growth, target = rng.choice([10, 20, 100]), rng.choice([1.5, 1.8, 2])
    k = in_base(math.log(before / after), growth)
    log_factor = math.log(after / target) / k
    return Numeric(
        {"before": before, "after": after, "growth": growth, "target": target, "k": k, "log_factor": log_factor},
        math.exp(log_factor),
        {"still_log": log_factor, "from_first": growth * math.exp(log_factor), "in_proportion": after / target},
        steps={"k": Numeric({}, k, {"inverted": 1 / k, "sign": -k})},
    )


PROBLEMS = by_level([from_known_logs, expand], [time_to_grow, tiny_product], [add_in_logs, power_law])
