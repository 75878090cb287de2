"""Problems: Mutual information. All are in bits."""

import math
from random import Random

from probtui.lessons.random_shares import split_total
from probtui.math.information.entropy import entropy, in_bits
from probtui.math.information.mutual import conditional_entropy, mutual_information
from probtui.math.numerics.arrays import floats, normalised
from probtui.model.cell_controls import JointTable
from probtui.model.generators import by_level
from probtui.model.problem import Listed, Numeric, Symbolic


def bits(*weights: float) -> float:
    return in_bits(entropy(normalised(weights)))


def overlap(rng: Random) -> Listed:
    x_left, shared, y_left = (rng.randint(2, 20) for _ in range(3))
    h_x, h_y, h_both = (x_left + shared) / 10, (shared + y_left) / 10, (x_left + shared + y_left) / 10
    return Listed(
        {"h_x": h_x, "h_y": h_y, "h_both": h_both, "shared": shared / 10, "y_left": y_left / 10},
        [shared / 10, y_left / 10],
        {"other_side": [shared / 10, x_left / 10], "swapped": [y_left / 10, shared / 10]},
    )


def what_is_left(rng: Random) -> Numeric:
    p, counts = normalised(split_total(rng, 10, 3)), rng.sample([1, 2, 4, 8, 16], 3)
    left = floats([math.log2(count) for count in counts])
    return Numeric(
        {"p": p.tolist(), "counts": counts, "left": left.tolist(), "terms": (p * left).tolist()},
        float(p @ left),
        mistakes={"unweighted": float(left.mean()), "log_last": math.log2(p @ counts)},
    )


def best_split(rng: Random) -> Numeric | None:
    spam_with, spam_without, good_with, good_without = (rng.randint(1, 9) * 5 for _ in range(4))
    table = JointTable(((spam_with, spam_without), (good_with, good_without)))
    h_y, left = bits(spam_with + spam_without, good_with + good_without), in_bits(conditional_entropy(table.joint))
    if h_y - left < 0.1:  # A smaller difference would need more digits than the steps show
        return None
    slices, sizes = (bits(spam_with, good_with), bits(spam_without, good_without)), table.joint.sum(axis=0)
    counts = {"a": spam_with, "b": spam_without, "c": good_with, "d": good_without}
    return Numeric(
        {**counts, "h_y": h_y, "left": left, "h_with": slices[0], "h_without": slices[1], "p": sizes[0], "q": sizes[1]},
        in_bits(mutual_information(table.joint)),
        mistakes={"left": left, "nats": mutual_information(table.joint)},
        steps={
            "before": Numeric({}, h_y, {"nats": h_y * math.log(2)}, lesson="entropy"),
            "left": Numeric({}, left, {"unweighted": sum(slices) / 2}),
        },
        demo={"table": table, "unit": "bits"},
    )


def lost_symbols(rng: Random) -> Symbolic:
    size, copies, lost = rng.randint(2, 7), rng.randint(2, 4), {"p": (0.1, 0.9)}
    return Symbolic(
        {"count": 2**size, "size": size, "copies": copies},
        f"{size}(1-p^{copies})",
        {"left": f"{size}p^{copies}", "added": f"{size * copies}(1-p)", "all_arrive": f"{size}(1-p)^{copies}"},
        symbols=lost,
        steps={
            "before": Numeric({}, size, {"count": 2**size}, lesson="entropy"),
            "left": Symbolic({}, f"{size}p^{copies}", {"chance": f"p^{copies}"}, symbols=lost),
        },
    )


def noisy_labels(rng: Random) -> Numeric:
    cats, wrong = rng.randint(3, 9) * 5 / 100, rng.randint(2, 15) / 100
    joint = floats([[1 - wrong, wrong], [wrong, 1 - wrong]]) * [cats, 1 - cats]
    tagged, noise = float(joint[0].sum()), bits(wrong, 1 - wrong)
    h_tag = bits(tagged, 1 - tagged)
    return Numeric(
        {"cats": cats, "dogs": 1 - cats, "wrong": wrong, "right": 1 - wrong, "h_tag": h_tag, "noise": noise},
        in_bits(mutual_information(joint)),
        mistakes={"balanced": 1 - noise, "mixed_up": bits(cats, 1 - cats) - noise},
        steps={
            "tagged": Numeric({}, tagged, {"true_only": cats * (1 - wrong)}, lesson="marginal"),
            "entropy": Numeric({}, h_tag, {"truth": bits(cats, 1 - cats)}, lesson="entropy"),
            "noise": Numeric({}, noise, {"one_term": -wrong * math.log2(wrong)}),
        },
    )


def contrastive_bound(rng: Random) -> Numeric:
    pairs, loss, size = 2 ** rng.randint(5, 10), rng.randint(5, 25) / 10, rng.randint(11, 16)
    bound = math.log2(pairs) - loss
    return Numeric(
        {"pairs": pairs, "loss": loss, "classes": 2**size, "size": size, "bound": bound},
        size - bound,
        mistakes={"bound": bound, "added": size + bound},
        steps={
            "bound": Numeric({}, bound, {"nats": math.log(pairs) - loss}),
            "entropy": Numeric({}, size, {"nats": size * math.log(2)}, lesson="entropy"),
        },
    )


PROBLEMS = by_level([overlap, what_is_left], [best_split, lost_symbols], [contrastive_bound, noisy_labels])
