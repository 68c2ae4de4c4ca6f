"""Lowers a whole program: its entry, and then whatever that reaches."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable

from toyc.compiler.source import Span
from toyc.compiler.toy.lower import arithmetic, calls, expressions, foreign, functions, interfaces
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.lower.tests import begin_tests, call_chosen_test
from toyc.compiler.toy.lower.unit import Unit, drain
from toyc.compiler.toy.typed import declarations as source
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import Program
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.anchors import Anchor
from toyc.ir.builder import Builder
from toyc.ir.module import ENTRY_NAME, Linkage, Module
from toyc.ir.position import GENERATED
from toyc.ir.values import NOTHING, Value


def lower(
    program: Program,
    debug: bool = False,
    tests: bool = False,
    also: Iterable[source.Function] = (),
    linkage: Linkage = Linkage.KEPT,
) -> Module:
    """The TAC of a checked program. Nothing in it is folded.

    It is not in SSA form, but for the functions that a database holds. Those are packed, and only
    with `debug` do they know their variables. With `tests`, one of the main file's runs in place of
    `main`. The functions in `also` are not generic. Those that nothing reaches come after the rest,
    and get the linkage.
    """
    unit = Unit(program, debug)
    top = Span(program.modules[-1].source, 0, 0)
    entry = unit.module.add_function(ENTRY_NAME, tac.UNIT, top.position)
    for function in program.externs:
        foreign.extern(unit, function, ())
    for function in program.exports:
        foreign.export(unit, function)
    _write_entry(unit, Builder(entry), program, tests)
    drain(unit.lambdas)
    drain(unit.pending)
    reached = set(unit.module.functions)
    for made in [functions.instance(unit, function, ()) for function in also]:
        if made not in reached:
            made.linkage = linkage
    drain(unit.pending)
    for dispatcher in interfaces.dispatchers(unit):
        interfaces.write_dispatcher(dispatcher)
    return unit.module


def _write_entry(unit: Unit, builder: Builder, program: Program, tests: bool) -> None:
    if tests:
        begin_tests(builder)
    for module in program.modules:
        expressions.discard(FunctionBuilder(unit, builder, module.top_level), module.top_level.body)
        unit.module.anchors += _anchors_of_statements(module)
    if tests:
        call_chosen_test(FunctionBuilder(unit, builder), program.modules[-1].tests)
    elif program.main:
        status = _call_main(FunctionBuilder(unit, builder), program.main)
        if isinstance(status.type, tac.IntType):
            status = arithmetic.convert(builder, status, tac.INT)
            builder.emit(op.EXIT, status, at=program.main.span.position)
    builder.emit_return(NOTHING)


def _call_main(fb: FunctionBuilder, call: tree.Expression) -> Value:
    """The call of `main` itself is in no source, so a backtrace does not list it."""
    assert isinstance(call, tree.Call)
    arguments = [_call_main(fb, each) for each in call.arguments]
    fb.builder.position = call.span.position if arguments else GENERATED
    result = calls.call(fb, call.function, call.type_arguments, arguments)
    fb.at(call.span)
    return result


def _anchors_of_statements(module: source.Module) -> list[Anchor]:
    """One for each run of them between functions."""
    functions = sorted(each.span.start for each in module.all_functions)
    firsts: dict[int, Span] = {}
    for statement in module.top_level.body.statements:
        firsts.setdefault(bisect(functions, statement.span.start), statement.span)
    return [
        Anchor(f"{module.source.name} {number}", span.position)
        for number, span in enumerate(firsts.values())
    ]
