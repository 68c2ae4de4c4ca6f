"""Growing a program one statement at a time, running each as it comes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Final

from fuzz.generator import (
    algebra,
    alternatives,
    boundary_cases,
    deferrals,
    expressions,
    functions,
    loops,
    products,
    rarities,
    statements,
)
from fuzz.generator.constants import length, library, maybe_hidden, printed
from fuzz.generator.scope import Scope
from fuzz.generator.theme import choose_theme
from fuzz.model import tree
from fuzz.model.evaluator import Evaluator
from fuzz.model.types import INT, RESULT, STRING, UNIT, Type, function_of
from fuzz.model.values import Exit, Panic, Unfit

USUAL_SIZE: Final = 250
"""In nodes of the tree."""

_MOST_TRIES: Final = 60
_PANIC_CHANCE: Final = 0.45

_Maker = Callable[[Scope], tree.Body]


def generate(seed: int, size: int = USUAL_SIZE) -> tree.Program:
    random = Random(seed)
    while True:
        try:
            return _Growth(choose_theme(random), size).program()
        except Unfit:
            continue


class _Growth:
    def __init__(self, scope: Scope, size: int) -> None:
        self.scope, self.draft, self.size = scope, scope.draft, size
        self.statements: list[tree.Stmt] = []
        self.nodes = 0
        self.evaluator = Evaluator()
        self.main_starts: int | None = None
        """The statements from here on become the body of `main`."""

    def program(self) -> tree.Program:
        scope = self.scope
        self._declare_globals()
        for declaration in self.draft.declarations:
            functions.add_members(scope, declaration)
        self.nodes = _count([*self.statements, *self.draft.functions])
        if scope.has("main"):
            self.main_starts = len(self.statements)
        aimed: list[_Maker] = [
            partial(maker, failing=False)
            for feature, maker in (
                ("loops", loops.kernel),
                ("loops", products.product),
                ("boundary cases", boundary_cases.boundary_case),
            )
            if scope.has(feature)
        ]
        aimed += [algebra.laws] * scope.has("algebra")
        aimed += [alternatives.statement] * scope.has("alternatives")
        aimed += [rarities.statement] * scope.has("rarities")
        aimed += [deferrals.statement] * scope.has("defer")
        goal = max(self.size, self.nodes + self.size // 2)
        while self.nodes < goal:
            self._add(
                aimed.pop(scope.random.randrange(len(aimed)))
                if aimed and scope.chance(0.5)
                else statements.statement
            )
        self._add(_print_variables, tries=1)
        if scope.chance(_PANIC_CHANCE):
            endings: list[_Maker] = [
                partial(maker, failing=True)
                for maker in (loops.kernel, products.product, boundary_cases.boundary_case)
            ]
            self._add(scope.pick([*endings, *[statements.statement] * 2]), last=True)
        return self._finished()

    def _declare_globals(self) -> None:
        scope, zero = self.scope, length(library("os.args"))
        self._add(lambda _: (tree.Declare(tree.Bind(self.draft.zero), INT, zero),))
        if scope.has("module"):
            self._add(partial(_variable, type=INT, name=f"{tree.MODULE}.shared"))
        for type in dict.fromkeys(scope.types):
            if type.parts or type.declaration or scope.chance(0.85):
                self._add(partial(_variable, type=type))

    def _add(self, make: _Maker, last: bool = False, tries: int = _MOST_TRIES) -> None:
        """Add statements that run to their end or, if they are the `last`, that do not."""
        functions_before = len(self.draft.functions)
        for _ in range(tries):
            trial = replace(
                self.scope, variables=dict(self.scope.variables), own=set(self.scope.own)
            )
            body = make(trial)
            size = _count([*body, *self.draft.functions[functions_before:]])
            if size > self.size * 0.6:
                del self.draft.functions[functions_before:]
                continue
            if self._stops(body) is last:
                self.statements += body
                self.nodes += size
                self.scope = trial
                if self.main_starts is None:
                    self.draft.globals = trial.variables
                return
            del self.draft.functions[functions_before:]
            # The rejected statements have left their marks on the variables, so start afresh.
            self.evaluator = Evaluator(self.draft.functions)
            self.evaluator.run(self.statements)
        if not last:
            raise Unfit("nothing more can be added")

    def _stops(self, body: tree.Body) -> bool | None:
        """Whether these statements end the program, or None if they are unfit."""
        self.evaluator.define(self.draft.functions)
        try:
            self.evaluator.run(body)
        except (Panic, Exit):
            return True
        except (Unfit, RecursionError):
            return None
        return False

    def _finished(self) -> tree.Program:
        top, defined = tuple(self.statements), tuple(self.draft.functions)
        if self.main_starts is not None:
            top, body = top[: self.main_starts], top[self.main_starts :]
            status = tree.Jump("return", tree.Literal(INT, self.scope.pick([0, 0, 3, 259, -1])))
            result, ending = (INT, (status,)) if self.scope.chance(0.7) else (UNIT, ())
            if self.scope.chance(0.3):
                result = RESULT(UNIT, self.scope.pick([INT, STRING]))
                case, held = self.scope.pick(result.cases.items())
                given = expressions.plainest(held[0]) or tree.Aggregate(UNIT, ())
                ending = (tree.Jump("return", tree.Construct(result, case, (given,))),)
            defined += (tree.Function("main", (), function_of(result), (*body, *ending)),)
        return tree.Program(top, defined, tuple(self.draft.declarations), self.scope.chance(0.5))


def _count(nodes: list[tree.Node]) -> int:
    return sum(1 for node in nodes for _ in node.walk())


def _variable(scope: Scope, type: Type, name: str = "") -> tree.Body:
    value = maybe_hidden(scope, expressions.fresh(replace(scope, nesting=3), type, -1), 0.5)
    return (tree.Declare(tree.Bind(scope.declare(type, True, name)), type, value, True, True),)


def _print_variables(scope: Scope) -> tree.Body:
    values: list[tree.Expr] = []
    for name, (type, _) in scope.variables.items():
        variable = tree.Name(type, name)
        fields = [tree.Field(each, variable, index) for index, each in enumerate(type.fields)]
        values += fields if type.kind == "class" else [variable]
    return (printed(*values),)
