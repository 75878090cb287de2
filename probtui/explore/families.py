"""The named families of distributions: their parameters, sliders and equivalents in scipy.stats."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from probtui.math.distributions.base import Distribution
from probtui.math.distributions.bounded import Beta, Uniform
from probtui.math.distributions.discrete import (
    Binomial,
    DiscreteUniform,
    Geometric,
    Hypergeometric,
    NegativeBinomial,
    Poisson,
    bernoulli,
)
from probtui.math.distributions.positive import Exponential, FisherF, Gamma, LogNormal, Pareto, Weibull, chi_squared
from probtui.math.distributions.real_line import Cauchy, Laplace, Logistic, Normal, StudentT
from probtui.model.controls import Number, Whole, spell_number
from probtui.model.phrase import InputError, excerpt, say, unknown_name

ANY, POSITIVE, SHAPE = (-1e100, 1e100), (1e-100, 1e100), (1e-6, 1e9)
OTHER_NAMES = {"gaussian": "normal", "norm": "normal", "t": "student_t", "chi2": "chi_squared", "binom": "binomial"}
OTHER_PARAMETER_NAMES = {"μ": "mu", "σ": "sigma", "λ": "rate", "lambda": "rate", "loc": "location"}


@dataclass(frozen=True)
class Family:
    name: str
    make: Callable[..., Distribution]
    parameters: tuple[Number, ...]
    in_scipy: str  # A template over the parameters
    home: tuple[float, float]  # The x axis at the default parameters
    order: Callable[..., None] | None = None  # Raises InputError if the parameters contradict each other

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(parameter.name for parameter in self.parameters)})"

    def distribution(self, values: Mapping[str, float]) -> Distribution:
        arguments = [values[parameter.name] for parameter in self.parameters]
        if self.order:
            self.order(*arguments)
        return self.make(*arguments)

    def scipy_call(self, values: Mapping[str, float]) -> str:
        spelt = {name: spell_number(value) for name, value in values.items()}
        return "stats." + self.in_scipy.format(**spelt).replace(" - -", " + ")

    def call(self, values: Mapping[str, float]) -> str:
        return f"{self.name}({', '.join(f'{name}={spell_number(value)}' for name, value in values.items())})"


def _location(name: str, default: float = 0, symbol: str = "") -> Number:
    return Number(default, -5, 5, 0.1, name=name, limits=ANY, symbol=symbol)


def _scale(name: str, default: float = 1, high: float = 5, symbol: str = "") -> Number:
    return Number(default, 0.1, high, 0.1, name=name, limits=POSITIVE, symbol=symbol)


def _shape(name: str, default: float, step: float = 0.1, high: float = 10) -> Number:
    return Number(default, max(step, 0.2), high, step, name=name, limits=SHAPE)


def _chance(default: float, least: float = 0) -> Number:
    return Number(default, 0.05 if least else 0, 1, 0.01, name="p", limits=(least, 1))


def _count(name: str, default: int, low: int, high: int, limits: tuple[float, float]) -> Number:
    return Whole(default, low, high, 1, name=name, limits=limits)


def _low_below_high(low: float, high: float) -> None:
    if low >= high:
        raise InputError("tools:not_below", low=low, high=high)


def _at_most(limit_name: str, limit: float, **values: float) -> None:
    for name, value in values.items():
        if value > limit:
            raise InputError("tools:exceeds", name=name, value=value, other=limit_name, limit=limit)


FAMILIES = {family.name: family for family in (
    Family("bernoulli", bernoulli, (_chance(0.3),), "bernoulli({p})", (-1, 2)),
    Family("binomial", Binomial, (_count("n", 10, 1, 100, (0, 1e9)), _chance(0.5)), "binom({n}, {p})", (-1, 12)),
    Family("geometric", Geometric, (_chance(0.3, 1e-12),), "geom({p})", (0, 16)),
    Family("negative_binomial", NegativeBinomial, (_shape("r", 3, 1, 20), _chance(0.4, 1e-6)),
           "nbinom({r}, {p})", (-1, 20)),
    Family("hypergeometric", Hypergeometric,
           (_count("population", 50, 1, 100, (1, 1e9)), _count("successes", 20, 0, 100, (0, 1e9)),
            _count("draws", 10, 0, 100, (0, 1e9))),
           "hypergeom({population}, {successes}, {draws})", (-1, 12),
           lambda population, successes, draws: _at_most("population", population, successes=successes, draws=draws)),
    Family("poisson", Poisson, (Number(4, 0.5, 30, 0.5, name="rate", limits=(0, 1e9), symbol="λ"),),
           "poisson({rate})", (-1, 15)),
    Family("discrete_uniform", DiscreteUniform,
           (_count("low", 1, -10, 20, (-1e14, 1e14)), _count("high", 6, -10, 20, (-1e14, 1e14))),
           "randint({low}, {high} + 1)", (-1, 10), lambda low, high: _at_most("high", high, low=low)),
    Family("uniform", Uniform, (_location("low", -1), _location("high", 2)),
           "uniform({low}, {high} - {low})", (-5, 5), _low_below_high),
    Family("normal", Normal, (_location("mu", symbol="μ"), _scale("sigma", symbol="σ")),
           "norm({mu}, {sigma})", (-5, 5)),
    Family("lognormal", LogNormal,
           (Number(0, -2, 2, 0.1, name="mu", limits=(-200, 200), symbol="μ"),
            Number(0.5, 0.1, 2, 0.1, name="sigma", limits=(1e-12, 100), symbol="σ")),
           "lognorm({sigma}, scale=np.exp({mu}))", (0, 5)),
    Family("laplace", Laplace, (_location("mu", symbol="μ"), _scale("b")), "laplace({mu}, {b})", (-6, 6)),
    Family("exponential", Exponential, (_scale("rate", symbol="λ"),), "expon(scale=1/{rate})", (0, 6)),
    Family("gamma", Gamma, (_shape("shape", 2), _scale("rate")), "gamma({shape}, scale=1/{rate})", (0, 10)),
    Family("beta", Beta, (_shape("a", 2), _shape("b", 5)), "beta({a}, {b})", (0, 1)),
    Family("student_t", StudentT, (_shape("df", 3, 1, 30),), "t({df})", (-6, 6)),
    Family("chi_squared", chi_squared, (_shape("df", 4, 1, 30),), "chi2({df})", (0, 16)),
    Family("f", FisherF, (_shape("df1", 5, 1, 50), _shape("df2", 20, 1, 50)), "f({df1}, {df2})", (0, 5)),
    Family("cauchy", Cauchy, (_location("location"), _scale("scale")), "cauchy({location}, {scale})", (-10, 10)),
    Family("logistic", Logistic, (_location("location"), _scale("scale")), "logistic({location}, {scale})", (-8, 8)),
    Family("weibull", Weibull, (_shape("shape", 1.5), _scale("scale")),
           "weibull_min({shape}, scale={scale})", (0, 4)),
    Family("pareto", Pareto, (_shape("shape", 3), _scale("scale")), "pareto({shape}, scale={scale})", (0, 5)),
)}  # fmt: skip

TAUGHT_IN = {
    "bernoulli": "distribution", "binomial": "binomial", "geometric": "poisson", "negative_binomial": "poisson",
    "hypergeometric": "binomial", "poisson": "poisson", "discrete_uniform": "random-variable", "uniform": "pmf-pdf-cdf",
    "normal": "gaussian", "lognormal": "change-of-variables", "laplace": "laplace", "exponential": "poisson",
    "gamma": "poisson", "beta": "bayes", "student_t": "confidence-interval", "chi_squared": "change-of-variables",
    "f": "hypothesis-test", "cauchy": "large-numbers", "logistic": "logistic-regression",
    "weibull": "change-of-variables", "pareto": "change-of-variables",
}  # fmt: skip
FAMILY_LABELS = {name: say(f"distributions:{name}.name") for name in FAMILIES}
CALL = re.compile(r"\s*([\w\s-]+?)\s*(?:\((.*)\))?\s*", re.DOTALL)
LONGEST_CALL = 700


def family_named(name: str) -> Family:
    name = re.sub(r"[\s-]", "_", name.strip().lower())
    if OTHER_NAMES.get(name, name) not in FAMILIES:
        raise unknown_name("distribution", name, FAMILIES)
    return FAMILIES[OTHER_NAMES.get(name, name)]


def parse_call(text: str) -> tuple[Family, dict[str, float]]:
    """`binomial(10, p=0.5)`: the family, and the parameters that were given."""
    if len(text) > LONGEST_CALL or not (match := CALL.fullmatch(text)):
        raise InputError("tools:not_a_call", text=excerpt(text))
    family = family_named(match[1])
    parameters = {parameter.name: parameter for parameter in family.parameters}
    arguments = match[2].split(",") if (match[2] or "").strip() else []
    if len(arguments) > len(parameters):
        raise InputError("tools:too_many_arguments", signature=family.signature)
    values = {}
    for position, argument in zip(parameters, arguments, strict=False):
        name, _, number = argument.rpartition("=")
        name = OTHER_PARAMETER_NAMES.get(name.strip(), name.strip().lower()) or position
        if name not in parameters:
            raise unknown_name("parameter", name, parameters)
        if name in values:
            raise InputError("errors:repeated", name=name)
        values[name] = parameters[name].read(number)
    return family, values


def moment(variable: Distribution, name: str) -> float | None:
    """Raises InputError where it is finite but a float cannot hold it."""
    try:
        value: float | None = getattr(variable, name)
    except OverflowError:
        raise InputError("tools:overflow") from None
    return value
