"""What generated code and the C runtime agree on. runtime/c/toy.h is the other half."""

from __future__ import annotations

from typing import NamedTuple

from toyc.backend.codegen.llvm import DOUBLE, FLOAT, I64, POINTER, VOID, LlvmType
from toyc.ir import types as tac
from toyc.ir.system import SYSTEM_FUNCTIONS

# Offsets of fields, which are the same on every target
STRING_SIZE, STRING_BYTES = 0, 8
ARRAY_LENGTH, ARRAY_CAPACITY, ARRAY_ITEMS = 0, 8, 16
ARRAY_HEADER_SIZE = 24

RECORD_SHAPE, ARRAY_SHAPE = 0, 1
CELL_ALIGNMENT = 8
MAX_LENGTH = 1 << 47
HUGE_BUFFER = 32 << 20
SITE_RADIX = 10_000_000
PLACE_SIZE = 16
STDOUT, STDERR = 1, 2

READS_THE_HEAP = "memory(read, inaccessiblemem: readwrite)"


class RuntimeFunction(NamedTuple):
    result: LlvmType
    parameters: tuple[LlvmType, ...]
    attributes: tuple[str, ...] = ()
    collects: bool = False
    """If so, the top of the root stack comes before `parameters`."""
    gives_array: bool = False


def _collecting(result: LlvmType, *parameters: LlvmType, cold: bool = False) -> RuntimeFunction:
    # It must have no memory attribute: that would let LLVM delete the stores of roots.
    return RuntimeFunction(result, parameters, ("cold",) if cold else (), collects=True)


def _making_array(*parameters: LlvmType) -> RuntimeFunction:
    return _collecting(POINTER, POINTER, *parameters)._replace(gives_array=True)


def _reading(result: LlvmType, *parameters: LlvmType) -> RuntimeFunction:
    return RuntimeFunction(result, parameters, ("readonly", "willreturn"))


def _outside(result: LlvmType, *parameters: LlvmType) -> RuntimeFunction:
    """It touches nothing that the program can see."""
    return RuntimeFunction(result, parameters, ("inaccessiblememonly",))


def _ending(*parameters: LlvmType) -> RuntimeFunction:
    return RuntimeFunction(VOID, parameters, ("cold", "noreturn"))


SYSTEM_PREFIX = "toy_system_"
_PASSED: dict[tac.Type, LlvmType] = {
    tac.UNIT: VOID,
    tac.BOOL: I64,
    tac.INT: I64,
    tac.FLOAT: DOUBLE,
    tac.STRING: POINTER,
    tac.PTR: POINTER,
}

RUNTIME_FUNCTIONS = {
    "toy_allocate": _collecting(POINTER, POINTER, cold=True),
    "toy_take_cell": _collecting(POINTER, POINTER),
    "toy_reserve": _making_array(I64),
    "toy_zeroed_array": _making_array(I64),
    "toy_slice": _making_array(POINTER, I64, I64),
    "toy_grow": _collecting(VOID, POINTER, cold=True),
    "toy_shade": RuntimeFunction(VOID, (POINTER,), ("cold", READS_THE_HEAP)),
    "toy_shade_elements": RuntimeFunction(VOID, (POINTER, I64, I64), ("cold", READS_THE_HEAP)),
    "toy_clear": RuntimeFunction(VOID, (POINTER,), ("cold",)),
    "toy_concat": _collecting(POINTER, I64),
    "toy_substring": _collecting(POINTER, POINTER, I64, I64),
    "toy_from_bytes": _collecting(POINTER, POINTER),
    "toy_append_bytes": _collecting(VOID, POINTER, POINTER),
    "toy_compare": _reading(I64, POINTER, POINTER),
    "toy_find": _reading(I64, POINTER, POINTER, I64),
    "toy_hash": _reading(I64, POINTER),
    "toy_short_word": _reading(I64, POINTER, I64),
    "toy_mix_bytes": _reading(I64, POINTER, I64, I64),
    "toy_text_signed": _collecting(POINTER, I64),
    "toy_text_unsigned": _collecting(POINTER, I64),
    "toy_text_float": _collecting(POINTER, DOUBLE),
    "toy_text_f32": _collecting(POINTER, FLOAT),
    "toy_text_fixed": _collecting(POINTER, DOUBLE, I64),
    "toy_text_exponent": _collecting(POINTER, DOUBLE, I64),
    "toy_parse_float": RuntimeFunction(DOUBLE, (POINTER,)),
    "toy_put_string": RuntimeFunction(VOID, (POINTER, I64)),
    "toy_put_signed": _outside(VOID, I64, I64),
    "toy_put_unsigned": _outside(VOID, I64, I64),
    "toy_put_float": _outside(VOID, DOUBLE, I64),
    "toy_put_f32": _outside(VOID, FLOAT, I64),
    "toy_switch_stream": _outside(VOID, I64),
    "toy_exit": RuntimeFunction(VOID, (I64,), ("noreturn",)),
    "toy_before_c": RuntimeFunction(VOID, (), ("cold",)),
    "toy_flush_for_c": RuntimeFunction(VOID, ()),
    "toy_always_flush_for_c": RuntimeFunction(VOID, ()),
    "toy_restore_errno": RuntimeFunction(VOID, ()),
    "toy_save_errno": RuntimeFunction(VOID, ()),
    "toy_to_c_string": _collecting(POINTER, POINTER),
    "toy_to_c_strings": _collecting(POINTER, POINTER),
    "toy_from_c_string": _collecting(POINTER, POINTER),
    "toy_from_c_strings": _collecting(POINTER, POINTER, POINTER),
    "toy_give_string": RuntimeFunction(POINTER, (POINTER,)),
    "toy_lend_string": _collecting(POINTER, POINTER),
    "toy_lend_array": _collecting(POINTER, POINTER),
    "toy_called_by_c": RuntimeFunction(POINTER, (I64,)),
    "toy_return_to_c": RuntimeFunction(VOID, (POINTER,)),
    "toy_borrow_array": _collecting(POINTER, POINTER, POINTER, I64),
    "toy_give_array_back": _collecting(VOID, POINTER, POINTER, I64, I64),
    "toy_borrow_object": _collecting(POINTER, POINTER, POINTER, I64),
    "toy_give_object_back": RuntimeFunction(VOID, (POINTER, POINTER, I64)),
    "toy_panic": _ending(I64, POINTER),
    "toy_panic_overflow": _ending(I64),
    "toy_panic_index": _ending(I64, I64, I64, I64),
    "toy_panic_shift": _ending(I64, I64, I64, I64),
    "toy_panic_slice": _ending(I64, I64, I64, I64),
    "toy_blame": RuntimeFunction(VOID, (POINTER,), ("cold",)),
    "toy_write_backtrace": RuntimeFunction(VOID, ()),
    "toy_enter": _outside(VOID, POINTER),
    "toy_leave": _outside(VOID),
    **{
        SYSTEM_PREFIX + name: _collecting(
            _PASSED[row.result], *(_PASSED[p] for p in row.parameters)
        )
        for name, row in SYSTEM_FUNCTIONS.items()
    },
}
