"""Lowers calls of C, and the functions through which C calls TOY.

A function that C calls is a small one of its own, so TOY's callers, and what the optimiser learns
from them, do not touch it. A function pointer is a `ptr` in TAC.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from toyc.compiler.toy.lower import (
    arithmetic,
    c_ranges,
    calls,
    closures,
    conditionals,
    expressions,
    library,
)
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.lower.functions import generated
from toyc.compiler.toy.lower.queries import query
from toyc.compiler.toy.lower.unit import Unit
from toyc.compiler.toy.typed import declarations as source
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed import types as toy
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.builder import Builder
from toyc.ir.foreign import promoted, seen
from toyc.ir.module import Extern, Function, Linkage
from toyc.ir.position import GENERATED
from toyc.ir.values import Const, Value, Var

_Types = tuple[toy.Type, ...]


# ---- Calling C


@query
def extern(unit: Unit, function: source.Function, extras: _Types) -> Extern:
    """A variadic function has one for each list of types that stands for its `...`."""
    assert function.c_type
    fixed = [_passed(unit, each) for each in function.c_type.parameters]
    made = unit.module.add_extern(
        unit.types.name(function.module, function.name, extras),
        [*fixed, *(promoted(unit.types.lower(each)) for each in extras)],
        unit.types.lower(function.c_type.result),
        function.span.position,
        function.symbol,
    )
    made.fixed = len(fixed) if function.is_variadic else None
    return made


def _passed(unit: Unit, type: toy.Type) -> tac.Type:
    """An array of `c_long` or the like crosses as a copy, whose elements are extern structs."""
    if isinstance(type, toy.ArrayType) and type.has_c_integer:
        copy = unit.library.function("c_arrays", f"to_{type.element}")
        return unit.types.lower(copy.parameters[1].type)
    return unit.types.lower(type)


def call(fb: FunctionBuilder, node: tree.Call, into: Var | None) -> Value:
    assert node.function.c_type
    declared = node.function.c_type.parameters
    extras = tuple(fb.concrete(each.type) for each in node.arguments[len(declared) :])
    pairs = [*zip(node.arguments, (*declared, *extras), strict=True)]
    evaluated = [each for each, type in pairs if not isinstance(type, toy.FunctionType)]
    values = iter(expressions.values(fb, evaluated))
    arguments = [
        _pointer_to(fb, each, type) if isinstance(type, toy.FunctionType) else next(values)
        for each, type in pairs
    ]
    fb.at(node.span)
    return call_with(fb, node.function, extras, arguments, into)


def call_with(
    fb: FunctionBuilder,
    function: source.Function,
    extras: _Types,
    arguments: Sequence[Value],
    into: Var | None,
) -> Value:
    assert function.c_type
    callee = extern(fb.unit, function, extras)
    return _call_extern(fb, callee, (*function.c_type.parameters, *extras), arguments, into)


def _call_extern(
    fb: FunctionBuilder, callee: Extern, types: _Types, arguments: Sequence[Value], into: Var | None
) -> Value:
    builder, passed = fb.builder, []
    copies: list[tuple[toy.Type, Value, Value]] = []
    for value, type, c_type in zip(arguments, types, callee.type.parameters, strict=True):
        c_ranges.check(builder, c_type, value)
        if isinstance(type, toy.ArrayType) and type.has_c_integer:
            assert isinstance(c_type, tac.ArrayType)
            passed.append(builder.emit(op.ARRAY, subject=c_type.element))
            library.call(fb, f"c_arrays.to_{type.element}", value, passed[-1])
            copies.append((type.element, passed[-1], value))
        else:
            passed.append(arithmetic.convert(builder, value, seen(c_type)))
    result = fb.call(op.CALL_C, *passed, subject=callee, into=into)
    for element, copy, original in copies:
        library.call(fb, f"c_arrays.from_{element}", copy, original)
    return result


def retain_for_good(fb: FunctionBuilder) -> None:
    """At the end of a top level, whose variables stay in scope."""
    for home in fb.retained:
        variable = fb.unit.module.add_global(home.stem, home.type, fb.builder.position, home.stem)
        fb.builder.emit(op.INIT_GLOBAL, home, subject=variable)


# ---- Being called


def export(unit: Unit, function: source.Function) -> None:
    assert function.c_type
    _open(unit, function, (), function.c_type, Linkage.EXTERNAL)


def _pointer_to(fb: FunctionBuilder, node: tree.Expression, c_type: toy.FunctionType) -> Value:
    if isinstance(node, tree.FunctionValue):
        made = _callback(fb.unit, node.function, fb.all_concrete(node.type_arguments), c_type)
    else:
        assert isinstance(node, tree.Lambda) and not node.captures
        body = closures.lift_lambda(fb, node)
        made = fb.unit.lift(fb.builder.function, "callback", c_type, True, node.span.position)
        _write_entry(
            FunctionBuilder(fb.unit, Builder(made)),
            c_type,
            node.parameters,
            lambda inner, arguments: inner.builder.emit(op.CALL, *arguments, subject=body),
        )
    return fb.at(node.span).emit(op.C_POINTER, subject=made)


@query
def _callback(
    unit: Unit, function: source.Function, arguments: _Types, c_type: toy.FunctionType
) -> Function:
    """There is one, so that C can tell a function that it was given before."""
    return _open(unit, function, arguments, c_type, Linkage.CALLBACK)


def _open(
    unit: Unit,
    function: source.Function,
    arguments: _Types,
    c_type: toy.FunctionType,
    linkage: Linkage,
) -> Function:
    name = unit.types.name(function.module, function.full_name, arguments)
    result = unit.types.lower(toy.seen(c_type.result))
    position = function.span.position
    made = unit.module.add_function(f"{name}.{linkage.value}", result, position, function.name)
    made.open_to_c(linkage, unit.types.signature(c_type))
    fb = FunctionBuilder(unit, Builder(made))

    def call_it(fb: FunctionBuilder, values: Sequence[Value]) -> Value:
        if not (function.is_extern or function.module.is_library):
            fb.builder.position = GENERATED  # Or a backtrace would list the function twice.
        result = calls.call(fb, function, arguments, values)
        fb.builder.position = position
        return result

    unit.pending.append(partial(_write_entry, fb, c_type, function.parameters, call_it))
    return made


def _write_entry(
    fb: FunctionBuilder,
    c_type: toy.FunctionType,
    parameters: Sequence[source.Variable],
    call_it: Callable[[FunctionBuilder, Sequence[Value]], Value],
) -> None:
    builder, entry = fb.builder, fb.builder.function
    assert entry.c_type
    arguments = []
    for declared, type, lowered in zip(
        parameters, c_type.parameters, entry.c_type.parameters, strict=True
    ):
        value: Value = entry.add_param(seen(lowered), declared.name)
        if isinstance(type, toy.FunctionType):
            value = builder.emit(op.CLOSURE, value, subject=_caller_of_pointers(fb.unit, type))
        arguments.append(value)
    result = call_it(fb, arguments)
    c_ranges.check(builder, entry.c_type.result, result)
    builder.emit_return(result)


@query
def _caller_of_pointers(unit: Unit, c_type: toy.FunctionType) -> Function:
    """What a closure runs that stands for a function pointer from C. It binds the address."""
    name, types = f"call_pointer[{c_type}]", (toy.PTR, *c_type.parameters)
    parameters = {f"p{n}": unit.types.lower(toy.seen(each)) for n, each in enumerate(types)}
    made = generated(unit, name, parameters, unit.types.lower(toy.seen(c_type.result)))
    passed, result = map(unit.types.lower, types), unit.types.lower(c_type.result)
    callee = unit.module.add_extern(name, passed, result, made.position, "")
    fb = FunctionBuilder(unit, Builder(made))
    is_null = fb.builder.emit(op.EQ, made.params[0], Const(tac.PTR, 0))
    conditionals.panic_if(fb, is_null, "null function pointer")
    fb.builder.emit_return(_call_extern(fb, callee, types, made.params, None))
    return made
