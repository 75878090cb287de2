import math
from collections import Counter
from fractions import Fraction
from itertools import accumulate, pairwise

import numpy as np
import pytest
from scipy import special, stats

from probtui.lessons import load_lesson
from probtui.lessons.decoding import steps, writer
from probtui.math.sampling.decoding import draw_token
from probtui.model.phrase import InputError
from probtui.tutor.staging import state_of
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

LESSON = load_lesson("decoding")
TOKENS = " ".join(writer.CORPUS).split()
OPENING = [8, 6, 3, 2, 1]


def on_paper(weights, top_k=0, top_p=1):
    """Top-k and then top-p, in exact fractions."""
    weights = [Fraction(str(weight)) for weight in weights]
    kept = sorted(range(len(weights)), key=lambda index: -weights[index])[: top_k or None]
    totals = list(accumulate(weights[index] for index in kept))
    last = next(place for place, total in enumerate(totals) if total >= Fraction(str(top_p)) * totals[-1])
    return [float(weight / totals[last]) * (index in kept[: last + 1]) for index, weight in enumerate(weights)]


def logits_of(weights):
    return ",".join(repr(math.log(weight)) for weight in weights)


@pytest.mark.parametrize(
    ("temperature", "top_k", "top_p"), [(1, 0, 1), (0.7, 3, 1), (2, 0, 0.6), (1.5, 3, 0.8), (1, 99, 0), (1e12, 2, 1)]
)
def test_values_agree_with_scipy_and_fractions(temperature, top_k, top_p):
    shown = values("decoding", logits="0.5,2,-1,1,0", temperature=temperature, top_k=top_k, top_p=top_p)
    expected = on_paper(special.softmax(np.array([0.5, 2, -1, 1, 0]) / temperature), top_k, top_p)
    assert shown["probabilities"] == pytest.approx(expected)
    assert shown["entropy"] == pytest.approx(stats.entropy(expected))
    assert shown["perplexity"] == pytest.approx(2 ** stats.entropy(expected, base=2))
    assert shown["kept"] == np.count_nonzero(expected)


@pytest.mark.parametrize("weights", [[1] * 10, [7, 1, 1, 1], [5, 3, 2], OPENING, [2, 6, 1, 1]])
def test_a_total_that_equals_p_on_paper_reaches_it(weights):
    for top_p in (twentieths / 20 for twentieths in range(1, 21)):
        shown = values("decoding", logits=logits_of(weights), top_p=top_p)
        assert shown["probabilities"] == pytest.approx(on_paper(weights, 0, top_p)), top_p


def test_a_total_just_short_of_p_does_not():
    assert values("decoding", logits=logits_of([1] * 10), top_p=0.8 + 1e-9)["kept"] == 9


def test_top_p_sees_what_top_k_renormalised():
    assert values("decoding", logits=logits_of([4, 2, 2, 1, 1]), top_k=3, top_p=0.75)["kept"] == 2


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"logits": logits_of([1, 1, 2, 1]), "top_p": "0.5"}, [1 / 3, 0, 2 / 3, 0]),
        ({"logits": "0,0,0,0", "top_p": "0.5"}, [0.5, 0.5, 0, 0]),
        ({"logits": "0,1,1,1", "top_k": "2"}, [0, 0.5, 0.5, 0]),
        ({"logits": "0,1,1", "temperature": "0"}, [0, 1, 0]),
    ],
)
def test_a_tie_at_the_cut_keeps_the_earlier_and_says_so(settings, expected):
    scene = LESSON.scene(LESSON.parse(settings))
    assert scene.values["probabilities"] == pytest.approx(expected)
    assert scene.readouts[-1].key == "tie"


def test_extremes():
    assert values("decoding", logits="0,-50")["probabilities"][1] == pytest.approx(math.exp(-50), abs=0)
    scene = LESSON.scene(LESSON.parse({"logits": "1000,0"}))
    assert (scene.values["perplexity"], scene.readouts[-1].key) == (1, "rounded")
    with pytest.raises(InputError):
        LESSON.parse({"temperature": "1e-300"})


def test_draws_follow_the_probabilities_and_never_land_on_a_cut_token():
    p = np.array([0, 0.7, 0, 0.1, 0.2 - 1e-16, 0])
    assert Counter(draw_token(p, (i + 0.5) / 100) for i in range(100)) == {1: 70, 3: 10, 4: 20}
    assert (draw_token(p, 0), draw_token(p, 1)) == (1, 4)


@pytest.mark.parametrize("token", [2, 7, 12])
def test_later_tokens_come_from_the_counted_model(token):
    scene = LESSON.scene(LESSON.parse({"token": str(token), "seed": "3"}))
    previous, word = scene.values["text"].split()[token : token + 2]
    followers = [second for first, second in pairwise(TOKENS) if first == previous]
    model = {one: 0.95 * followers.count(one) / len(followers) + 0.05 / len(set(TOKENS)) for one in set(TOKENS)}
    assert scene.values["token_probability"] == pytest.approx(model[word])
    assert scene.values["token_perplexity"] == pytest.approx(math.exp(stats.entropy(list(model.values()))))
    strip, bars = scene.picture.parts
    assert strip.words[strip.current - 1] == word
    assert [sum(series.values) for series in bars.series] == pytest.approx([1] * 4)


def test_the_stories_are_as_the_steps_describe():
    def told(step_id):
        step = next(step for step in steps.STEPS if step.id == step_id)
        view = step.view if step.view.picture is steps.stories else step.result
        return [row[0] for row in steps.stories(state_of(LESSON, view, None)).rows]

    assert set(told("greedy")) == {"once the" + " fox saw the" * 4}
    assert 0 < "".join(told("tail")).count("[") < "".join(told("heat")).count("[") / 3
    assert len(set(told("summary"))) == 5
    assert all(set(pairwise(story.split()[2:])) <= set(pairwise(TOKENS)) for story in told("summary"))


def test_steps():
    check_steps(
        "decoding",
        tail=stats.binom.sf(0, 50, 0.04),
        cool=special.softmax(np.log(OPENING) / 0.5)[0],
        top_k=on_paper(OPENING, top_k=3)[0],
        top_p=np.count_nonzero(on_paper(OPENING, top_p=0.8)),
    )
    order = step_numbers("decoding", "order")
    assert (order["was_kept"], order["kept"], order["top_two"]) == (3, 2, pytest.approx(100 / 114))
    assert round(step_numbers("decoding", "perplexity")["perplexity"]) == 4


def test_answers():
    def cooled_nucleus(p, top_p, **_):
        tempered = special.softmax(np.log(p) / 0.5)
        final = on_paper(tempered, 0, top_p)
        return {"tempered": tempered, "kept": np.count_nonzero(final), "answer": final}

    def against_the_tail(gap, rivals):
        def p(temperature):
            return special.softmax([gap / temperature] + [0] * rivals)

        return {"ratio": lambda t: p(t)[0] / p(t)[1], "answer": lambda t: p(t)[0]}

    def text_perplexity(p, **_):
        root = math.prod(p) ** (-1 / len(p))
        return {"loss": math.log(root), "answer": root}

    def missed_reply(first, after_a, after_b, **_):
        paths = [(first, x) for x in after_a] + [(1 - first, x) for x in after_b]
        greedy, best = math.prod(max(paths)), max(map(math.prod, paths))
        return {"greedy": greedy, "best": best, "answer": best / greedy}

    check_answers(
        "decoding",
        top_k_share=lambda p, k, **_: max(on_paper(p, k)),
        fork_perplexity=lambda p, **_: math.prod(x**-x for x in p),
        cooled_nucleus=cooled_nucleus,
        against_the_tail=against_the_tail,
        text_perplexity=text_perplexity,
        missed_reply=missed_reply,
    )
