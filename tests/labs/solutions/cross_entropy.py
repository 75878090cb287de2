from decimal import Decimal

import numpy as np


def first(logits, labels):
    z = logits - logits.max(axis=1, keepdims=True)
    return (np.log(np.exp(z).sum(axis=1)) - z[np.arange(len(labels)), labels]).mean()


def second(logits, labels):
    likelihood = Decimal(1)
    for row, label in zip(logits, labels, strict=True):
        weights = [Decimal(z).exp() for z in row]
        likelihood *= weights[label] / sum(weights)
    return -float(likelihood.ln()) / len(labels)
