"""The code through which C calls a function: it has C's signature, and finds the root stack."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from llvmlite import ir

from toyc.backend.c_abi.passing import with_counts
from toyc.backend.codegen.c_signatures import CSignature
from toyc.backend.codegen.c_strings import text_from_c, unless_null
from toyc.backend.codegen.calls import call_from_nowhere, emit_return
from toyc.backend.codegen.function_builder import LlvmFunctionBuilder, Place
from toyc.backend.codegen.llvm import (
    I64,
    NULL,
    POINTER,
    VOID,
    Leaves,
    LlvmFunction,
    LlvmValue,
    add_attributes,
)
from toyc.backend.codegen.program import Program
from toyc.backend.plan.symbols import entry_symbol
from toyc.ir.foreign import STRINGS, is_buffer, is_extern_class, is_text
from toyc.ir.module import Function, Linkage
from toyc.ir.types import STRING, ArrayType, ClassType, Type


def declare_entry(program: Program, function: Function) -> LlvmFunction:
    symbol = entry_symbol(function, program.plans[function].symbol)
    program.c_function(symbol, _signature(program, function).llvm)
    entry = program.llvm.globals[symbol]
    if function.linkage is Linkage.CALLBACK:
        entry.linkage = "internal" if program.statics.is_whole else "hidden"
    return entry


def define_entries(program: Program) -> None:
    for function in program.module.exports:
        if function.blocks and "available_externally" not in program.plans[function].linkage:
            _define_entry(program, function)
    if library := program.library:
        for name, of_libc in library.helpers(program.module, program.target).items():
            _define_helper(program, name, of_libc)


def _define_entry(program: Program, function: Function) -> None:
    entry, signature = declare_entry(program, function), _signature(program, function)
    add_attributes(entry.attributes, [*program.frame_attributes, "nobuiltin"])
    add_attributes(entry.return_value.attributes, signature.returned.attributes)
    for argument, slot in zip(entry.args, signature.slots, strict=True):
        # Not every compiler widens what it passes, so nothing is assumed of the upper bits.
        add_attributes(argument.attributes, [a for a in slot.attributes if not a.endswith("ext")])
    if function.linkage is Linkage.EXTERNAL:
        _publish(program, entry)

    fb = LlvmFunctionBuilder(program, entry)
    fb.runs_once = True
    given = signature.received(fb, iter(entry.args[len(signature.result_room) :]))
    fb.roots_base = fb.call_runtime(
        "toy_called_by_c", I64(int(function.linkage is Linkage.CALLBACK))
    )
    borrower = _Borrower(fb, function, iter(given))
    arguments = [leaf for n in range(len(function.params)) for leaf in borrower.take(n)]
    result = call_from_nowhere(fb, function, arguments)
    if is_text(function.result):
        [text] = result
        result = [unless_null(fb, text, lambda: fb.call_runtime("toy_give_string", text))]

    returned: Leaves = ()
    if signature.result and signature.result_room:
        fb.store(Place(entry.args[0], signature.result.layout, ""), result)
    elif signature.result:
        returned = signature.result.to_slots(fb, result)
    for give_back in borrower.debts:
        give_back()
    fb.call_runtime("toy_return_to_c", fb.roots_base)
    emit_return(fb, returned)


def _define_helper(program: Program, name: str, of_libc: str) -> None:
    """A library's own name for `free` or `malloc`. Its user's C library may be another."""
    result, parameter = (VOID, POINTER) if of_libc == "free" else (POINTER, program.size_type)
    type = ir.FunctionType(result, [parameter])
    helper = ir.Function(program.llvm, type, name)
    add_attributes(helper.attributes, program.frame_attributes)
    _publish(program, helper)
    fb = LlvmFunctionBuilder(program, helper)
    call = fb.builder.call(program.c_function(of_libc, type), helper.args)
    emit_return(fb, () if result == VOID else [call])


def _publish(program: Program, function: LlvmFunction) -> None:
    if program.library and program.library.is_shared and program.target.system == "windows":
        function.linkage = "dllexport"


def _signature(program: Program, function: Function) -> CSignature:
    assert function.c_type
    return CSignature(program, with_counts(function.c_type))


class _Borrower:
    """Makes TOY's values of what C has passed. Each is a root until the function has returned."""

    def __init__(
        self, fb: LlvmFunctionBuilder, function: Function, given: Iterator[Leaves]
    ) -> None:
        self._fb, self._function, self._given = fb, function, given
        self.debts: list[Callable[[], object]] = []
        """Each lets C see what the function has changed."""

    def take(self, number: int) -> Leaves:
        fb, type, value = self._fb, self._function.params[number].type, next(self._given)
        if is_buffer(type):
            return [fb.keep(self._array(type, number, value[0], next(self._given)[0]))]
        if type in (STRING, STRINGS) or is_extern_class(type):
            self._refuse(fb.builder.icmp_unsigned("==", value[0], NULL), type)
        if is_text(type):
            return [fb.keep(text_from_c(fb, fb.spill(), value[0], type))]
        if type == STRINGS:
            shape = fb.statics.array_shape(fb.layouts.of(STRING), type.name)
            return [fb.keep(fb.call_runtime("toy_from_c_strings", shape, value[0]))]
        return [fb.keep(self._object(type, value[0]))] if is_extern_class(type) else value

    def _array(self, type: ArrayType, number: int, items: LlvmValue, count: LlvmValue) -> LlvmValue:
        fb, compare = self._fb, self._fb.builder.icmp_unsigned
        self._refuse(
            fb.builder.and_(compare("==", items, NULL), compare("!=", count, I64(0))), type
        )
        shape = fb.statics.array_shape(fb.layouts.of(type.element), type.name)
        array = fb.call_runtime("toy_borrow_array", shape, items, count)
        is_kept = I64(int(number in fb.program.plans[self._function].outliving))
        self.debts.append(
            partial(fb.call_runtime, "toy_give_array_back", array, items, count, is_kept)
        )
        return array

    def _object(self, type: ClassType, address: LlvmValue) -> LlvmValue:
        fb, layout = self._fb, self._fb.layouts.contents(type)
        shape, size = fb.statics.record_shape(layout, type.name), I64(layout.size)
        object = fb.call_runtime("toy_borrow_object", shape, address, size)
        self.debts.append(partial(fb.call_runtime, "toy_give_object_back", object, address, size))
        return object

    def _refuse(self, is_null: LlvmValue, type: Type) -> None:
        fb, what = self._fb, "string" if type == STRING else "pointer"
        message = f"null {what} passed from C to {self._function.source_name}"
        with fb.when(is_null, "null"):
            fb.call_runtime("toy_panic", I64(0), fb.statics.string(message.encode()))
