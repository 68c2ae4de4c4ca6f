"""Calls of TOY functions and of closures.

A closure is an object that holds the address of a thunk, and then the arguments that it binds.
The thunk takes the closure and the other arguments, and calls the function with all of them.
"""

from __future__ import annotations

from llvmlite import ir

from toyc.backend.codegen import boxes
from toyc.backend.codegen.allocation import allocate
from toyc.backend.codegen.function_builder import Emitter, LlvmFunctionBuilder, Place
from toyc.backend.codegen.llvm import (
    I64,
    VOID,
    Callee,
    Leaves,
    LlvmFunction,
    LlvmValue,
    add_attributes,
)
from toyc.backend.codegen.program import ClosureCode, Program
from toyc.backend.plan.layout import Layout, Leaf, in_sequence, single
from toyc.ir import opcodes as op
from toyc.ir.module import Function, Instr
from toyc.ir.opcodes import Opcode
from toyc.ir.types import FunctionType

_CLOSURE_REGION = "closure"


def emit_return(fb: LlvmFunctionBuilder, result: Leaves) -> None:
    """Return a value. Several leaves travel as a struct, in registers where they fit."""
    builder = fb.builder
    if len(result) > 1:
        packed = fb.function.ftype.return_type(ir.Undefined)
        for index, leaf in enumerate(result):
            packed = builder.insert_value(packed, leaf, index)
        builder.ret(packed)
    elif result:
        builder.ret(result[0])
    else:
        builder.ret_void()


def unpack(fb: LlvmFunctionBuilder, call: LlvmValue) -> Leaves:
    if isinstance(call.type, ir.LiteralStructType):
        return [fb.builder.extract_value(call, index) for index in range(len(call.type))]
    return () if call.type == VOID else [call]


def _call_function(
    fb: LlvmFunctionBuilder, callee: Function, site: LlvmValue, arguments: Leaves
) -> LlvmValue:
    plan = fb.program.plans[callee]
    hidden = [fb.spill()] if plan.takes_roots else []
    if plan.takes_site:
        hidden.append(site)
    return fb.builder.call(fb.program.functions[callee], [*hidden, *arguments])


def call_from_nowhere(fb: LlvmFunctionBuilder, callee: Function, arguments: Leaves) -> Leaves:
    """For generated code, which has no place in the source."""
    return unpack(fb, _call_function(fb, callee, I64(0), arguments))


def _call(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    assert isinstance(instr.subject, Function)
    site = fb.site(instr.position)
    with fb.calling(instr):
        call = _call_function(fb, instr.subject, site, fb.all_leaves(instr.args))
    if instr in fb.kept_calls:
        add_attributes(call.attributes, ["noinline"])
    return unpack(fb, call)


# ---- Closures


def _closure_layouts(program: Program, code: ClosureCode) -> tuple[Layout, Layout]:
    """That of the whole object, and that of the arguments in it."""
    types = (param.type for param in code.function.params[: code.bound])
    bound = program.layouts.record(types, on_heap=True)
    return in_sequence([single(Leaf("pointer", program.target.pointer_size)), bound]), bound


def _closure(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    assert isinstance(instr.subject, Function)
    code = ClosureCode(instr.subject, len(instr.args))
    thunk = fb.program.thunk(code)
    if not instr.args:
        return [fb.statics.object("closure", code.function.name, code, thunk)]
    layout, bound = _closure_layouts(fb.program, code)
    arguments = boxes.pack(fb, bound, fb.all_leaves(instr.args))
    return [allocate(fb, layout, _CLOSURE_REGION, [thunk, *arguments])]


def _apply(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    signature = instr.args[0].type
    assert isinstance(signature, FunctionType)
    arguments = [fb.spill(), *fb.all_leaves(instr.args)]
    thunk = fb.read_pointer(arguments[1], f"{_CLOSURE_REGION}/0")
    result = fb.program.result_type(signature.result)
    callee = Callee(thunk, ir.FunctionType(result, [argument.type for argument in arguments]))
    with fb.calling(instr):
        call = fb.builder.call(callee, arguments)
    return unpack(fb, call)


def define_thunk(program: Program, code: ClosureCode, thunk: LlvmFunction) -> None:
    fb = LlvmFunctionBuilder(program, thunk)
    fb.roots_base, closure, *given = thunk.args
    layout, bound = _closure_layouts(program, code)
    held = fb.load(Place(closure, layout, _CLOSURE_REGION), layout.parts[1].leaves)
    arguments = [leaf for route in bound.parts for leaf in boxes.extract(fb, held, route)]
    emit_return(fb, call_from_nowhere(fb, code.function, [*arguments, *given]))


EMITTERS: dict[Opcode, Emitter] = {
    op.CALL: _call,
    op.CLOSURE: _closure,
    op.APPLY: _apply,
}
