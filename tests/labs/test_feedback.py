"""What is said and drawn of particular wrong code."""

import re

import numpy as np
import pytest
from scipy import stats

from probtui.labs import load_lab
from probtui.marking.draws import telling_statistic
from probtui.marking.pictures import picture_of
from probtui.text.wording import Wording
from tests.support.labs import marked, painted


def feedback(lab_id, body):
    lab = load_lab(lab_id)
    verdict = marked(lab, f"import numpy as np\ndef {lab.function}({', '.join(lab.parameters)}):\n    {body}")
    return "\n".join(map(Wording(), verdict.failure.message)), painted(picture_of(lab, verdict))


def test_every_random_number_must_come_from_rng():
    assert "nothing from rng" in feedback("inverse-transform", "return np.random.exponential(1 / rate, n)")[0]
    step = "new = rng.normal(x, step); return new if np.log(np.random.rand()) < log_f(new) - log_f(x) else x"
    assert "The same seed" in feedback("metropolis-step", step)[0]


@pytest.mark.parametrize(("shift", "scale", "said"), [(0.5, 1, "mean"), (0, 2, "standard deviation")])
def test_a_mean_or_a_deviation_is_given_if_it_is_what_differs(shift, scale, said):
    ours, theirs = np.random.default_rng(0).normal(size=(2, 2000))
    assert said in Wording()(telling_statistic(ours, shift + scale * theirs, stats.norm.cdf)[1])


def test_draws_with_the_right_mean_and_deviation_are_told_apart_by_a_share():
    rng = np.random.default_rng(0)
    ours, theirs = rng.normal(size=2000), rng.choice([-(2**0.5), 0, 0, 2**0.5], 2000)
    right, got = telling_statistic(ours, theirs, stats.norm.cdf)
    assert Wording()(right) == "0% of the draws exactly at 0"
    assert got.arguments["percent"] == round(100 * (theirs == 0).mean())


def test_diffusion_noise_of_the_right_variance_and_the_wrong_shape_fails():
    body = "return (1 - beta) ** 0.5 * x + (3 * beta) ** 0.5 * rng.uniform(-1, 1, x.shape)"
    assert "% of the draws" in feedback("diffusion-step", body)[0]


def test_a_sweep_gives_way_to_the_failing_call_only_if_it_hides_the_failure():
    assert "entropy([x, 1 − x])" in feedback("entropy", "return -(p * np.log2(p)).sum()")[1]
    drawn = feedback("entropy", "return -(p * np.log(p)).sum()")[1]
    assert all(words in drawn for words in ("entropy([0.5, 0, 0.5])", "right: 0.693147", "yours: nan"))


def test_a_wrong_entry_is_written_out():
    assert "yours: nan" in feedback("softmax", "return np.exp(logits) / np.exp(logits).sum()")[1]


def test_a_table_is_drawn_beside_the_right_one():
    drawn = feedback("conditional", "return (joint / joint.sum(axis=0)).T")[1]
    assert re.search(r"0 +0.20 +0.60 +0 +0.20 +0.80", drawn), drawn


@pytest.mark.parametrize(
    "result", ["np.eye(2) * 1e300", "np.full((2, 2), np.inf)", "np.eye(40)", "1", "[[], []]", "'a'"]
)
def test_what_does_not_fit_a_table_is_not_drawn_as_one(result):
    assert "cannot be drawn" in feedback("covariance", f"return {result}")[1]


@pytest.mark.parametrize("result", ["1e308", "-np.inf", "[1e308, -1e308]", "[np.nan, np.inf]", "[]", "None", "1 / 0"])
@pytest.mark.parametrize("lab_id", ["kl", "line-fit", "marginal"])
def test_any_result_can_be_drawn(lab_id, result):
    feedback(lab_id, f"return {result}")
