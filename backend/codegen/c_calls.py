"""Calls of C, and access to its memory."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from llvmlite import ir
from llvmlite.ir.values import ArgumentAttributes

from toyc.backend.codegen.arrays import Array
from toyc.backend.codegen.c_entries import declare_entry
from toyc.backend.codegen.c_signatures import CSignature
from toyc.backend.codegen.c_strings import text_from_c, unless_null
from toyc.backend.codegen.calls import unpack
from toyc.backend.codegen.function_builder import Emitter, LlvmFunctionBuilder, Place
from toyc.backend.codegen.llvm import (
    I8,
    I64,
    NULL,
    Callee,
    Leaves,
    Lines,
    LlvmValue,
    Register,
    add_attributes,
    address_of,
)
from toyc.backend.codegen.program import Program
from toyc.ir import opcodes as op
from toyc.ir.foreign import STRINGS, is_buffer, is_extern_class, is_text
from toyc.ir.module import Extern, Function, Instr
from toyc.ir.opcodes import Opcode
from toyc.ir.types import STRING, CIntType, Type
from toyc.ir.values import Value
from toyc.runtime.names import BYPASS_STDIO


def declare_extern(program: Program, extern: Extern, signature: CSignature) -> Callee:
    callee = program.c_function(extern.symbol, signature.llvm)
    # Or LLVM would take any function with a name like `ffs` for libc's, and drop its calls.
    add_attributes(program.llvm.globals[extern.symbol].attributes, ["nobuiltin"])
    return callee


class _Lender:
    """Gives C its view of each argument. What that points into takes a root, until the result has
    been copied."""

    def __init__(self, fb: LlvmFunctionBuilder, instr: Instr) -> None:
        self._fb = fb
        self.top = fb.spill() if fb.program.may_collect(instr) else NULL

    def lend(self, value: Value) -> Leaves:
        fb, type = self._fb, value.type
        calls_back = fb.program.c_plan.calls_back
        to_c_string = "toy_lend_string" if calls_back else "toy_to_c_string"
        if type == STRING:
            return [self._rooted(to_c_string, fb.scalar(value))]
        if is_text(type):
            fb.write_pointer(self.top, NULL, "roots")
            top, text = self.top, fb.scalar(value)
            self.top = fb.offset(top, fb.layouts.pointer_size)
            return [unless_null(fb, text, lambda: self._call(to_c_string, top, text))]
        if type == STRINGS:
            return [self._rooted("toy_to_c_strings", fb.scalar(value))]
        if is_buffer(type) and calls_back:
            return [self._rooted("toy_lend_array", fb.scalar(value))]
        return [Array.operand(fb, value).items()] if is_buffer(type) else fb.leaves(value)

    def _rooted(self, function: str, argument: LlvmValue) -> LlvmValue:
        result = self._call(function, self.top, argument)
        self.top = self._fb.offset(self.top, self._fb.layouts.pointer_size)
        return result

    def _call(self, function: str, *arguments: LlvmValue) -> LlvmValue:
        return self._fb.builder.call(self._fb.program.runtime_function(function), arguments)


def _call_c(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    extern, builder = instr.subject, fb.builder
    assert isinstance(extern, Extern)
    signature, lender = CSignature(fb.program, extern.c_type, extern.fixed), _Lender(fb, instr)
    values = [*map(lender.lend, instr.args)]
    if extern.symbol:
        callee = declare_extern(fb.program, extern, signature)
    else:
        callee = Callee(values.pop(0)[0], signature.llvm)

    result = signature.result
    arguments = [fb.scratch(result.layout.size)] if result and signature.result_room else []
    for crossing, value in zip(signature.parameters, values, strict=True):
        arguments += crossing.to_slots(fb, value)
    # Unless C may call back, nothing that it does can panic.
    listed = fb.calling(instr) if fb.program.c_plan.calls_back else nullcontext()
    with listed, _in_c(fb, extern, lender.top):
        call = builder.call(callee, arguments)
    for index, slot in enumerate(signature.slots):
        add_attributes(call.arg_attributes.setdefault(index, ArgumentAttributes()), slot.attributes)

    if result is None:
        return ()
    if signature.result_room:
        return result.from_slots(fb, arguments[:1])
    if extern.type.result == STRING:
        message = f"null string from C function {extern.symbol or 'pointer'}"
        fb.panic_with_text_if(builder.icmp_unsigned("==", call, NULL), instr, message)
    if is_text(extern.type.result):
        return [text_from_c(fb, lender.top, call, extern.type.result)] if instr.dest else ()
    return result.from_slots(fb, unpack(fb, call))


@contextmanager
def _in_c(fb: LlvmFunctionBuilder, extern: Extern, top: LlvmValue) -> Iterator[None]:
    """What the runtime must know around a call. In most programs that is a test of one byte."""
    plan = fb.program.c_plan
    if extern.symbol.removeprefix("_") in BYPASS_STDIO:
        fb.call_runtime("toy_flush_for_c")
    else:
        flag, name = fb.program.runtime_variable("toy_is_ready_for_c"), fb.new_name("ready")
        Lines(fb.builder, f"%{name} = load volatile i8, ptr {flag.get_reference()}")
        with fb.when(fb.builder.icmp_unsigned("==", Register(I8, f"%{name}"), I8(0)), "hand_over"):
            fb.call_runtime("toy_before_c")
    if plan.reads_errno:
        fb.call_runtime("toy_restore_errno")
    if plan.calls_back:
        _set_callback_roots(fb, top)
    yield
    if plan.calls_back:
        _set_callback_roots(fb, NULL)
    if plan.reads_errno:
        fb.call_runtime("toy_save_errno")


def _set_callback_roots(fb: LlvmFunctionBuilder, top: LlvmValue) -> None:
    """A signal's handler may read this at any moment, so no other access may pass it."""
    variable = fb.program.runtime_variable("toy_callback_roots").get_reference()
    fence = 'fence syncscope("singlethread") seq_cst'
    Lines(fb.builder, fence, f"store volatile ptr {top.get_reference()}, ptr {variable}", fence)


def _c_pointer(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    assert isinstance(instr.subject, Function)
    return [address_of(declare_entry(fb.program, instr.subject))]


def _element(fb: LlvmFunctionBuilder, instr: Instr, type: Type) -> Place:
    layout = fb.layouts.in_c(type)
    base, index = fb.all_leaves(instr.args[:2])
    return Place(
        fb.builder.gep(base, [fb.index(index)], source_etype=ir.ArrayType(I8, layout.size)),
        layout,
        "",
    )


def _c_read(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    return fb.load(_element(fb, instr, instr.op.rule(instr)))


def _c_write(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    fb.store(_element(fb, instr, instr.args[2].type), fb.leaves(instr.args[2]))
    return ()


def _c_offset(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    base, size = fb.all_leaves(instr.args)
    return [fb.builder.gep(base, [fb.index(size)], source_etype=I8)]


def _c_size_of(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    type, layouts = instr.subject, fb.layouts
    assert isinstance(type, Type)
    return [I64((layouts.contents(type) if is_extern_class(type) else layouts.in_c(type)).size)]


def _check_c(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    type, value = instr.subject, fb.scalar(instr.args[0])
    assert isinstance(type, CIntType)
    if (size := fb.program.target.size_of(type)) < 8:
        again = fb.resized(fb.resized(value, ir.IntType(8 * size)), I64, type.seen_as.signed)
        is_changed = fb.builder.icmp_unsigned("!=", again, value)
        fb.panic_with_text_if(is_changed, instr, f"integer does not fit in {type}")
    return ()


EMITTERS: dict[Opcode, Emitter] = {
    op.CALL_C: _call_c,
    op.C_POINTER: _c_pointer,
    op.C_READ: _c_read,
    op.C_WRITE: _c_write,
    op.C_OFFSET: _c_offset,
    op.C_SIZE_OF: _c_size_of,
    op.CHECK_C: _check_c,
    op.KEEP: lambda fb, instr: (),  # Being a use is all that it does.
}
