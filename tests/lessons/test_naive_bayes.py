import math
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from scipy import special, stats

from probtui.lessons import load_lesson
from probtui.lessons.naive_bayes.demo import HAM_TEXTS, SPAM_TEXTS
from probtui.math.estimation.naive_bayes import count_words, word_likelihoods
from probtui.model.phrase import InputError
from tests.support.commands import as_json, probtui
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

LESSON = load_lesson("naive-bayes")
SPAM, HAM = (" ".join(texts).split() for texts in (SPAM_TEXTS, HAM_TEXTS))
VOCABULARY = sorted({*SPAM, *HAM})
MARKUP = "[bold]free[/] {x} <data>a</> **b**"


def log_odds(message, alpha=1, prior=0.2):
    """By two multinomials over the bag of words."""
    bag = [message.split().count(word) for word in VOCABULARY]
    spam, ham = (np.array([seen.count(word) + alpha for word in VOCABULARY]) for seen in (SPAM, HAM))
    logs = [stats.multinomial.logpmf(bag, sum(bag), counts / counts.sum()) for counts in (spam, ham)]
    return logs[0] - logs[1] + special.logit(prior)


@pytest.mark.parametrize(
    ("message", "alpha", "prior"),
    [("call now for a free lunch", 1, 0.2), ("mum mum win zebra", 0.3, 0.9), ("a " * 100, 1e-9, 0.5)],
)
def test_values_agree_with_scipy(message, alpha, prior):
    shown = values("naive-bayes", message=message, smoothing=alpha, prior=prior)
    assert shown["log_odds"] == pytest.approx(log_odds(message, alpha, prior))
    assert shown["probability"] == pytest.approx(special.expit(log_odds(message, alpha, prior)))
    assert shown["prior_log_odds"] == pytest.approx(special.logit(prior))
    assert shown["words"] == message.split()
    assert shown["weights"][0] == pytest.approx(log_odds(message.split()[0], alpha, 0.5))


def test_heavy_smoothing_keeps_the_digits_of_a_tiny_weight():
    shown = values("naive-bayes", message="free", smoothing=1e6, prior=0.5)
    assert shown["log_odds"] == pytest.approx(float(mpmath.log1p(mpmath.mpf(4) / 1000001)), rel=1e-14, abs=0)


def test_each_class_is_divided_by_its_own_total():
    likelihoods = word_likelihoods(count_words(["x x y"]), count_words(["y z z z z"]), Fraction(1))
    assert likelihoods["y"] == (Fraction(2, 6), Fraction(2, 8))


def test_ratios_that_cancel_on_paper_give_exactly_zero():
    assert values("naive-bayes", message="call now for free lunch", smoothing=0)["log_odds"] == 0


@pytest.mark.parametrize("alpha", [0, 1])
def test_unknown_words_are_skipped_and_listed(alpha):
    shown = values("naive-bayes", message="FREE, zebra's 복권!", smoothing=alpha)
    assert shown["log_odds"] == pytest.approx(log_odds("free", alpha))
    assert (shown["unknown_words"], shown["weights"][1:]) == (["zebra's", "복권"], [0, 0])
    assert values("naive-bayes", message="", smoothing=alpha)["probability"] == pytest.approx(0.2)


@pytest.mark.parametrize(
    ("message", "prior", "expected", "reason"),
    [
        ("win lunch", 0.2, (math.inf, 1), "ham_ruled_out"),
        ("free mum", 0.2, (-math.inf, 0), "spam_ruled_out"),
        ("free", 1, (math.inf, 1), "ham_ruled_out"),
        ("win mum", 0.2, (None, None), "both_ruled_out"),
        ("win", 0, (None, None), "both_ruled_out"),
    ],
)
def test_zeros_rule_classes_out_and_say_so(message, prior, expected, reason):
    scene = LESSON.scene(LESSON.parse({"message": message, "smoothing": "0", "prior": str(prior)}))
    assert (scene.values["log_odds"], scene.values["probability"], scene.readouts[-1].key) == (*expected, reason)


@pytest.mark.parametrize("word", [1, 9, 20])
def test_the_bars_add_up_and_the_mark_is_on_its_curve(word):
    message = "win free cash see mum at lunch now call you " * 2
    bars, plot = LESSON.scene(LESSON.parse({"message": message, "word": str(word)})).picture.parts
    adds, so_far = (series.values for series in bars.series)
    assert so_far == pytest.approx(np.cumsum(adds))
    assert bars.names[bars.lit].arguments["word"] == message.split()[word - 1]
    assert plot.layers[-1].x == so_far[-1] == pytest.approx(log_odds(message))
    assert plot.layers[-1].y == pytest.approx(special.expit(so_far[-1]))


def test_a_message_is_one_printable_line_of_limited_length():
    control = LESSON.control("message")
    assert control.parse(" free\n\x1b[2J\u202ecash\udc80 ") == "free [2J cash"
    assert control.parse("x" * 200)
    with pytest.raises(InputError, match="too_long"):
        control.parse("x" * 201)
    assert control.stepped("anything", 1) == control.stepped(control.examples[-1], 1) == control.default


def test_a_message_stays_text():
    assert MARKUP in probtui("show", "naive-bayes", f"message={MARKUP}", "--text")[1]
    assert as_json("show", "naive-bayes", "message=a=b")["values"]["words"] == ["a", "b"]
    assert "[b]a[/] {x}" in Learner().open("naive-bayes").set_by_keys("message", "[b]a[/] {x}").text


def test_steps():
    check_steps(
        "naive-bayes",
        count=SPAM.count("free") / len(SPAM),
        one_word=math.exp(log_odds("free", 0)),
        multiply=math.exp(log_odds("free now now", 0)),
        add_one=1 / len(HAM + VOCABULARY),
        echo=special.expit(log_odds("free cash " * 3)),
    )
    assert [(SPAM.count(word), HAM.count(word)) for word in ("free", "now", "a")] == [(5, 1), (4, 1), (3, 0)]
    assert len(SPAM) == len(HAM)
    assert step_numbers("naive-bayes", "veto")["probability"] == 1
    unknown = step_numbers("naive-bayes", "unknown")
    assert unknown["probability"] == unknown["was_probability"]


def test_answers():
    def two_words(prior, a, b, c, d, **_):
        answer = special.expit(special.logit(prior) + math.log(a / c) + math.log(b / d))
        return {"angry": math.prod([prior, a, b]), "calm": math.prod([1 - prior, c, d]), "answer": answer}

    def three_topics(prior, goal, vote, **_):
        logs = np.log([prior, goal, vote, goal]).sum(axis=0)
        return {"joint": np.exp(logs), "answer": special.softmax(logs)}

    def copied_feature(against, copies):
        def logit(r):
            return copies * math.log(r) - math.log(against)

        return {"odds": lambda r: math.exp(logit(r)), "answer": lambda r: special.expit(logit(r))}

    def absent_sign(sick, well, spots, wilt, well_wilt, **_):
        def share(count, size):
            return np.mean([1] * count + [0] * (size - count) + [0, 1])

        ill, fine = share(spots, sick) * (1 - share(wilt, sick)), share(0, well) * (1 - share(well_wilt, well))
        return {"sick": ill, "well": fine, "answer": 1 / (1 + well * fine / (sick * ill))}

    def smoothed_word(count, alpha, total, vocabulary):
        counts = np.array([count, total - count] + [0] * (vocabulary - 2)) + alpha
        return counts[0] / counts.sum()

    check_answers(
        "naive-bayes",
        smoothed_word=smoothed_word,
        add_weights=lambda start, weights, **_: special.expit(start + sum(weights)),
        two_words=two_words,
        three_topics=three_topics,
        copied_feature=copied_feature,
        absent_sign=absent_sign,
    )
