"""Lowers f-strings and `+` on strings. However they nest, they become one `concat`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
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
        piece = _piece(fb, part)
        if assigns is None and fb.may_change(piece):
            assigns = fb.unit.effects.may_assign(node)
        pieces.append(fb.snapshot(piece) if assigns else piece)
    return _joined(fb, pieces, span, into)


def _joined(fb: FunctionBuilder, pieces: list[Value], span: Span, into: Var | None) -> Value:
    if len(pieces) < 2:
        return pieces[0] if pieces else string("")
    return fb.at(span).emit(op.CONCAT, *pieces, into=into)


def put_off(fb: FunctionBuilder, node: tree.Expression) -> Callable[[], Value]:
    """Evaluate a string that may not be needed. The result does what formatting can wait."""
    effects, parts = fb.unit.effects, [*_parts(node)]
    if len(parts) > _MOST_PIECES:
        whole = expressions.value(fb, node)
        return lambda: whole
    pieces: list[Value | Callable[[], Value]] = []
    for count, part in enumerate(parts, 1):
        if isinstance(part, bytes) or not _only_reads(fb, part, parts[count:]):
            pieces.append(fb.snapshot(_piece(fb, part)))
        else:
            operands = expressions.values(fb, part.operands)
            held = [*map(fb.snapshot, operands)] if effects.may_assign(node) else operands
            pieces.append(partial(_hole, fb, part, held))

    def finish() -> Value:
        texts = [each() if callable(each) else each for each in pieces]
        return _joined(fb, texts, node.span, None)

    return finish


def _only_reads(fb: FunctionBuilder, hole: tree.Hole, later: list[bytes | tree.Hole]) -> bool:
    """Whether formatting the hole has no effect, and reads nothing that later ones may change."""
    type = fb.concrete(hole.value.type)
    if hole.precision and not _is_natural(hole.precision):
        return False  # It may panic.
    if isinstance(type, toy.BasicType):
        return True
    holes = [each for each in later if isinstance(each, tree.Hole)]
    operands = [operand for each in holes for operand in each.operands]
    return not any(map(fb.unit.effects.may_change_containers, operands)) and not any(
        showing.may_run_users_code(fb.concrete(each.value.type)) for each in (hole, *holes)
    )


def _is_natural(node: tree.Expression) -> bool:
    return isinstance(node, tree.Constant) and isinstance(node.value, int) and node.value >= 0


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


def _piece(fb: FunctionBuilder, part: bytes | tree.Hole) -> Value:
    if isinstance(part, bytes):
        return Const(tac.STRING, part)
    return _hole(fb, part, expressions.values(fb, part.operands))


def _hole(fb: FunctionBuilder, hole: tree.Hole, operands: Sequence[Value]) -> Value:
    value, *sizes = operands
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
