import numpy as np


def first(probs, p):
    order = np.argsort(-probs, kind="stable")
    before = np.cumsum(probs[order]) - probs[order]
    kept = probs * (before < p)[np.argsort(order)]
    return kept / kept.sum()


def second(probs, p):
    left, kept = dict(enumerate(probs.tolist())), {}
    while left and sum(kept.values()) < p:
        best = max(left, key=left.get)
        kept[best] = left.pop(best)
    return [kept.get(token, 0) / sum(kept.values()) for token in range(len(probs))]
