"""Problems: MCMC."""

import math
from random import Random

from probtui.math.numerics.arrays import floats
from probtui.math.sampling.methods import acceptance_probability, metropolis
from probtui.model.axis import Axis
from probtui.model.figures import Plot
from probtui.model.generators import by_level, one_false
from probtui.model.layers import Line
from probtui.model.phrase import say
from probtui.model.problem import Domain, Estimate, Listed, Numeric, Pick, Symbolic

PHI = {0.25: 0.5987, 0.5: 0.6915, 0.75: 0.7734, 1: 0.8413, 1.5: 0.9332, 2: 0.9772}  # As the question prints them
TURNS, BURN_IN = 40, 15


def move_downhill(rng: Random) -> Numeric:
    new, old = (height / 10 for height in sorted(rng.sample(range(1, 41), 2)))
    return Numeric(
        {"old": old, "new": new},
        acceptance_probability(old, new),
        mistakes={"upside_down": 1, "greedy": 0, "share": new / (old + new)},
    )


def darts_kept(rng: Random) -> Numeric:
    width, ceiling, area = rng.choice([4, 5, 8, 10]), rng.choice([2, 2.5, 4, 5]), rng.choice([1.5, 2, 3, 4.5, 6])
    n = rng.choice([400, 800, 1000, 2000])
    kept = n * area / (width * ceiling)
    return Numeric(
        {"width": width, "ceiling": ceiling, "area": area, "n": n},
        kept,
        mistakes={"rejected": n - kept, "no_height": kept * ceiling, "rate": kept / n},
    )


def mean_by_eye(rng: Random) -> Estimate | None:
    low, side = 20 * rng.randint(-4, 3), rng.choice([-1, 1])
    start, centre = low + 40 - 38 * side, low + 40 + side * rng.uniform(0, 28)
    jumps, uniforms = floats([rng.gauss(0, 12) for _ in range(TURNS)]), floats([rng.random() for _ in range(TURNS)])
    chain = metropolis(lambda x: math.exp(-((x - centre) ** 2) / 50), start, jumps, uniforms)
    records = [round(x) for x in chain.tolist()]
    kept = records[BURN_IN:]
    # It must have settled by then, or another choice of burn-in would give another answer.
    if max(abs(x - centre) for x in kept) > 11:
        return None
    figure = Plot(
        Axis(0, TURNS, say("time"), whole=True),
        Axis(low, low + 80, say("trace")),
        [Line(range(TURNS + 1), records)],
        about=say("problems.mean_by_eye.labels.about", records=records[::2]),
    )
    mistakes = {"start": start, "midrange": (min(records) + max(records)) / 2}
    numbers = {"records": records, "burn_in": BURN_IN}
    return Estimate(numbers, sum(kept) / len(kept), mistakes, within=6, mark="y", figure=figure)


def false_claim(rng: Random) -> Pick | None:
    low, high = sorted(rng.sample([2, 3, 4, 5, 8, 10], 2))
    k, refusals = rng.randint(2, 5), rng.randint(2, 7)
    ratio = low / high
    step = rng.choice([0.01, 100])
    rates = say("problems.false_claim.labels.accepted"), say("problems.false_claim.labels.refused")
    return one_false(
        rng,
        {"low": low, "high": high, "k": k, "refusals": refusals, "step": step},
        scaled=(ratio, ratio / k),
        uphill=(1, high / (low + high)),
        drop_repeats=(refusals + 1, 1),
        long_run=(high / low, (high / low) ** 2),
        high_rate=rates if step < 1 else rates[::-1],
    )


def predict_step(rng: Random) -> Numeric:
    step, (left, right) = rng.choice([2, 4, 8, 12, 20]), rng.sample(list(PHI), 2)
    x, width = left * step, (left + right) * step
    numbers = {"step": step, "x": x, "width": width}
    chance = PHI[right] + PHI[left] - 1
    limits = {"no_step": [-x, width - x], "variance": [-left / step, right / step], "uncentred": [0, left + right]}
    return Numeric(
        {**numbers, "left": left, "right": right, "phi_left": PHI[left], "phi_right": PHI[right]},
        chance,
        mistakes={"refused": 1 - chance, "one_edge": PHI[right], "sign": PHI[right] - PHI[left]},
        steps={"limits": Listed({}, [-left, right], limits, lesson="gaussian")},
    )


def three_rooms(rng: Random) -> Numeric:
    heights = rng.sample(range(1, 13), 3)
    shares = [height / sum(heights) for height in heights]
    others = [(here, [there for there in heights if there != here]) for here in heights]
    moves = [sum(acceptance_probability(here, there) for there in rest) / 2 for here, rest in others]
    uncapped = [sum(rest) / (2 * here) for here, rest in others]
    terms = [share * move for share, move in zip(shares, moves, strict=True)]
    return Numeric(
        {"heights": heights, "total": sum(heights), "terms": terms},
        sum(terms),
        mistakes={"unweighted": sum(moves) / 3, "stays": 1 - sum(terms), "one_way": sum(terms) / 2},
        steps={
            "moves": Listed({}, moves, {"uncapped": uncapped, "no_half": [2 * move for move in moves]}),
            "shares": Listed({}, shares, {"unnormalised": heights, "equal": [1 / 3] * 3}),
        },
    )


def paper_energy(rng: Random) -> Symbolic:
    a, x = rng.randint(2, 6), rng.randint(1, 5)
    jump: dict[str, Domain] = {"d": (0.1, 1)}
    rise, new = f"{2 * a * x}d+{a}d^2", f"{a}({x}+d)^2"
    return Symbolic(
        {"a": a, "x": x},
        f"exp(-({rise})/T)",
        {"upside_down": f"exp(({rise})/T)", "no_ratio": f"exp(-{new}/T)", "energies": f"{x**2}/({x}+d)^2"},
        symbols={**jump, "T": (20, 60)},
        steps={"rise": Symbolic({}, rise, {"new": new, "of_jump": f"{a}d^2"}, symbols=jump)},
    )


PROBLEMS = by_level([move_downhill, darts_kept, mean_by_eye, false_claim], [predict_step], [three_rooms, paper_energy])
