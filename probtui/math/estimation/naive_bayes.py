"""A naive Bayes filter for two classes of text, in exact fractions: ratios that cancel on paper cancel here."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

Pair = tuple[Fraction, Fraction]  # A probability under spam, and under ham


def words_in(text: str) -> list[str]:
    """Runs of letters and digits, in lower case. An apostrophe does not split a word."""
    return re.findall(r"[^\W_]+(?:['’][^\W_]+)*", text.lower())


def count_words(texts: Iterable[str]) -> Counter[str]:
    return Counter(word for text in texts for word in words_in(text))


def smoothed(count: int, total: int, vocabulary: int, alpha: Fraction) -> Fraction:
    """P(word | class), as if every word of the vocabulary had been seen alpha more times."""
    return (count + alpha) / (total + alpha * vocabulary)


def word_likelihoods(spam: Counter[str], ham: Counter[str], alpha: Fraction) -> dict[str, Pair]:
    """Training is only counting. The vocabulary is every word seen in either class."""
    vocabulary = spam + ham
    size, spam_total, ham_total = len(vocabulary), spam.total(), ham.total()
    return {
        word: (smoothed(spam[word], spam_total, size, alpha), smoothed(ham[word], ham_total, size, alpha))
        for word in vocabulary
    }


def running_products(start: Pair, words: Sequence[str], likelihoods: dict[str, Pair]) -> list[Pair]:
    """P(class) × ∏ P(word | class), before the first word and after each. Unknown words are skipped."""
    products = [start]
    for word in words:
        spam, ham = products[-1]
        if word in likelihoods:  # The naive step: the words before it do not matter
            spam, ham = spam * likelihoods[word][0], ham * likelihoods[word][1]
        products.append((spam, ham))
    return products


def log_ratio(spam: Fraction, ham: Fraction) -> float | None:
    """log(spam / ham): infinite if one class is ruled out, and undefined if both are."""
    if not spam or not ham:
        return math.inf if spam else -math.inf if ham else None
    top, bottom = spam.numerator * ham.denominator, spam.denominator * ham.numerator
    if bottom < 2 * top < 4 * bottom:  # Near 1, the difference of two logs would lose its digits
        return math.log1p((top - bottom) / bottom)
    return math.log(top) - math.log(bottom)


def probability_from(log_odds: float | None) -> float | None:
    """odds / (1 + odds), without overflow."""
    if log_odds is None:
        return None
    smaller = math.exp(-abs(log_odds))
    return (1 if log_odds > 0 else smaller) / (1 + smaller)
