"""Problems: Bayesian networks."""

from random import Random

from probtui.math.tables.networks import parameter_count
from probtui.model.generators import by_level
from probtui.model.problem import Listed, Numeric, Symbolic


def tenths(rng: Random, count: int) -> list[float]:
    """Different ones, largest first."""
    return sorted((tenth / 10 for tenth in rng.sample(range(1, 10), count)), reverse=True)


def one_cell(rng: Random) -> Numeric:
    a, (b_yes, b_no), (c_yes, c_no) = rng.randint(1, 9) / 10, tenths(rng, 2), tenths(rng, 2)
    return Numeric(
        {"a": a, "b_yes": b_yes, "b_no": b_no, "c_yes": c_yes, "c_no": c_no},
        a * (1 - b_yes) * c_no,
        mistakes={"wrong_row": a * (1 - b_yes) * c_yes, "no_complement": a * b_yes * c_no},
    )


def count_parameters(rng: Random) -> Numeric:
    k, roots, single, double = rng.randint(2, 5), rng.randint(2, 4), rng.randint(2, 5), rng.randint(2, 4)
    parents = [()] * roots + [(0,)] * single + [(0, 1)] * double
    count = parameter_count(parents, k)
    return Numeric(
        {"k": k, "roots": roots, "single": single, "double": double, "n": len(parents), "free": k - 1},
        count,
        mistakes={"every_entry": count * k // (k - 1), "full": k ** len(parents) - 1},
        exact=True,
    )


def through_a_fork(rng: Random) -> Numeric:
    z, (x_yes, x_no), (y_yes, y_no) = rng.randint(1, 5) / 10, tenths(rng, 2), tenths(rng, 2)
    evidence = z * x_yes + (1 - z) * x_no
    cause = z * x_yes / evidence
    given = {"z": z, "x_yes": x_yes, "x_no": x_no, "y_yes": y_yes, "y_no": y_no}
    return Numeric(
        {**given, "evidence": evidence, "cause": cause, "rest": 1 - cause},
        cause * y_yes + (1 - cause) * y_no,
        mistakes={"independent": z * y_yes + (1 - z) * y_no, "one_way": cause * y_yes},
        steps={"cause": Numeric({}, cause, {"joint": z * x_yes}, lesson="base-rate")},
    )


def two_causes(rng: Random) -> Symbolic:
    chance, unknown = rng.randint(1, 25) / 100, {"p": (0.1, 0.9)}
    rest = round(1 - chance, 2)
    either = f"{chance}+{rest}p"
    return Symbolic(
        {"chance": chance, "rest": rest},
        f"p/({either})",
        {"prior": "p", "added": f"p/({chance}+p)", "alone": f"{rest}p/({either})"},
        symbols=unknown,
        steps={"either": Symbolic({}, either, {"added": f"{chance}+p"}, symbols=unknown, lesson="events")},
    )


def see_and_do(rng: Random) -> Listed:
    hard, (if_hard, if_easy), (easy_rate, hard_rate) = rng.randint(2, 6) / 10, tenths(rng, 2), tenths(rng, 2)
    share = hard * if_hard / (hard * if_hard + (1 - hard) * if_easy)
    seen, done = (weight * hard_rate + (1 - weight) * easy_rate for weight in (share, hard))
    given = {"hard": hard, "if_hard": if_hard, "if_easy": if_easy, "hard_rate": hard_rate, "easy_rate": easy_rate}
    return Listed(
        {**given, "easy": 1 - hard, "share": share, "rest": 1 - share, "seen": seen, "done": done},
        [seen, done],
        {"swapped": [done, seen], "same": [seen, seen]},
        steps={
            "share": Numeric({}, share, {"prior": hard}, lesson="base-rate"),
            "seen": Numeric({}, seen, {"population": done}, lesson="conditional"),
        },
    )


def second_suspect(rng: Random) -> Numeric:
    prior, (rival, bug), leak = (
        rng.randint(1, 6) * 5 / 100,
        [rng.randint(4, 9) / 10 for _ in "ab"],
        rng.randint(1, 2) / 10,
    )
    without = 1 - (1 - leak) * (1 - rival)
    both = 1 - (1 - without) * (1 - bug)

    def posterior(if_bug: float, if_not: float) -> float:
        return prior * if_bug / (prior * if_bug + (1 - prior) * if_not)

    return Numeric(
        {"prior": prior, "rival": rival, "bug": bug, "leak": leak, "without": without, "both": both, "rest": 1 - prior},
        posterior(both, without),
        mistakes={"all_away": prior, "rival_ignored": posterior(1 - (1 - leak) * (1 - bug), leak)},
        steps={
            "without": Numeric({}, without, {"added": rival + leak}, lesson="events"),
            "both": Numeric({}, both, {"survives": 1 - both}, lesson="events"),
        },
    )


PROBLEMS = by_level([one_cell, count_parameters], [through_a_fork, two_causes], [see_and_do, second_suspect])
