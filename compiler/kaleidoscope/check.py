"""Finds what each name means and what the program reaches, and every error that syntax leaves."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NoReturn

from toyc.compiler.c_names import why_reserved
from toyc.compiler.diagnostics import Note, Reporter
from toyc.compiler.kaleidoscope import ast
from toyc.compiler.kaleidoscope.lexer import KEYWORDS
from toyc.compiler.kaleidoscope.library import LIBRARY
from toyc.compiler.kaleidoscope.operators import HIGHEST_PRECEDENCE, LOWEST_PRECEDENCE
from toyc.compiler.parsing.tokens import ERROR_LIMIT
from toyc.compiler.source import Span
from toyc.compiler.suggest import nearest
from toyc.compiler.unhandled import unhandled
from toyc.ir.analysis.graphs import reachable

NESTING_LIMIT = 1000
"""How many expressions may stand one inside another. An `ast.chain` is one level."""

_OPERAND_COUNTS = {"unary": 1, "binary": 2}
_FIXED_OPERATORS = ("binary<", "binary+", "binary-", "binary*")
"""Defining one of these changes only its precedence."""


@dataclass(slots=True)
class Program:
    """A file without errors, and what lowering needs to know about it."""

    file: ast.File
    variables: dict[ast.Name, ast.Name] = field(default_factory=dict)
    """From each use of a variable to its declaration."""
    assigned: set[ast.Name] = field(default_factory=set)
    """The declarations of the variables that some `=` changes."""
    callees: dict[ast.Name, ast.Function] = field(default_factory=dict)
    """For each call and operator, unless the operator is built in."""
    reached: set[ast.Function] = field(default_factory=set)
    """What the top level calls, directly or not."""
    uncalled: set[ast.Function] = field(default_factory=set)
    """The other `def`s that could be lowered, and the externs that they call."""


def check(file: ast.File, report: Reporter) -> Program:
    """Report the first error of each item. If there is none, the result can be lowered."""
    checker = _Checker(file, report)
    for item in file.items:
        if report.error_count < ERROR_LIMIT:
            checker.check_item(item)
    if not report.error_count:
        checker.follow_calls()
    return checker.program


def _fault_of(extern: ast.Function) -> tuple[str, str | None] | None:
    """Why it cannot be called, and some help."""
    name = extern.name.text
    if extern.kind != "named":
        help = "C has no operators to offer, so a `def` must follow"
        return f"`{name}` is used but never defined", help
    if name in LIBRARY and len(extern.parameters) != 1:
        return f"the built-in `{name}` has 1 parameter", None
    return (reason, None) if (reason := why_reserved(name)) else None


class _Refused(Exception):
    """An item has an error, which has been reported."""


class _Checker:
    def __init__(self, file: ast.File, report: Reporter) -> None:
        self.program = Program(file)
        self._report = report
        self._functions = {name: _implicit_extern(name, file.span) for name in LIBRARY}
        self._undefined: dict[str, list[ast.Function]] = defaultdict(list)
        """By name, the externs that a `def` may yet define."""
        self._definitions: dict[ast.Function, ast.Function] = {}
        """The `def` of each extern that turned out to be a forward declaration."""
        self._calls: dict[ast.Function | None, dict[ast.Name, ast.Function]] = defaultdict(dict)
        """The calls in each function. Those of the top level are under None."""
        self._caller: ast.Function | None = None
        self._scope: dict[str, list[ast.Name]] = defaultdict(list)
        """By name, the variables in scope. The last hides the others."""

    def check_item(self, item: ast.Function | ast.Expr) -> None:
        self._scope.clear()
        try:
            if isinstance(item, ast.Function):
                self._caller = item
                self._function(item)
            else:
                self._caller = None
                self._expression(item, 1)
        except _Refused:
            return

    def follow_calls(self) -> None:
        """Find what each call means. An extern is at fault only if the top level reaches it."""
        program = self.program
        called: defaultdict[ast.Function | None, list[ast.Function]] = defaultdict(list)
        callers: defaultdict[ast.Function, list[ast.Function]] = defaultdict(list)
        for caller, calls in self._calls.items():
            for name, declared in calls.items():
                callee = program.callees[name] = self._definitions.get(declared, declared)
                called[caller].append(callee)
                callers[callee] += [caller] if caller else []
        program.reached = reachable(called[None], called.__getitem__)
        faults = {each: fault for each in callers if not each.body and (fault := _fault_of(each))}
        for extern in sorted(program.reached & faults.keys(), key=lambda each: each.span.start):
            self._report.error(extern.name.span, *faults[extern])
        defined = {
            each for each in program.file.items if isinstance(each, ast.Function) and each.body
        }
        sound = defined - reachable(faults, callers.__getitem__)
        program.uncalled = reachable(sound, called.__getitem__) - program.reached

    # ---- Functions

    def _function(self, function: ast.Function) -> None:
        name = function.name.text
        if name not in _FIXED_OPERATORS:
            self._functions[name] = function
        self._prototype(function)
        if not function.body:
            self._undefined[name].append(function)
            return
        for extern in self._undefined.pop(name, []):
            self._definitions[extern] = function
            if len(extern.parameters) != len(function.parameters):
                has = _count(len(function.parameters), "parameter")
                message = f"`{name}` has {has} here, but {len(extern.parameters)} in its `extern`"
                self._refuse(function.name.span, message, notes=_declared(extern))
        self._expression(function.body, 1)

    def _prototype(self, function: ast.Function) -> None:
        precedence, count = function.precedence, len(function.parameters)
        if precedence and not LOWEST_PRECEDENCE <= precedence.value <= HIGHEST_PRECEDENCE:
            message = f"a precedence is from {LOWEST_PRECEDENCE} to {HIGHEST_PRECEDENCE}"
            self._refuse(precedence.span, message)
        if (operands := _OPERAND_COUNTS.get(function.kind, count)) != count:
            message = f"a {function.kind} operator has {_count(operands, 'parameter')}, not {count}"
            self._refuse(function.name.span, message)
        for parameter in function.parameters:
            if self._scope[parameter.text]:
                self._refuse(parameter.span, f"there are two parameters named `{parameter.text}`")
            self._scope[parameter.text].append(parameter)

    def _call(self, name: ast.Name, count: int) -> None:
        function = self._functions.get(name.text)
        if not function:
            self._refuse(name.span, f"unknown function `{name.text}`", self._function_help(name))
        if len(function.parameters) != count:
            takes = _count(len(function.parameters), "argument")
            message = f"`{name.text}` takes {takes}, but is given {count}"
            self._refuse(name.span, message, notes=_declared(function))
        self._calls[self._caller][name] = function

    def _operator(self, name: ast.Name) -> None:
        if function := self._functions.get(name.text):
            self._calls[self._caller][name] = function
        elif name.text.startswith("unary") and name.text != "unary-":
            message = f"`{name.span.text}` is not defined as a prefix operator"
            self._refuse(name.span, message, _operator_help(name))

    # ---- Expressions

    def _expression(self, node: ast.Expr | None, depth: int) -> None:
        if node and depth > NESTING_LIMIT:
            message = f"this is nested more than {NESTING_LIMIT} levels deep"
            self._refuse(node.span, message, "move an inner part into a function of its own")
        depth += 1
        match node:
            case ast.Name():
                self._variable(node)
            case ast.Call():
                self._call(node.function, len(node.arguments))
                self._expressions(node.arguments, depth)
            case ast.Unary():
                unaries, operand = ast.chain(node)
                for unary in unaries:
                    self._operator(unary.operator)
                self._expression(operand, depth)
            case ast.Binary():
                binaries, leftmost = ast.chain(node)
                self._expression(leftmost, depth)
                for binary in reversed(binaries):
                    self._operator(binary.operator)
                    self._expression(binary.right, depth)
            case ast.Assign():
                assignments, value = ast.chain(node)
                for assignment in assignments:
                    self._target(assignment.target)
                self._expression(value, depth)
            case ast.If():
                branches, otherwise = ast.chain(node)
                for branch in branches:
                    self._expressions([branch.condition, branch.then], depth)
                self._expression(otherwise, depth)
            case ast.For():
                self._expression(node.start, depth)
                self._scope[node.variable.text].append(node.variable)
                self._expressions([node.condition, node.step, node.body], depth)
                self._scope[node.variable.text].pop()
            case ast.Var():
                for binding in node.bindings:
                    self._expression(binding.value, depth)
                    self._scope[binding.variable.text].append(binding.variable)
                self._expression(node.body, depth)
                for binding in node.bindings:
                    self._scope[binding.variable.text].pop()
            case ast.Number() | None:
                pass
            case _:
                raise unhandled(node)

    def _expressions(self, nodes: Iterable[ast.Expr | None], depth: int) -> None:
        for node in nodes:
            self._expression(node, depth)

    def _variable(self, name: ast.Name) -> ast.Name:
        if not (declarations := self._scope[name.text]):
            self._refuse(name.span, f"unknown variable `{name.text}`", self._variable_help(name))
        self.program.variables[name] = declarations[-1]
        return declarations[-1]

    def _target(self, target: ast.Expr) -> None:
        if not isinstance(target, ast.Name):
            help = "`=` compares only once `def binary= (a b) ...` has defined it so"
            self._refuse(target.span, "only a variable can be assigned", help)
        self.program.assigned.add(self._variable(target))

    # ---- Errors

    def _refuse(
        self, span: Span, message: str, help: str | None = None, notes: Iterable[Note] = ()
    ) -> NoReturn:
        self._report.error(span, message, help, notes)
        raise _Refused

    def _variable_help(self, name: ast.Name) -> str:
        if name.text in self._functions:
            return f"`{name.text}` is a function: call it, as in `{name.text}(...)`"
        in_scope = [text for text, declarations in self._scope.items() if declarations]
        if guess := nearest(name.text, in_scope) or nearest(name.text, KEYWORDS):
            return f"did you mean `{guess}`?"
        return "a variable is a parameter, or lives in the `var` or `for` that declares it"

    def _function_help(self, name: ast.Name) -> str:
        items = self.program.file.items
        if any(isinstance(each, ast.Function) and each.name.text == name.text for each in items):
            return f"it is declared further down: put `extern {name.text}(...)` above this call"
        named = [text for text, function in self._functions.items() if function.kind == "named"]
        if guess := nearest(name.text, named):
            return f"did you mean `{guess}`?"
        return "define it with `def`, or declare a C function with `extern`"


def _operator_help(name: ast.Name) -> str:
    source, start, _ = name.span
    symbol = name.span.text
    if (pair := source.text[max(start - 1, 0) : start + 1]) in ("==", "<=", ">=", "&&", "||", "**"):
        return f"an operator is one character, so `{pair}` is two of them"
    return f"define `def unary{symbol} (a) ...`, or for two operands `def binary{symbol} (a b) ...`"


def _implicit_extern(name: str, file: Span) -> ast.Function:
    """A function of the library is as if an `extern` with no text had declared it."""
    nowhere = Span(file.source, 0, 0)
    return ast.Function(nowhere, "named", ast.Name(nowhere, name), None, [ast.Name(nowhere, "x")])


def _declared(function: ast.Function) -> list[Note]:
    return [Note(function.name.span, "it is declared here")] if function.name.span.text else []


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
