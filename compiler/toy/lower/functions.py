"""Makes TAC functions: one for each instance of a `def` that is reached, and generated helpers."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping, Sequence

from toyc.compiler.parsing.fields import Fields
from toyc.compiler.toy.lower import expressions
from toyc.compiler.toy.lower.frame import Frame
from toyc.compiler.toy.lower.unit import Unit
from toyc.compiler.toy.typed import declarations as source
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed import types as toy
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.builder import Builder
from toyc.ir.module import Block, Function
from toyc.ir.position import LIBRARY_FOLDER, Position
from toyc.ir.values import NOTHING, Var

_GENERATED = Position(LIBRARY_FOLDER + "generated", 1, 1)


class Restart(Fields):
    """A copy of a function's body, which a tail call enters by setting its parameters."""

    frame: Frame
    top: Block
    parameters: list[Var]


class Restarts:
    """The copies of a `def`'s body in one TAC function.

    There is one, unless `f[A, B]` ends in a call of `f[B, A]`, which must use no stack either.
    """

    def __init__(self, unit: Unit, builder: Builder, function: source.Function) -> None:
        self._unit = unit
        self._builder = builder
        self._function = function
        self._copies: dict[tuple[toy.Type, ...], Restart] = {}
        self.unwritten: deque[Restart] = deque()

    def for_types(self, type_arguments: tuple[toy.Type, ...]) -> Restart:
        if type_arguments not in self._copies:
            function = self._function
            given = toy.bind(function.type_parameters, type_arguments)
            frame = Frame(self._unit, self._builder, function, given)
            frame.restarts = self
            parameters = [frame.declare(each, function.body.span) for each in function.parameters]
            self._copies[type_arguments] = Restart(frame, frame.block("again"), parameters)
            self.unwritten.append(self._copies[type_arguments])
        return self._copies[type_arguments]


def instance(unit: Unit, function: source.Function, arguments: tuple[toy.Type, ...]) -> Function:
    """The TAC function for a `def` and its type arguments. Its body is written later."""
    if known := unit.functions.get((function, arguments)):
        return known
    result = toy.substitute(function.result, toy.bind(function.type_parameters, arguments))
    name = unit.types.name(function.module, function.full_name, arguments)
    made = unit.module.add_function(name, unit.types.lower(result), function.span.position)
    unit.functions[function, arguments] = made
    builder = Builder(made)
    restarts = Restarts(unit, builder, function)
    made.params = restarts.for_types(arguments).parameters
    unit.pending.append(lambda: _write_instance(builder, restarts, function.body))
    return made


def _write_instance(builder: Builder, restarts: Restarts, body: tree.Block) -> None:
    first = restarts.unwritten.popleft()
    write_body(first.frame, body)
    while restarts.unwritten:
        other = restarts.unwritten.popleft()
        builder.enter(other.top)
        write_body(other.frame, body)
    builder.place_after_entry(first.top)


def write_body(frame: Frame, body: tree.Block) -> None:
    give(frame, body)
    frame.builder.give(NOTHING)


def give(frame: Frame, node: tree.Expression) -> None:
    """Return the value of an expression. A block without one is left to run on to its end."""
    match node:
        case tree.Block() | tree.If() | tree.Match():
            expressions.follow(frame, node, give)
        case tree.Call() if frame.restarts and node.function is frame.enclosing:
            restart = frame.restarts.for_types(frame.all_concrete(node.type_arguments))
            _tail_call(frame, node, restart)
        case _:
            result = expressions.value(frame, node)
            frame.at(node.span).give(result)


def _tail_call(frame: Frame, node: tree.Call, restart: Restart) -> None:
    arguments = expressions.values(frame, node.arguments)
    builder = frame.at(node.span)
    moves = {
        parameter: argument
        for parameter, argument in zip(restart.parameters, arguments, strict=True)
        if argument is not parameter
    }
    # The parameters are set in turn, so an argument that is an earlier parameter is saved first.
    overwritten: set[Var] = set()
    for parameter, argument in moves.items():
        if argument in overwritten:
            moves[parameter] = builder.emit(op.COPY, argument)
        overwritten.add(parameter)
    for parameter, argument in moves.items():
        builder.assign(parameter, argument)
    builder.jump(restart.top)


def helper(
    unit: Unit,
    name: str,
    type: toy.Type,
    parameters: Mapping[str, tac.Type],
    result: tac.Type,
    write: Callable[[Frame, toy.Type, Sequence[Var]], None],
) -> Function:
    """The generated function `name[type]`. If it is new, `write` will be asked for its body."""
    if known := unit.functions.get((name, (type,))):
        return known
    made = generated(unit, f"{name}[{unit.types.lower(type)}]", parameters, result)
    unit.functions[name, (type,)] = made
    unit.pending.append(lambda: write(Frame(unit, Builder(made)), type, made.params))
    return made


def generated(
    unit: Unit, name: str, parameters: Mapping[str, tac.Type], result: tac.Type
) -> Function:
    """A function that has no source, and as yet no body. It counts as the library's."""
    made = unit.module.add_function(name, result, _GENERATED)
    for parameter, type in parameters.items():
        made.add_param(type, parameter)
    return made
