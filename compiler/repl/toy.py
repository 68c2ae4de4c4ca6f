"""TOY at the prompt."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from toyc.compiler.diagnostics import CompileError, Reporter
from toyc.compiler.driver.errors import located
from toyc.compiler.driver.inspection import ShownStage
from toyc.compiler.driver.options import Options
from toyc.compiler.ide import compiled
from toyc.compiler.ide.completion import Completion, completions
from toyc.compiler.ide.describing import declaration_of
from toyc.compiler.parsing.lr_parser import EMPTY_STACK
from toyc.compiler.parsing.tokens import END, ERROR, Token
from toyc.compiler.repl.machine import Machine
from toyc.compiler.source import Source, Span
from toyc.compiler.toy.check.entries import Entry, EntryChecker
from toyc.compiler.toy.check.resolve.library import is_prelude_enum
from toyc.compiler.toy.lower.entries import EntryLowering
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.syntax.lexer import tokenize
from toyc.compiler.toy.syntax.parser import parse, toy_parser
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import Function, Module, Variable
from toyc.compiler.toy.typed.index import CURSOR, Choices, Definition
from toyc.compiler.toy.typed.types import UNIT, BasicType
from toyc.compiler.workspace import Workspace

_LONG_OPENERS = ('"""', 'f"""', "/*")


class Toy:
    def __init__(
        self, workspace: Workspace, machine: Machine, options: Options, tell: Callable[[], None]
    ) -> None:
        self._workspace, self._machine, self._options, self._tell = (
            workspace,
            machine,
            options,
            tell,
        )
        self._checker = EntryChecker(workspace)
        self._lowering = EntryLowering(self._checker.program())
        self._interpreter = machine.interpreter_for(self._lowering.module)
        self.run(Source("", "<start>"))  # A program has at least one module.

    def is_unfinished(self, text: str) -> bool:
        report = Reporter()
        *tokens, _ = tokenize(Source(text, ""), report)
        if tokens and tokens[-1].kind == ERROR and tokens[-1].span.text.startswith(_LONG_OPENERS):
            tokens.pop()
            return toy_parser().steps(EMPTY_STACK, _kinds(tokens), 0) is not None
        stack = toy_parser().steps(EMPTY_STACK, _kinds(tokens), 0)
        endings = ([END], [";", END])
        return stack is not None and not any(toy_parser().steps(stack, e, 0) for e in endings)

    def run(self, source: Source) -> None:
        with self._checked(source) as entry:
            self._link(entry)
            self._tell()
            if entry.imported and not self._execute(entry.imported):
                return
            self._checker.accept(entry)
            for function in entry.replaced:
                self._lowering.lower_again(function)
            try:
                self._execute([entry.module])
            finally:
                self._checker.publish(entry, self._has_value)

    def type_of(self, source: Source) -> str:
        definition = self._definition(source)
        if definition and not isinstance(definition, Variable):
            return declaration_of(definition)
        with self._checked(source) as entry:
            return str(self._value_of(entry).type)

    def show(self, source: Source, stage: ShownStage) -> str:
        function = self._definition(source)
        if isinstance(function, Function) and function.has_body:
            return compiled.show(self._checker.program(), function, stage, self._options)
        with self._checked(source) as entry:
            value = self._value_of(entry)
            function = Function("it", entry.module, value.span)
            function.result = value.type
            function.body = tree.Block([], value, False, type=value.type, span=value.span)
            return compiled.show(self._checker.program(), function, stage, self._options)

    def completions(self, text: str, offset: int) -> list[Completion]:
        return completions(text, offset, self._choices, [Path(), *self._workspace.module_folders])

    # ---- Checking

    def _choices(self, text: str) -> Choices | None:
        try:
            with suppress(CompileError), self._trying(Source(text, "<completion>")) as entry:
                return entry.names.choices
            return None
        finally:
            self._workspace.report.take()

    def _trying(self, source: Source, prints_matches: bool = True) -> AbstractContextManager[Entry]:
        report = self._workspace.report
        tokens = tokenize(source, report)
        stack = toy_parser().steps(EMPTY_STACK, _kinds(tokens[:-1]), 0)
        if (
            stack
            and not toy_parser().step(stack, END, 0)
            and toy_parser().steps(stack, [";", END], 0)
        ):
            _, _, end = tokens[-2].span
            tokens.insert(-1, Token(";", Span(source, end, end)))
        file = parse(source, tokens, report)
        for index, item in enumerate(file.items):
            if not prints_matches and isinstance(item, ast.ExprStmt) and _is_match(item):
                file.items[index] = ast.Block(item.span, [item])
        return self._checker.trying(file)

    @contextmanager
    def _checked(self, source: Source) -> Iterator[Entry]:
        """A `match` is an expression if it can be, and otherwise a statement."""
        report = self._workspace.report
        with self._trying(source) as entry:
            if not (report.error_count and any(map(_is_match, entry.namespace.file.items))):
                report.stop_on_error()
                yield entry
                return
        report.take()
        with self._trying(source, prints_matches=False) as entry:
            report.stop_on_error()
            yield entry

    def _definition(self, source: Source) -> Definition | None:
        """What the entry stands for, if it is only a name or a path. That need not be a value."""
        words = source.text.strip().removesuffix(";").split(".")
        if not all(map(str.isidentifier, words)):
            return None
        choices = self._choices(".".join([*words[:-1], CURSOR])) or {}
        return choices.get(words[-1])

    def _value_of(self, entry: Entry) -> tree.Expression:
        match entry.namespace.file.items, entry.module.top_level.body.statements:
            case [ast.ExprStmt(span)], [tree.Evaluate(value)]:
                if isinstance(value, tree.BuiltinCall) and value.span is span:  # It prints that.
                    return value.arguments[0]
                return value
        self._workspace.report.error(entry.namespace.file.span, "expected a name or an expression")
        raise CompileError(self._workspace.report.diagnostics)

    # ---- Running

    def _link(self, entry: Entry) -> None:
        """Find the C functions, before anything depends on them."""
        report, known = self._workspace.report, self._lowering.module.externs
        modules = [*entry.imported, entry.module]
        externs = [each for module in modules for each in module.functions if each.is_extern]
        for function in externs:
            if not _is_plain(function):
                message = "at the prompt, C takes and gives only numbers, strings and pointers"
                report.error(function.span, message, "`toyc --interpret FILE` has no such limit")
        report.stop_on_error()
        count = len(known)
        self._lowering.declare_externs(externs)
        try:
            with located(self._workspace):
                self._interpreter.load(self._lowering.changeable)
        except CompileError:
            del known[count:]
            raise

    def _execute(self, modules: list[Module]) -> bool:
        lowering, interpreter = self._lowering, self._interpreter
        function = lowering.top_levels(modules)
        interpreter.load(lowering.changeable)
        while lowering.rewritten:
            interpreter.reload(lowering.rewritten.pop())
        return self._machine.run(interpreter, function)

    def _has_value(self, variable: Variable) -> bool:
        return self._interpreter.has_value(self._lowering.global_of(variable))


def _kinds(tokens: list[Token]) -> list[str]:
    return [token.kind for token in tokens]


def _is_match(item: ast.Node) -> bool:
    return isinstance(item, ast.ExprStmt) and isinstance(item.value, ast.Match)


def _is_plain(extern: Function) -> bool:
    types = [*(each.type for each in extern.parameters), extern.result]
    plain = (t == UNIT or isinstance(t, BasicType) or is_prelude_enum(t, "Option") for t in types)
    return all(plain) and not extern.is_variadic
