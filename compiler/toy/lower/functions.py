"""Makes TAC functions: one for each instance of a `def` that is reached, and generated helpers."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from toyc.compiler.parsing.fields import Fields
from toyc.compiler.toy.lower import cleanups, expressions
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.lower.incremental import write_unless_known
from toyc.compiler.toy.lower.queries import query
from toyc.compiler.toy.lower.unit import Unit, drain
from toyc.compiler.toy.typed import declarations as source
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed import types as toy
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.builder import Builder
from toyc.ir.module import Block, Function
from toyc.ir.position import GENERATED
from toyc.ir.values import NOTHING, Var


class TailCallEntry(Fields):
    """A copy of a function's body, which a tail call enters by setting its parameters."""

    fb: FunctionBuilder
    top: Block
    parameters: list[Var]


class TailCallEntries:
    """The copies of a `def`'s body in one TAC function.

    There is one, unless `f[A, B]` ends in a call of `f[B, A]`, which must use no stack either.
    """

    def __init__(self, unit: Unit, builder: Builder, function: source.Function) -> None:
        self._unit = unit
        self._builder = builder
        self._function = function
        self._copies: dict[tuple[toy.Type, ...], TailCallEntry] = {}
        self.unwritten: deque[TailCallEntry] = deque()

    def for_types(self, type_arguments: tuple[toy.Type, ...]) -> TailCallEntry:
        if type_arguments not in self._copies:
            function = self._function
            given = toy.bind(function.type_parameters, type_arguments)
            fb = FunctionBuilder(self._unit, self._builder, function, given)
            fb.entries = self
            parameters = [fb.declare(each, function.body.span) for each in function.parameters]
            self._copies[type_arguments] = TailCallEntry(fb, fb.block("again"), parameters)
            self.unwritten.append(self._copies[type_arguments])
        return self._copies[type_arguments]


@query
def instance(unit: Unit, function: source.Function, arguments: tuple[toy.Type, ...]) -> Function:
    """The TAC function for a `def` and its type arguments. Its body is written later."""
    given = toy.bind(function.type_parameters, arguments)
    name = unit.types.name(function.module, function.full_name, arguments)
    result = unit.types.lower(toy.substitute(function.result, given))
    made = unit.module.add_function(name, result, function.span.position)
    # Until then, callers need only the types of its parameters.
    types = (unit.types.lower(toy.substitute(each.type, given)) for each in function.parameters)
    made.params = [Var("", type, "", None) for type in types]
    write = partial(write_instance, unit, made, function, arguments)
    unit.pending.append(lambda: write_unless_known(unit, made, function, arguments, write))
    return made


def write_instance(
    unit: Unit, made: Function, function: source.Function, arguments: tuple[toy.Type, ...]
) -> None:
    builder, body = Builder(made), function.body
    entries = TailCallEntries(unit, builder, function)
    made.params = entries.for_types(arguments).parameters
    first = entries.unwritten.popleft()
    write_body(first.fb, body)
    while entries.unwritten:
        other = entries.unwritten.popleft()
        builder.enter(other.top)
        write_body(other.fb, body)
    builder.place_after_entry(first.top)
    drain(unit.lambdas)


def write_body(fb: FunctionBuilder, body: tree.Block) -> None:
    emit_return(fb, body)
    fb.builder.emit_return(NOTHING)


def emit_return(fb: FunctionBuilder, node: tree.Expression) -> None:
    """Return the value of an expression. A block without one is left to run on to its end."""
    if isinstance(node, tree.Block | tree.If | tree.Match):
        expressions.follow(fb, node, emit_return)
    elif not fb.cleanups and (call := _call_of_itself(fb, node)):
        _tail_call(fb, node, *call)
    else:
        result = expressions.value(fb, node)
        fb.at(node.span)
        cleanups.emit_return(fb, result)


def _call_of_itself(
    fb: FunctionBuilder, node: tree.Expression
) -> tuple[TailCallEntry, list[tree.Expression]] | None:
    match node:
        case tree.Call(function, types, arguments) if fb.entries and function is fb.enclosing:
            return fb.entries.for_types(fb.all_concrete(types)), arguments
        # A default runs only for a `self` whose type has no method of its own.
        case tree.InterfaceCall(method, [tree.Read(receiver), *_] as arguments) if (
            fb.entries and method is fb.enclosing and receiver is method.parameters[0]
        ):
            return fb.entries.for_types(()), arguments
        case tree.ValueCall(tree.Read(name), arguments) if fb.itself and name is fb.itself[0]:
            return fb.itself[1], arguments
    return None


def _tail_call(
    fb: FunctionBuilder, node: tree.Expression, entry: TailCallEntry, given: list[tree.Expression]
) -> None:
    arguments = expressions.values(fb, given)
    builder = fb.at(node.span)
    moves = {
        parameter: argument
        for parameter, argument in zip(entry.parameters, arguments, strict=True)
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
    builder.jump(entry.top)


def helper(
    unit: Unit,
    name: str,
    type: toy.Type,
    parameters: Mapping[str, tac.Type],
    result: tac.Type,
    write: Callable[[FunctionBuilder, toy.Type, Sequence[Var]], None],
) -> Function:
    """A new generated function `name[type]`. `write` will be asked for its body."""
    made = generated(unit, f"{name}[{unit.types.lower(type)}]", parameters, result)
    unit.pending.append(lambda: write(FunctionBuilder(unit, Builder(made)), type, made.params))
    return made


def generated(
    unit: Unit, name: str, parameters: Mapping[str, tac.Type], result: tac.Type
) -> Function:
    """A function that has no source, and as yet no body. It counts as the library's."""
    made = unit.module.add_function(name, result, GENERATED)
    for parameter, type in parameters.items():
        made.add_param(type, parameter)
    return made
