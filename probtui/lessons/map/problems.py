"""Problems: MAP and regularisation."""

from random import Random

from probtui.math.estimation.shrinkage import lasso, ridge
from probtui.model.generators import by_level, spot_the_false_claim
from probtui.model.problem import Numeric, Pick


def gaussian_prior(rng: Random) -> Numeric:
    mle, variance = rng.choice([-3, -1.5, 1.2, 1.8, 2.4, 3, 6]), rng.choice([0.2, 0.25, 0.5, 2, 4])
    strength = 1 / variance
    return Numeric(
        {"mle": mle, "variance": variance, "strength": strength},
        float(ridge(mle, strength)),
        mistakes={"inverted": float(ridge(mle, variance)), "no_half": float(ridge(mle, 2 * strength)), "mle": mle},
        demo={"mle": mle, "strength": strength},
    )


def soft_threshold(rng: Random) -> Numeric:
    mle, strength = rng.choice([-1, 1]) * rng.randint(4, 20) / 10, rng.choice([0.3, 0.5, 0.8, 1, 1.5])
    step = strength if mle > 0 else -strength
    slip = {"overshot": mle - step} if strength > abs(mle) else {"away": mle + step}
    return Numeric(
        {"mle": mle, "strength": strength, "size": abs(mle), "sign": "−" * (mle < 0)},
        float(lasso(mle, strength)),
        mistakes={"ridge": float(ridge(mle, strength)), **slip},
        demo={"prior": "laplace", "mle": mle, "strength": strength},
    )


def predict_zero(rng: Random) -> Pick:
    mle, strength = rng.choice([0.5, 0.8, 1.2, 1.6]), rng.choice([0.3, 1, 1.5, 2, 4])
    options = ["only_laplace", "only_gaussian", "both", "neither"]
    answer = "only_laplace" if lasso(mle, strength) == 0 else "neither"
    return Pick({"mle": mle, "strength": strength}, answer, options, demo={"mle": mle})


PROBLEMS = by_level(
    [
        gaussian_prior,
        soft_threshold,
        predict_zero,
        spot_the_false_claim(
            true=["flat", "no_evidence", "more_data", "sparse"], false=["uncertainty", "wide_prior", "mean"]
        ),
    ],
    [],
    [],
)
