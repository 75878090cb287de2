"""A model's variables, as its definitions build them up."""

import ast
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce

from probtui.calc import syntax
from probtui.calc.evaluation import (
    Node,
    Quantile,
    call,
    comparison,
    constant,
    folded,
    names_in,
    operation,
    value_of,
    written,
)
from probtui.calc.laws import TABLE, Law, check_weights, count_of, family_called
from probtui.explore.families import FAMILIES, OTHER_PARAMETER_NAMES
from probtui.math.distributions.batches import CONTINUOUS
from probtui.model.phrase import InputError, unknown_name

MOST_VARIABLES = 5000
MOST_FACES = 1000  # Of a draw
REPEATS = ("sum", "mean", "max", "min")
Definition = Law | Node


def parents_of(definition: Definition) -> frozenset[str]:
    return definition.parents if isinstance(definition, Law) else names_in(definition)


@dataclass
class Model:
    """Variables are in the order of their definitions. Those that it makes up for itself have a # in their names."""

    read: Callable[[Node], Node]  # Turns a typed tree into an expression of the variables
    variables: dict[str, Definition] = field(default_factory=dict)
    named_laws: dict[str, Law] = field(default_factory=dict)  # As they were typed, to say how they were understood
    sums: set[str] = field(default_factory=set)  # The sums and means of copies

    def define(self, name: str, definition: Definition) -> ast.Name:
        if len(self.variables) >= MOST_VARIABLES:
            raise InputError("calc:too_many_variables", limit=MOST_VARIABLES)
        self.variables[name] = definition
        return ast.Name(name)

    def hidden(self, owner: str, definition: Definition) -> ast.Name:
        return self.define(f"{owner}#{len(self.variables)}", definition)

    def behind(self, nodes: Iterable[Node]) -> dict[str, Definition]:
        """The variables that these depend on."""
        wanted, found = {name for node in nodes for name in names_in(node)}, {}
        for name in reversed(self.variables):
            if name in wanted:
                found[name] = self.variables[name]
                wanted |= parents_of(found[name])
        return dict(reversed(found.items()))

    def add_random(self, names: Sequence[str], tree: Node) -> None:
        if _called(tree) == "draw":
            self._add_draws(names, self._urn(tree))
        elif _called(tree) in REPEATS:
            for name in names:
                self._add_copies(name, tree)
        else:
            law = self._law(tree)
            for name in names:
                self.define(name, law)
            if law.family != TABLE:
                self.named_laws[", ".join(names)] = law

    def _law(self, tree: Node) -> Law:
        if isinstance(tree, ast.Dict) and tree.keys:
            law = Law(TABLE, tuple(self.read(node or ast.Tuple([])) for node in (*tree.keys, *tree.values)))
            if not law.parents:
                check_weights(law.constants[len(tree.keys) :])
            return law
        if isinstance(tree, ast.Set):
            return Law(TABLE, (*map(self.read, tree.elts), *[constant(1)] * len(tree.elts)))
        if isinstance(tree, ast.IfExp):
            return self._either(self.read(tree.test), self._law(tree.body), self._law(tree.orelse))
        if not isinstance(tree, ast.Call):
            raise InputError("calc:not_a_law")
        if (family := _called(tree)) == "die":
            (faces,) = self._arguments(tree, ["faces"], "die(faces)")
            if value_of(faces) is not None and not (value_of(faces) >= 1 and value_of(faces) % 1 == 0):
                raise InputError("calc:bad_die", name=syntax.name_of(tree.func))
            law = Law("discrete_uniform", (constant(1), faces))
        elif family in FAMILIES:
            names = [parameter.name for parameter in FAMILIES[family].parameters]
            law = Law(family, self._arguments(self._in_usual_parameters(tree), names, FAMILIES[family].signature))
        else:
            raise unknown_name("distribution", syntax.name_of(tree.func), [*FAMILIES, "die", "draw", *REPEATS])
        _ = law.distribution  # Constant parameters are checked now
        return law

    def _either(self, test: Node, one: Law, other: Law) -> Law:
        if one.family != other.family or len(one.parameters) != len(other.parameters):
            raise InputError("calc:unlike_laws")
        pairs = zip(one.parameters, other.parameters, strict=True)
        return Law(
            one.family, tuple(x if ast.dump(x) == ast.dump(y) else folded(ast.IfExp(test, x, y)) for x, y in pairs)
        )

    def _in_usual_parameters(self, tree: ast.Call) -> ast.Call:
        if _called(tree) == "exponential" and [x.arg for x in tree.keywords] in (["k_mean"], ["k_scale"]):
            return ast.Call(
                tree.func, [*tree.args, ast.BinOp(ast.Constant("1"), ast.Div(), tree.keywords[0].value)], []
            )
        if _called(tree) != "normal":
            return tree
        match tree.args:
            case [mean, ast.BinOp(left=sd, op=ast.Pow(), right=power)] if value_of(self.read(power)) == 2:
                raise InputError("calc:squared_sigma", mu=written(self.read(mean)), sd=written(self.read(sd)))
        if syntax.name_of(tree.func).lower() == "n" and len(tree.args) == 2 and value_of(self.read(tree.args[1])) != 1:
            mu, second = (written(self.read(node)) for node in tree.args)
            raise InputError("calc:books_disagree", name="N", mu=mu, second=second)
        keywords = [
            ast.keyword("k_sigma", ast.Call(ast.Name("f_sqrt"), [keyword.value], []))
            if keyword.arg in ("k_var", "k_variance")
            else keyword
            for keyword in tree.keywords
        ]
        return ast.Call(tree.func, tree.args, keywords)

    def _arguments(self, tree: ast.Call, names: Sequence[str], signature: str) -> tuple[Node, ...]:
        if len(tree.args) > len(names):
            raise InputError("tools:too_many_arguments", signature=signature)
        given = dict(zip(names, tree.args, strict=False))
        for keyword in tree.keywords:
            typed = (keyword.arg or "").removeprefix("k_")
            name = OTHER_PARAMETER_NAMES.get(typed, typed.lower()) if typed not in names else typed
            name = {"sd": "sigma", "std": "sigma", "mean": "mu"}.get(name, name) if "normal(" in signature[:7] else name
            if name not in names:
                raise unknown_name("parameter", typed, names)
            if name in given:
                raise InputError("errors:repeated", name=name)
            given[name] = keyword.value
        if missing := [name for name in names if name not in given]:
            raise InputError("tools:missing_parameter", names=missing, signature=signature)
        return tuple(self.read(given[name]) for name in names)

    def _urn(self, tree: Node) -> Law:
        if not (isinstance(tree, ast.Call) and len(tree.args) == 1 and isinstance(tree.args[0], ast.Dict | ast.Set)):
            raise InputError("calc:bad_draw", limit=MOST_FACES)
        urn = self._law(tree.args[0])
        faces = len(urn.parameters) // 2
        if urn.parents or faces > MOST_FACES or any(count % 1 for count in urn.constants[faces:]):
            raise InputError("calc:bad_draw", limit=MOST_FACES)
        if len(set(urn.constants[:faces])) < faces:
            raise InputError("calc:repeated_value")
        return urn

    def _add_draws(self, names: Sequence[str], urn: Law) -> None:
        """Each draw is from what the earlier ones have left."""
        faces = len(urn.parameters) // 2
        values, left = urn.parameters[:faces], list(urn.parameters[faces:])
        if len(names) > (total := sum(urn.constants[faces:])):
            raise InputError("calc:urn_too_small", draws=len(names), total=int(total))
        for name in names:
            drawn = self.define(name, Law(TABLE, (*values, *left)))
            for index, value in enumerate(values if name != names[-1] else ()):
                left[index] = self.hidden(name, operation(left[index], ast.Sub(), comparison(drawn, ast.Eq(), value)))

    def _add_copies(self, name: str, tree: Node) -> None:
        repeat = _called(tree)
        if (
            not (isinstance(tree, ast.Call) and len(tree.args) == 2)
            or tree.keywords
            or _called(tree.args[1]) in REPEATS
        ):
            raise InputError("calc:bad_copies", repeat=repeat)
        count, inner = self.read(tree.args[0]), tree.args[1]
        if (number := value_of(count)) is not None:
            count_of(Law("", (), repeat), number)
        combine = "sum" if repeat == "mean" else repeat
        if _called(inner) == "draw":
            combined: Definition = Law(TABLE, self._urn(inner).parameters, combine, count, is_urn=True)
        else:
            law = self._law(inner)
            self.named_laws[name] = replace(law, repeat=repeat, count=count)
            combined = self._copies(name, combine, count, law)
        if repeat == "mean":
            total = self.hidden(name, combined)
            combined = operation(total, ast.Div(), count)
            self.sums.add(total.id)
        self.define(name, combined)
        self.sums |= {name} if repeat == "sum" else set()

    def _combined(self, name: str, repeat: str, parts: Sequence[Node]) -> Node:
        def both(one: Node, other: Node) -> Node:
            return self.hidden(name, operation(one, ast.Add(), other) if repeat == "sum" else call(repeat, one, other))

        return reduce(both, parts)

    def _copies(self, name: str, repeat: str, count: Node, law: Law) -> Definition:
        """As one member of a family, where it is one."""
        number, first, last = value_of(count), law.parameters[0], law.parameters[-1]
        many = operation(count, ast.Mult(), first)
        if repeat == "sum":
            closed = {"bernoulli": Law("binomial", (count, last)), "binomial": Law("binomial", (many, last))}
            closed["poisson"] = Law("poisson", (many,))
            if number:
                closed["normal"] = Law("normal", (many, operation(call("sqrt", count), ast.Mult(), last)))
                closed["cauchy"] = Law("cauchy", (many, operation(count, ast.Mult(), last)))
                closed |= {"exponential": Law("gamma", (count, last)), "gamma": Law("gamma", (many, last))}
                closed["chi_squared"] = Law("chi_squared", (many,))
            if law.family in closed:
                return closed[law.family]
        elif law.family in CONTINUOUS and law.distribution:  # The greatest of n uniform numbers is beta(n, 1)
            share = self.hidden(name, Law("beta", (count, constant(1))[:: 1 if repeat == "max" else -1]))
            if law.family == "uniform":
                return operation(first, ast.Add(), operation(operation(last, ast.Sub(), first), ast.Mult(), share))
            extreme = Quantile(ast.Name("quantile"), [share], [])
            extreme.distribution = law.distribution
            return extreme
        if law.is_continuous and number in (1, 2):
            return self._combined(name, repeat, [self.hidden(name, law) for _ in range(int(number))])
        return Law(law.family, law.parameters, repeat, count)


def _called(tree: Node) -> str:
    return family_called(syntax.name_of(tree.func)) if isinstance(tree, ast.Call) else ""
