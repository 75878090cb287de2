import numpy as np
import pytest
from scipy import optimize, special

from probtui.lessons import load_lesson
from probtui.lessons.classifier.steps import EXAMPLES
from probtui.model.layers import Cloud, Field
from tests.support.lessons import values
from tests.support.problems import check_answers
from tests.support.steps import check_steps, step_numbers

LESSON = load_lesson("classifier")
WEIGHTS = [0.5, -2, 1, 1.5, 0.25, -1, -1, 0.75, 0.5]


def logits_at(x1, x2, power=1, weights=WEIGHTS):
    return np.array([weights[k] * x1**power + weights[k + 1] * x2**power + weights[k + 2] for k in (0, 3, 6)])


def layers(kind, features):
    state = LESSON.parse({"weights": str(WEIGHTS), "features": features})
    return [layer for layer in LESSON.scene(state).picture.parts[0].layers if isinstance(layer, kind)]


@pytest.mark.parametrize(("features", "power"), [("linear", 1), ("quadratic", 2)])
@pytest.mark.parametrize(("x1", "x2"), [(0, 0), (-1.5, 0.7), (2, -3), (1e6, -1e6)])
def test_values_agree_with_scipy(features, power, x1, x2):
    shown, logits = values("classifier", x1=x1, x2=x2, weights=WEIGHTS, features=features), logits_at(x1, x2, power)
    assert shown["phi"] == pytest.approx([x1**power, x2**power])
    assert shown["logits"] == pytest.approx(logits)
    assert shown["probabilities"] == pytest.approx(special.softmax(logits), rel=1e-12, abs=0)
    assert shown["prediction"] == logits.argmax() + 1


def test_a_tie_has_no_prediction():
    assert values("classifier", x1=0.1, x2=0, weights="3,0,0,0,0,0.3,0,0,0")["prediction"] is None


def test_the_map_has_x1_across_and_x2_upward():
    strengths = np.array([field.strength for field in layers(Field, "linear")])
    for row, column, x1, x2 in [(0, 0, -3, -3), (0, -1, 3, -3), (-1, 0, -3, 3), (-1, -1, 3, 3)]:
        assert strengths[:, row, column].argmax() == logits_at(x1, x2).argmax()


@pytest.mark.parametrize(("features", "power"), [("linear", 1), ("quadratic", 2)])
def test_the_two_leading_logits_are_equal_on_the_boundary(features, power):
    (boundary,) = layers(Cloud, features)
    _, second, first = np.sort(logits_at(boundary.x, boundary.y, power), axis=0)
    assert first.size > 50
    assert np.quantile(first - second, 0.95) < 0.01


def test_quoted_numbers():
    logits = logits_at(-3, -3, weights=LESSON.defaults.weights)
    assert LESSON.quoted["corner"] == pytest.approx(special.softmax(logits)[0])


def test_answers():
    def false_claim(w, level, x, outer, inner):
        def chance_of_outer(at):
            return special.expit(w * at**2 - level)

        return {
            "curved": optimize.brentq(lambda at: chance_of_outer(at) - 0.5, 0, 50),
            "same_features": np.polyval([w, 0, 0], -x),
            "origin": chance_of_outer(0),
            "typical_input": chance_of_outer(1e3) if outer == "A" else 1 - chance_of_outer(1e3),
            "reversed": f"P({inner}|x)",
        }

    def predict_class(x, name, row_a, row_b, row_c, **_):
        logits = logits_at(*x, weights=row_a + row_b + row_c)
        return {"logits": logits, "total": sum(np.e**logits), "answer": special.softmax(logits)["ABC".index(name)]}

    def find_boundary(a1, a2, a0, b1, b2, b0, x2, **_):
        def gap(x1):
            return (a1 * x1 + a2 * x2 + a0) - (b1 * x1 + b2 * x2 + b0)

        return {"gap": gap, "answer": optimize.brentq(gap, -50, 50)}

    def paper_loss(w, b, x, y, **_):
        p, y = special.expit(w * np.array(x) + b), np.array(y)
        losses = -(y * np.log(p) + (1 - y) * np.log(1 - p))
        return {"p": p, "losses": losses, "answer": losses.mean()}

    def cost_threshold(w, b, alarm, miss, **_):
        x = optimize.brentq(lambda x: miss * special.expit(w * x - b) - alarm * special.expit(b - w * x), 0, 200)
        return {"even": special.expit(w * x - b), "logit": w * x - b, "answer": x}

    def loss_slope(x, b, y, **_):
        def loss(w):
            return -special.log_softmax([0, w * x + b])[y]

        return {
            "chance": lambda w: np.exp(-loss(w)),
            "loss": loss,
            "answer": lambda w: (loss(w + 1e-5) - loss(w - 1e-5)) / 2e-5,
        }

    check_answers(
        "classifier",
        predict_scaling=lambda a, b, factor, **_: 1 / (1 + (np.exp(b) / np.exp(a)) ** factor),
        false_claim=false_claim,
        predict_class=predict_class,
        find_boundary=find_boundary,
        paper_loss=paper_loss,
        cost_threshold=cost_threshold,
        loss_slope=loss_slope,
    )


def test_steps():
    weights = LESSON.defaults.weights

    def tie(x1):
        return optimize.brentq(lambda x2: np.subtract(*logits_at(x1, x2, weights=weights)[:2]), -50, 50)

    umbrella = special.softmax(logits_at(6, -1, weights=weights))[1]
    check_steps("classifier", logit=1.5, line=tie, umbrella=umbrella, features=logits_at(-2, 0, 2, weights)[1])
    assert tie(step_numbers("classifier", "tie")["x1"]) == pytest.approx(-0.5)
    trained = step_numbers("classifier", "train")
    for when in ("was_", ""):
        scored = [(logits_at(*x, weights=trained[f"{when}weights"]), y) for x, y in labelled("fruit")]
        assert trained[f"{when}mean_loss"] == pytest.approx(np.mean([-special.log_softmax(z)[y] for z, y in scored]))
    assert (trained["was_wrong"], trained["wrong"]) == (6, 0)


def labelled(job):
    return [(x, y) for y, points in enumerate(EXAMPLES[job]) for x in points]


def test_no_weights_grade_the_apricots_until_the_features_are_squared():
    leads = [np.kron(np.eye(3)[k] - np.eye(3)[y], [*x, 1]) for x, y in labelled("grade") for k in range(3) if k != y]
    assert optimize.linprog(np.zeros(9), leads, -np.ones(len(leads)), bounds=(None, None)).status == 2, "infeasible"
    assert all(logits_at(*x, 2, LESSON.defaults.weights).argmax() == y for x, y in labelled("grade"))
