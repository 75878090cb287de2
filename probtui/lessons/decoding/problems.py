"""Problems: Decoding."""

import math
from itertools import pairwise
from random import Random

import numpy as np

from probtui.math.information.entropy import entropy
from probtui.math.numerics.arrays import normalised
from probtui.math.sampling.decoding import decoding_stages, perplexity
from probtui.model.generators import by_level
from probtui.model.problem import Listed, Numeric, Symbolic


def shares(rng: Random, count: int, parts: int) -> list[float]:
    """Positive multiples of 1/parts that add up to 1, largest first."""
    cuts = [0, *sorted(rng.sample(range(1, parts), count - 1)), parts]
    return sorted(((high - low) / parts for low, high in pairwise(cuts)), reverse=True)


def top_k_share(rng: Random) -> Numeric | None:
    p, k = shares(rng, 5, 50), rng.randint(2, 3)
    if p[0] == p[1] or p[k - 1] == p[k]:
        return None
    total = sum(p[:k])
    return Numeric(
        {"p": rng.sample(p, 5), "k": k, "best": p[0], "kept": p[:k]},
        decoding_stages(np.log(p), 1, k, 1)[-1][0],
        {"unchanged": p[0], "equal": 1 / k, "shared": p[0] + (1 - total) / k},
    )


def fork_perplexity(rng: Random) -> Numeric:
    p = shares(rng, rng.randint(3, 4), 20)
    nats = entropy(np.array(p))
    return Numeric(
        {"p": p, "entropy": nats},
        perplexity(np.array(p)),
        {"entropy": nats, "count": len(p), "mixed_bases": 2**nats},
    )


def cooled_nucleus(rng: Random) -> Listed | None:
    p, top_p = shares(rng, 4, 20), rng.choice([0.7, 0.75, 0.8, 0.85, 0.9, 0.95])
    tempered, _, final = decoding_stages(np.log(p), 0.5, 0, top_p)
    kept, totals = int(np.count_nonzero(final)), np.cumsum(tempered)
    if kept in (1, 4) or p[kept - 1] == p[kept] or np.abs(totals - top_p).min() < 0.005:
        return None
    cut_first = decoding_stages(np.log(p), 1, 0, top_p)[-1]
    return Listed(
        {"p": p, "top_p": top_p, "totals": totals[:kept].tolist(), "kept": kept, "total": totals[kept - 1]},
        final.tolist(),
        {"cut_first": normalised(cut_first**2).tolist(), "unscaled": (tempered * (final > 0)).tolist()},
        steps={
            "tempered": Listed(
                {}, tempered.tolist(), {"squares": [x**2 for x in p], "roots": normalised(np.sqrt(p)).tolist()}
            ),
            "kept": Numeric({}, kept, {"short": kept - 1}, exact=True),
        },
    )


def against_the_tail(rng: Random) -> Symbolic:
    gap, rivals, heat = rng.randint(2, 6), rng.randint(2, 9), {"T": (0.6, 3.0)}
    ratio = f"exp({gap}/T)"
    return Symbolic(
        {"gap": gap, "rivals": rivals},
        f"{ratio}/({ratio}+{rivals})",
        {"one": f"{ratio}/({ratio}+1)", "times": f"exp({gap}T)/(exp({gap}T)+{rivals})"},
        symbols=heat,
        steps={
            "ratio": Symbolic(
                {}, ratio, {"times": f"exp({gap}T)", "outside": f"exp({gap})/T"}, symbols=heat, lesson="categorical"
            )
        },
    )


def text_perplexity(rng: Random) -> Numeric:
    p = [rng.choice([0.02, 0.05, 0.1, 0.2, 0.25, 0.4, 0.5, 0.8]) for _ in range(rng.randint(3, 4))]
    total = -sum(map(math.log, p))
    loss = total / len(p)
    return Numeric(
        {"p": p, "n": len(p), "total": total, "loss": loss},
        math.exp(loss),
        {"whole": math.exp(total), "mean": len(p) / sum(p), "loss": loss},
        steps={"loss": Numeric({}, loss, {"sum": total}, lesson="entropy")},
    )


def missed_reply(rng: Random) -> Numeric | None:
    first, after_a, after_b = rng.choice([0.55, 0.6, 0.65]), shares(rng, 3, 20), shares(rng, 2, 20)
    greedy, best = first * after_a[0], (1 - first) * after_b[0]
    if best < 1.05 * greedy or after_a[0] == after_a[1]:
        return None
    numbers = {"first": first, "second": 1 - first, "after_a": after_a, "after_b": after_b}
    return Numeric(
        numbers | {"a": after_a[0], "b": after_b[0], "greedy": greedy, "best": best},
        best / greedy,
        {"same": 1, "last": after_b[0] / after_a[0], "reversed": greedy / best},
        steps={
            "greedy": Numeric({}, greedy, {"last": after_a[0]}, lesson="chain-rule"),
            "best": Numeric({}, best, {"greedy": greedy}),
        },
    )


PROBLEMS = by_level([top_k_share, fork_perplexity], [cooled_nucleus, against_the_tail, text_perplexity], [missed_reply])
