"""A checked Kaleidoscope program to TAC."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from toyc.compiler.kaleidoscope import ast
from toyc.compiler.kaleidoscope.check import Program
from toyc.compiler.kaleidoscope.library import LIBRARY, add_library_function
from toyc.compiler.parsing.tree import Node
from toyc.compiler.unhandled import unhandled
from toyc.ir import opcodes as op
from toyc.ir.builder import Builder
from toyc.ir.module import ENTRY_NAME, Extern, Function, Linkage, Module
from toyc.ir.types import BOOL, FLOAT, INT, UNIT
from toyc.ir.values import NOTHING, Const, Origin, Value, Var

_ZERO, _ONE = Const(FLOAT, 0.0), Const(FLOAT, 1.0)
_ARITHMETIC = {
    "unary-": op.NEG,
    "binary+": op.ADD,
    "binary-": op.SUB,
    "binary*": op.MUL,
    "binary/": op.DIV,
    "binary%": op.REM,
}

_Targets: TypeAlias = dict[ast.Function, Function | Extern]


def lower(program: Program, uncalled: Linkage | None = None) -> Module:
    """The TAC of a program. It is not in SSA form: a variable is simply assigned again.

    Given a linkage for them, the functions that nothing calls are lowered too.
    """
    module = Module()
    entry = module.add_function(ENTRY_NAME, UNIT, program.file.span.position)
    wanted = [*_in_order(program.reached), *_in_order(program.uncalled if uncalled else ())]
    targets = {function: _declare(module, function) for function in wanted}
    _Body(program, targets, entry).write_top_level()
    for function, target in targets.items():
        if function.body and isinstance(target, Function):
            _Body(program, targets, target).write_function(function.parameters, function.body)
            if uncalled and function in program.uncalled:
                target.linkage = uncalled
    return module


def _in_order(functions: Iterable[ast.Function]) -> list[ast.Function]:
    return sorted(functions, key=lambda each: (each.span.start, each.name.text))


def _declare(module: Module, function: ast.Function) -> Function | Extern:
    name, position = function.name.text, function.name.span.position
    if function.body:
        defined = module.add_function(name, FLOAT, position)
        defined.params = [_new_variable(defined, each, function) for each in function.parameters]
        return defined
    if name in LIBRARY:
        return add_library_function(module, name)
    return module.add_extern(name, [FLOAT] * len(function.parameters), FLOAT, position, name)


def _new_variable(function: Function, name: ast.Name, scope: Node) -> Var:
    """A variable with the user's name for it, and what a debugger needs to know."""
    last_line, _ = scope.span.source.locate(scope.span.end - 1)
    return function.new_var(FLOAT, name.text, Origin(name.text, name.span.position, last_line))


class _Body:
    """Writes the instructions of one function."""

    def __init__(self, program: Program, targets: _Targets, function: Function) -> None:
        self._program = program
        self._targets = targets
        self._function = function
        self._builder = Builder(function)
        self._variables: dict[ast.Name, Var] = {}

    def write_top_level(self) -> None:
        for item in self._program.file.items:
            if not isinstance(item, ast.Function):
                value = self._number(item)
                self._at(item).emit(op.PRINT, value)
        self._builder.emit_return(NOTHING)

    def write_function(self, parameters: list[ast.Name], body: ast.Expr) -> None:
        self._variables.update(zip(parameters, self._function.params, strict=True))
        result = self._number(body)
        self._at(body).emit_return(result)

    # ---- Values. `<` gives a `bool`, which becomes a number only where one is needed.

    def _number(self, node: ast.Expr) -> Value:
        return self._as_number(self._value(node))

    def _as_number(self, value: Value) -> Value:
        if value.type != BOOL:
            return value
        emit = self._builder.emit
        return emit(op.CONVERT, emit(op.CONVERT, value, subject=INT), subject=FLOAT)

    def _condition(self, node: ast.Expr) -> Value:
        value = self._value(node)
        if value.type == BOOL:
            return value
        emit = self._at(node).emit
        return emit(op.GT, emit(op.ABS, value), _ZERO)  # Neither 0 nor NaN.

    def _value(self, node: ast.Expr) -> Value:
        match node:
            case ast.Number():
                return Const(FLOAT, node.value)
            case ast.Name():
                return self._read(node)
            case ast.Call():
                return self._apply(node.function, *[self._number(a) for a in node.arguments])
            case ast.Unary():
                unaries, operand = ast.chain(node)
                value = self._number(operand)
                for unary in reversed(unaries):
                    value = self._apply(unary.operator, value)
                return value
            case ast.Binary():
                binaries, leftmost = ast.chain(node)
                value = self._value(leftmost)
                for binary in reversed(binaries):
                    left = self._as_number(value)
                    value = self._apply(binary.operator, left, self._number(binary.right))
                return value
            case ast.Assign():
                return self._assign(node)
            case ast.If():
                return self._if(node)
            case ast.For():
                return self._for(node)
            case ast.Var():
                return self._var(node)
        raise unhandled(node)

    def _apply(self, name: ast.Name, *arguments: Value) -> Value:
        """Call a function or an operator."""
        emit = self._at(name).emit
        if callee := self._program.callees.get(name):
            target = self._targets[callee]
            opcode = op.CALL if isinstance(target, Function) else op.CALL_C
            return emit(opcode, *arguments, subject=target)
        if name.text == "binary<":
            return emit(op.NOT, emit(op.GE, *arguments))  # Unlike `lt`, this holds for NaN.
        return emit(_ARITHMETIC[name.text], *arguments)

    # ---- Variables

    def _declare(self, name: ast.Name, scope: ast.Expr) -> Var:
        self._variables[name] = _new_variable(self._function, name, scope)
        return self._variables[name]

    def _read(self, name: ast.Name) -> Value:
        declaration = self._program.variables[name]
        variable = self._variables[declaration]
        if declaration in self._program.assigned:  # In `x + (x = 1)`, the old value is added.
            return self._at(name).emit(op.COPY, variable)
        return variable

    def _assign(self, node: ast.Assign) -> Value:
        assignments, source = ast.chain(node)
        value = self._number(source)
        for assignment in reversed(assignments):
            assert isinstance(assignment.target, ast.Name)
            variable = self._variables[self._program.variables[assignment.target]]
            self._at(assignment).assign(variable, value)
        return value

    def _var(self, node: ast.Var) -> Value:
        for binding in node.bindings:
            value = self._number(binding.value) if binding.value else _ZERO
            self._at(binding).assign(self._declare(binding.variable, node), value)
        return self._value(node.body)

    # ---- Control flow

    def _if(self, node: ast.If) -> Value:
        result, done = self._function.new_var(FLOAT), self._function.new_block("done")

        def finish_with(arm: ast.Expr) -> None:
            value = self._number(arm)
            self._at(arm).assign(result, value)
            self._builder.jump(done)

        branches, last = ast.chain(node)
        for branch in branches:
            holds, otherwise = self._condition(branch.condition), self._function.new_block("else")
            self._at(branch).go_on_if(holds, "then", otherwise)
            finish_with(branch.then)
            self._builder.enter(otherwise)
        finish_with(last)
        self._builder.enter(done)
        return result

    def _for(self, node: ast.For) -> Value:
        loop, done = self._function.new_block("loop"), self._function.new_block("done")
        start, counter = self._number(node.start), self._declare(node.variable, node)
        self._at(node.variable).assign(counter, start)
        self._builder.enter(loop)
        self._value(node.body)
        step = self._number(node.step) if node.step else _ONE
        holds = self._condition(node.condition)
        self._at(node).emit(op.ADD, counter, step, into=counter)
        self._builder.branch(holds, loop, done)
        self._builder.enter(done)
        return _ZERO

    def _at(self, node: Node) -> Builder:
        """The builder, set to give its instructions the position of a node."""
        self._builder.position = node.span.position
        return self._builder
