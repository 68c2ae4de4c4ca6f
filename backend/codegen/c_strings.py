"""Strings that cross to and from C. An `Option[string]` is held as a string, or null."""

from __future__ import annotations

from collections.abc import Callable

from toyc.backend.codegen.function_builder import LlvmFunctionBuilder
from toyc.backend.codegen.llvm import NULL, LlvmValue
from toyc.ir.types import STRING, Type


def unless_null(
    fb: LlvmFunctionBuilder, pointer: LlvmValue, convert: Callable[[], LlvmValue]
) -> LlvmValue:
    before = fb.builder.block
    with fb.when(fb.builder.icmp_unsigned("!=", pointer, NULL), "not_null"):
        converted = convert(), fb.builder.block
    return fb.merge((NULL, before), converted)


def text_from_c(fb: LlvmFunctionBuilder, top: LlvmValue, text: LlvmValue, type: Type) -> LlvmValue:
    def copy() -> LlvmValue:
        return fb.builder.call(fb.program.runtime_function("toy_from_c_string"), [top, text])

    return copy() if type == STRING else unless_null(fb, text, copy)
