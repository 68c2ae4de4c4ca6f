"""The rewrites with which `fold` simplifies an instruction whose operands are not all constant."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.analysis.calls import direct_callees
from toyc.ir.analysis.graphs import reachable
from toyc.ir.module import Function, Instr
from toyc.ir.opcodes import Opcode
from toyc.ir.passes.editing import read_part, rewrite
from toyc.ir.types import BOOL, FloatType, IntType, Variant
from toyc.ir.values import FALSE, TRUE, Const, Value

Makers = dict[Value, Instr]
"""The instruction that made each variable's value, seen through copies."""

_LONGEST_WALK: Final = 32
"""How far a read is followed back through updates of other fields, which keeps time linear."""

# ---- Taking apart a value whose maker is known


def _get(instr: Instr, makers: Makers) -> None:
    whole, path = instr.args[0], instr.path
    for _ in range(_LONGEST_WALK):
        if not path or (maker := makers.get(whole)) is None:
            break
        if maker.op is op.TUPLE or maker.op is op.STRUCT:
            whole, path = maker.args[path[0]], path[1:]
        elif maker.op is not op.WITH:
            break
        elif path[: len(maker.path)] == maker.path:
            whole, path = maker.args[1], path[len(maker.path) :]
        elif maker.path[: len(path)] != path:
            whole = maker.args[0]
        else:
            break
    read_part(instr, whole, path)


def _is(instr: Instr, makers: Makers) -> None:
    assert isinstance(instr.subject, Variant)
    maker = makers.get(instr.args[0])
    if len(instr.subject.enum.variants) == 1:
        rewrite(instr, op.COPY, TRUE)
    elif maker and maker.op is op.VARIANT:
        rewrite(instr, op.COPY, TRUE if maker.subject == instr.subject else FALSE)


def _payload(instr: Instr, makers: Makers) -> None:
    maker = makers.get(instr.args[0])
    if maker and maker.op is op.VARIANT and maker.subject == instr.subject:
        rewrite(instr, op.COPY, maker.args[instr.path[0]])


def _apply(instr: Instr, makers: Makers) -> None:
    maker = makers.get(instr.args[0])
    if maker and maker.op is op.CLOSURE and can_call_directly(maker):
        rewrite(instr, op.CALL, *maker.args, *instr.args[1:], subject=maker.subject)


def can_call_directly(closure: Instr) -> bool:
    """A panic in the library is reported at the `call` that led there, but never at an `apply`."""
    target = closure.subject
    assert isinstance(target, Function)
    return not target.in_library or not any(
        instr.can_panic and instr.op is not op.CALL and instr.op is not op.APPLY
        for function in reachable([target], direct_callees)
        for instr in function.instructions()
    )


def _branch(instr: Instr, makers: Makers) -> None:
    maker = makers.get(instr.args[0])
    if maker and maker.op is op.NOT:
        instr.args = maker.args.copy()
        instr.blocks.reverse()


THROUGH_MAKERS: Final[dict[Opcode, Callable[[Instr, Makers], None]]] = {
    op.GET: _get,
    op.IS: _is,
    op.PAYLOAD: _payload,
    op.APPLY: _apply,
    op.BRANCH: _branch,
}

# ---- Algebra. None of it holds for floats, which have NaN and two zeros.

COMMUTATIVE: Final = frozenset(
    (op.ADD, op.ADD_UNCHECKED, op.MUL, op.MUL_UNCHECKED, op.AND, op.OR, op.XOR, op.EQ, op.NE)
)

_NEUTRAL: Final = {
    **dict.fromkeys((op.ADD, op.ADD_UNCHECKED, op.SUB, op.SUB_UNCHECKED), 0),
    **dict.fromkeys((op.OR, op.XOR, op.SHL, op.SHR), 0),
    **dict.fromkeys((op.MUL, op.MUL_UNCHECKED, op.DIV, op.DIV_UNCHECKED), 1),
}
"""The right operand that leaves the left one as it is."""

_ZERO_ABSORBS: Final = frozenset((op.MUL, op.MUL_UNCHECKED, op.AND))

_WITH_ITSELF: Final = {
    **dict.fromkeys((op.EQ, op.LE, op.GE), TRUE),
    **dict.fromkeys((op.NE, op.LT, op.GT), FALSE),
}

ALGEBRAIC: Final = frozenset((*_NEUTRAL, *_ZERO_ABSORBS, *_WITH_ITSELF))


def algebraic_result(instr: Instr) -> Value | None:
    """An operand or constant that an `ALGEBRAIC` instruction is sure to give, without a panic."""
    left, right = instr.args
    if left is right and not isinstance(left.type, FloatType):
        return _WITH_ITSELF.get(instr.op)
    if isinstance(left, Const) and instr.op in COMMUTATIVE:
        left, right = right, left
    if not isinstance(right, Const) or right.value is None:
        return None
    if isinstance(left.type, IntType) or left.type == BOOL:
        if right.value == _NEUTRAL.get(instr.op):
            return left
        if right.value == 0 and instr.op in _ZERO_ABSORBS:
            return right
    return None
