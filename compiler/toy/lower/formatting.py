"""Lowers f-strings and `+` on strings. However they nest, they become one `concat`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from toyc.compiler.source import Span
from toyc.compiler.toy.lower import arithmetic, conditionals, expressions, library, showing
from toyc.compiler.toy.lower.constants import literal_integer, number
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed import types as toy
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.values import FALSE, Const, Value, Var, integer, string

_MOST_PIECES: Final = 32
"""Longer chains are joined in several steps, so that few strings are live at once."""
_DEFAULT_PRECISION: Final = 6
_FLOAT_STYLES: Final = {"f": op.TEXT_FIXED, "e": op.TEXT_EXPONENT}
_BITS_PER_DIGIT: Final = {"x": 4, "b": 1}


def join(fb: FunctionBuilder, node: tree.Expression, into: Var | None) -> Value:
    return _concat(fb, [], node, node.span, into)


def append(fb: FunctionBuilder, text: Value, step: tree.Step, into: Var | None) -> Value:
    """`text += operand`. The text stays first, since the runtime can then extend it in place."""
    return _concat(fb, [text], step.operand, step.span, into)


def _concat(
    fb: FunctionBuilder, pieces: list[Value], node: tree.Expression, span: Span, into: Var | None
) -> Value:
    assigns = None
    for part in _parts(node):
        if len(pieces) == _MOST_PIECES:
            pieces = [fb.at(span).emit(op.CONCAT, *pieces)]
        piece = Const(tac.STRING, part) if isinstance(part, bytes) else _hole(fb, part)
        if assigns is None and fb.may_change(piece):
            assigns = fb.unit.effects.may_assign(node)
        pieces.append(fb.snapshot(piece) if assigns else piece)
    if len(pieces) < 2:
        return pieces[0] if pieces else string("")
    return fb.at(span).emit(op.CONCAT, *pieces, into=into)


def _parts(node: tree.Expression) -> Iterator[bytes | tree.Hole]:
    match node:
        case tree.Format(parts):
            yield from parts
        case tree.Arithmetic(first, steps):
            yield from _parts(first)
            for step in steps:
                yield from _parts(step.operand)
        case _:
            yield tree.Hole(node)


def _hole(fb: FunctionBuilder, hole: tree.Hole) -> Value:
    value, *sizes = expressions.values(fb, hole.operands)
    type = fb.concrete(hole.value.type)
    width = sizes.pop(0) if hole.width else integer(0)
    fb.at(hole.value.span)
    text = _styled(fb, hole, type, value, sizes[0] if sizes else integer(_DEFAULT_PRECISION))
    is_number = isinstance(type, toy.IntegerType | toy.FloatType)
    align = hole.align or ("=" if hole.zero else ">" if is_number else "<")
    if hole.grouped:
        text = library.call(fb, "format.group", text, width if align == "=" else integer(0))
    if literal_integer(width) == 0:
        return text
    marks = [Const(tac.U8, ord(mark)) for mark in (align, "0" if hole.zero else " ")]
    return library.call(fb, "format.pad", text, width, *marks)


def _styled(
    fb: FunctionBuilder, hole: tree.Hole, type: toy.Type, value: Value, precision: Value
) -> Value:
    builder = fb.builder
    if hole.style in _FLOAT_STYLES:
        literal = literal_integer(precision)
        if hole.precision and (literal is None or literal < 0):
            is_negative = fb.at(hole.precision.span).emit(op.LT, precision, integer(0))
            conditionals.panic_if(fb, is_negative, "negative precision")
        wide = arithmetic.convert(fb.at(hole.value.span), value, tac.FLOAT)
        return builder.emit(_FLOAT_STYLES[hole.style], wide, precision)
    if hole.style in _BITS_PER_DIGIT:
        assert isinstance(type, toy.IntegerType)
        negative = builder.emit(op.LT, value, number(value, 0)) if type.signed else FALSE
        bits = arithmetic.convert(builder, value, tac.U64)
        per_digit = integer(_BITS_PER_DIGIT[hole.style])
        return library.call(fb, "format.digits", bits, negative, per_digit)
    return showing.text(fb, type, value)
