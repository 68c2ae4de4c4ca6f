"""Operations on which a folder is tempted to use a law of algebra, such as `x * 0` or `x == x`.

They meet the values for which such laws fail: NaN, the infinities, -0.0 and the ends of a type.
"""

from __future__ import annotations

from typing import Final

from fuzz.generator.constants import (
    COMPARISONS,
    binary,
    edge,
    literal,
    maybe_hidden,
    number,
    printed,
)
from fuzz.generator.expressions import operators
from fuzz.generator.scope import Scope
from fuzz.model import tree
from fuzz.model.evaluator import Evaluator
from fuzz.model.types import FLOATS, NUMBERS, Type
from fuzz.model.values import Panic

_TERMS: Final = 6


def laws(scope: Scope) -> tree.Body:
    type = scope.pick(FLOATS if scope.chance(0.3) else NUMBERS)
    name = tree.Name(type, scope.new_name("x"))
    value = maybe_hidden(scope, _awkward(scope, type), 0.75)
    declared = tree.Declare(tree.Bind(name.name), type, value)
    evaluator = Evaluator()
    evaluator.globals[scope.draft.zero] = [0]
    evaluator.run([declared])
    terms: list[tree.Expr] = []
    while len(terms) < _TERMS:
        try:
            evaluator.evaluate(term := _term(scope, name), {})
        except Panic:
            continue
        terms.append(term)
    return (tree.Block((declared, printed(*terms))),)


def _awkward(scope: Scope, type: Type) -> tree.Expr:
    if type not in FLOATS:
        return number(edge(scope, type), type)
    beyond = binary("/", number(scope.pick([0, 0, 1, -1]), type), number(0, type))
    minus_zero = tree.Unary(type, "-", number(0, type))
    return scope.pick([beyond, beyond, minus_zero, literal(scope, type)])


def _term(scope: Scope, name: tree.Name) -> tree.Expr:
    term = _operation(scope, name, name, operators(name.type))
    if scope.chance(0.25):
        return _operation(scope, scope.pick([name, term]), name, [*COMPARISONS])
    if scope.chance(0.2):
        return tree.Convert(scope.pick(NUMBERS), scope.pick([name, term]))
    return _operation(scope, term, name, operators(name.type)) if scope.chance(0.25) else term


def _operation(scope: Scope, value: tree.Expr, name: tree.Name, choices: list[str]) -> tree.Expr:
    plain = number(scope.pick([0, 0, 0, 1, 1, -1, 2]), name.type)
    other = scope.pick([plain, plain, plain, name, _awkward(scope, name.type)])
    return binary(scope.pick(choices), *scope.random.sample([value, other], 2))
