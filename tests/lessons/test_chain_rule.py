import math
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from probtui.lessons import load_lesson
from probtui.lessons.chain_rule.demo import CORPUS, SENTENCE
from tests.support.learner import Learner
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers
from tests.support.tables import TABLES, assert_close, assert_digits_apart, assert_names_show, exact


@pytest.mark.parametrize("order", ["xy", "yx"])
@pytest.mark.parametrize("table", [*TABLES, "0,0,0;1,2,5"])
def test_either_order_multiplies_back_to_the_joint(table, order):
    shown, joint = values("chain-rule", table=table, order=order), exact(table)
    assert_close(shown["product"], joint)
    slices = joint.T if order == "xy" else joint
    expected = np.array([cells / sum(cells) if any(cells) else [math.nan] * len(cells) for cells in slices])
    assert_close(shown["marginal"], [sum(cells) for cells in slices])
    assert_close(shown["conditional"], expected.T if order == "xy" else expected)


def test_an_undefined_factor_is_explained():
    assert "P(y|x) is undefined" in Learner().open("chain-rule", table="0,1;0,2", branch=1).text


def test_log_probability_agrees_with_searching_the_text():
    text, probability = "".join(f" ^ {sentence} " for sentence in CORPUS), Fraction(1)
    for position, (previous, token) in enumerate(zip(("^", *SENTENCE), SENTENCE, strict=False), 1):
        probability *= Fraction(text.count(f" {previous} {token} "), text.count(f" {previous} "))
        assert_close(values("chain-rule", token=position)["log_probability"], math.log(probability))
    assert_close(load_lesson("chain-rule").quoted["sentence_probability"], probability)


def test_the_sentence_is_new_to_the_model():
    assert " ".join(SENTENCE) not in CORPUS


def test_clicking_a_token_goes_to_it():
    assert Learner().open("chain-rule", example="sentence").click(" mat ", 1).state.token == 6


def test_digits_do_not_run_together():
    assert_digits_apart("chain-rule")


def test_names_show():
    assert_names_show("chain-rule")


def test_answers():
    def false_claim(a, b, c, p_y, k):
        """A joint distribution with these givens, in which index 0 is the named value."""
        pairs = np.array([[a * b, a - a * b], [p_y - a * b, 1 - a - p_y + a * b]])
        joint = np.multiply.outer(pairs, [c, 1 - c])
        assert joint.min() > 0
        return {
            "assumes": joint[0, 0].sum(),
            "path": joint[0, 0, 0],
            "given": joint[0, 0, 0] / joint[0].sum(),
            "any_order": joint[0, 0].sum() / joint[:, 0].sum(),
            "logs_add": math.log(joint[0, 0].sum()),
            "saves_room": len(list(np.ndindex(k, k))),
        }

    def other_order(p_x, p_y, forward, **_):
        people = 1000 * p_x * forward
        return {"joint": people / 1000, "answer": people / (1000 * p_y)}

    def two_days_on(stay, start, **_):
        moves = np.array([[stay, 1 - stay], [start, 1 - start]])
        return {"paths": moves[0] * moves[:, 0], "answer": (moves @ moves)[0, 0]}

    def growing_urn(k, main, **_):
        def chance(count, draws, r, b):
            """Pólya's urn gives beta-binomial counts."""
            return stats.betabinom.pmf(count, draws, *((r / k, b / k) if main == "r" else (b / k, r / k)))

        return {
            "second": lambda r, b: chance(2, 2, r, b) / chance(1, 1, r, b),
            "path": lambda r, b: chance(2, 2, r, b) - chance(3, 3, r, b),
            "answer": lambda r, b: chance(2, 3, r, b),
        }

    def read_a_model(share, a0, a1, b0, b1, clicks, **_):
        moves = np.array([[[1 - p, p] for p in row] for row in ((a0, a1), (b0, b1))])
        joint = np.einsum("z,zi,zij,zjk->ijkz", [share, 1 - share], moves[:, 0], moves, moves)
        prefixes = [joint[..., 0][clicks[:length]].sum() for length in range(4)]
        return {
            "factors": np.divide(prefixes[1:], prefixes[:-1]),
            "joints": joint[clicks],
            "answer": joint[clicks].sum(),
        }

    check_answers(
        "chain-rule",
        three_draws=lambda total, red, **_: math.comb(red, 3) / math.comb(total, 3),
        sentence_log=lambda first, second, third, **_: math.log(first * second * third),
        false_claim=false_claim,
        other_order=other_order,
        two_days_on=two_days_on,
        growing_urn=growing_urn,
        read_a_model=read_a_model,
    )


def test_steps():
    text = " ".join(CORPUS)
    check_steps(
        "chain-rule",
        path=Fraction(6, 10) * Fraction(7, 10),
        turn=Fraction(42, 42 + 8),
        rebound=Fraction(4 * 8 * 3, 1000),
        bigram=Fraction(text.count("cat sat"), text.count("cat")),
        long=Fraction(9, 10) ** 30,
    )
    assert_close(step_numbers("chain-rule", "shrink")["probability"], 6 / 8 * 4 / 11 * 2 / 5 * 2 / 3 * 2 / 3)
    whole, summed = 6 / 8 * 4 / 11 * 2 / 5 * 2 / 3 * 2 / 3 * 2 / 11, step_numbers("chain-rule", "log_sum")
    assert_close([summed["probability"], summed["log_probability"]], [whole, math.log(whole)])
    assert step_numbers("chain-rule", "room")["histories"] == 10**9


def test_one_example_is_on_show_and_a_command_may_set_both():
    tree, sentence = Learner().open("chain-rule").text, Learner().open("chain-rule", token=7, order="yx").text
    assert "P(y|x)" in tree
    assert "P(next" not in tree
    assert "P(next | mat)" in sentence
    assert "preset" not in sentence


@pytest.mark.parametrize(("order", "labels"), [("xy", ["X=2: 0.6", "Y=2: 0.667"]), ("yx", ["Y=2: 0.7", "X=2: 0.571"])])
def test_the_tree_opens_the_chosen_branch(order, labels):
    text = Learner().open("chain-rule", table="1,2;3,4", order=order, branch=2).text
    assert all(label in text for label in labels), text
