"""Kaleidoscope at the prompt. It has no state but its functions, so each entry is a new program."""

from __future__ import annotations

from copy import deepcopy

from toyc.compiler.diagnostics import CompileError, Reporter
from toyc.compiler.driver.errors import located
from toyc.compiler.driver.inspection import ShownStage, show_functions
from toyc.compiler.driver.options import Options
from toyc.compiler.ide.completion import Completion
from toyc.compiler.kaleidoscope import ast
from toyc.compiler.kaleidoscope.check import check
from toyc.compiler.kaleidoscope.lexer import KEYWORDS, tokenize
from toyc.compiler.kaleidoscope.library import LIBRARY
from toyc.compiler.kaleidoscope.lower import lower
from toyc.compiler.kaleidoscope.operators import Operators
from toyc.compiler.kaleidoscope.parser import is_unfinished, parse
from toyc.compiler.repl.machine import Machine
from toyc.compiler.source import Source, Span
from toyc.compiler.workspace import Workspace
from toyc.ir.module import Module

Item = ast.Function | ast.Expr


class Kaleidoscope:
    def __init__(self, workspace: Workspace, machine: Machine, options: Options) -> None:
        self._workspace, self._machine, self._options = workspace, machine, options
        self._functions: list[ast.Function] = []
        self._operators = Operators()

    def is_unfinished(self, text: str) -> bool:
        return is_unfinished(tokenize(Source(text, ""), Reporter()), deepcopy(self._operators))

    def run(self, source: Source) -> None:
        operators = deepcopy(self._operators)
        items = self._with_earlier(self._parsed(source, operators))
        module = self._lowered(source, items)
        with located(self._workspace):
            interpreter = self._machine.interpreter_for(module)
        self._functions = [each for each in items if isinstance(each, ast.Function)]
        self._operators = operators
        self._machine.run(interpreter, module.entry)

    def type_of(self, source: Source) -> str:
        if function := self._named(source.text.strip().removesuffix(";")):
            return f"fn({', '.join('float' for _ in function.parameters)}) -> float"
        self._lowered(source, [*self._functions, self._expression(source)])
        return "float"

    def show(self, source: Source, stage: ShownStage) -> str:
        function, added = self._named(source.text.strip().removesuffix(";")), []
        if not (function and function.body):
            body = self._expression(source)
            function = ast.Function(body.span, "named", ast.Name(body.span, "it"), None, [], body)
            added = [function]
        span = function.name.span
        call = ast.Call(
            span,
            ast.Name(span, function.name.text),
            [ast.Number(span, 0) for _ in function.parameters],
        )
        module = self._lowered(source, [*self._functions, *added, call])
        shown = [each for each in module.functions[1:] if each.position == span.position]
        return show_functions(module, shown, stage, self._options)

    def completions(self, text: str, offset: int) -> list[Completion]:
        named = (each.name.text for each in self._functions if each.kind == "named")
        return [
            *(Completion(name, "function") for name in dict.fromkeys([*named, *LIBRARY])),
            *(Completion(word, "keyword") for word in KEYWORDS),
        ]

    def _named(self, name: str) -> ast.Function | None:
        return next((each for each in self._functions[::-1] if each.name.text == name), None)

    def _parsed(self, source: Source, operators: Operators) -> list[Item]:
        report = self._workspace.report
        file = parse(tokenize(source, report), report, operators)
        report.stop_on_error()
        return file.items

    def _expression(self, source: Source) -> ast.Expr:
        items = self._parsed(source, deepcopy(self._operators))
        if len(items) == 1 and not isinstance(items[0], ast.Function):
            return items[0]
        report = self._workspace.report
        report.error(Span(source, 0, len(source.text)), "expected a name or an expression")
        raise CompileError(report.diagnostics)

    def _with_earlier(self, new: list[Item]) -> list[Item]:
        """A `def` that is replaced becomes an `extern`, so that its callers get the next one."""
        defined = [each for each in new if isinstance(each, ast.Function) and each.body]
        arities = {self._named(each.name.text): len(each.parameters) for each in defined[::-1]}
        earlier = (
            ast.Function(old.span, old.kind, old.name, old.precedence, old.parameters)
            if arities.get(old) == len(old.parameters)
            else old
            for old in self._functions
        )
        return [*earlier, *new]

    def _lowered(self, source: Source, items: list[Item]) -> Module:
        report = self._workspace.report
        program = check(ast.File(Span(source, 0, 0), items), report)
        report.stop_on_error()
        return lower(program)
