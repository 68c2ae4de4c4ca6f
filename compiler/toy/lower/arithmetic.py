"""Lowers operators on numbers, and conversions, each behind the check that it needs."""

from __future__ import annotations

from typing import Final

from toyc.compiler.toy.lower import expressions
from toyc.compiler.toy.lower.constants import literal_integer
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.typed import tree
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.builder import Builder
from toyc.ir.values import Value, Var, integer

_UNARY: Final = {"-": op.NEG, "!": op.NOT, "~": op.NOT}
_BINARY: Final = {
    "+": op.ADD,
    "-": op.SUB,
    "*": op.MUL,
    "/": op.DIV,
    "%": op.REM,
    "<<": op.SHL,
    ">>": op.SHR,
    "&": op.AND,
    "|": op.OR,
    "^": op.XOR,
}


def unary(fb: FunctionBuilder, node: tree.Unary, into: Var | None) -> Value:
    operand = expressions.value(fb, node.operand)
    return fb.at(node.span).emit(_UNARY[node.operator], operand, into=into)


def chain(fb: FunctionBuilder, node: tree.Arithmetic, into: Var | None) -> Value:
    result = expressions.held(fb, expressions.value(fb, node.first), node.steps[0].operand)
    for step in node.steps:
        result = apply(fb, result, step, into if step is node.steps[-1] else None)
    return result


def apply(fb: FunctionBuilder, left: Value, step: tree.Step, into: Var | None) -> Value:
    right = expressions.value(fb, step.operand)
    opcode = _BINARY[step.operator]
    builder = fb.at(step.span)
    if isinstance(left.type, tac.IntType):
        literal = literal_integer(right)
        if opcode in (op.DIV, op.REM) and not literal:
            builder.emit(op.CHECK_DIVISOR, right)
        elif opcode in (op.SHL, op.SHR) and (literal is None or not 0 <= literal < left.type.bits):
            builder.emit(op.CHECK_SHIFT, right, integer(left.type.bits))
    return builder.emit(opcode, left, right, into=into)


def conversion(fb: FunctionBuilder, node: tree.Convert, into: Var | None) -> Value:
    operand = expressions.value(fb, node.operand)
    target = fb.lower(node.type)
    builder = fb.at(node.span)
    if target == tac.STRING:
        return builder.emit(op.FROM_BYTES, operand, into=into)
    if isinstance(operand.type, tac.FloatType) and isinstance(target, tac.IntType):
        builder.emit(op.CHECK_FITS, operand, subject=target)
        return builder.emit(op.TO_INTEGER, operand, subject=target, into=into)
    return convert(builder, operand, target, into)


def convert(builder: Builder, operand: Value, target: tac.Type, into: Var | None = None) -> Value:
    """A conversion that cannot fail."""
    if operand.type == target:
        return operand
    return builder.emit(op.CONVERT, operand, subject=target, into=into)
