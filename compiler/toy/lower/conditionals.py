"""Lowers what branches: conditions, `if`, `&&` and `||`, `?`, and tests that panic."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from toyc.compiler.toy.lower import calls, expressions, patterns, statements
from toyc.compiler.toy.lower.frame import Frame
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed import types as toy
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.module import Block
from toyc.ir.values import FALSE, TRUE, Value, Var, string

# The variants of `Option` and `Result`, by index.
_SUCCESS, _FAILURE = 0, 1


def if_(frame: Frame, node: tree.If, deliver: statements.Deliver) -> None:
    builder = frame.builder
    done = frame.block("done")
    for branch in node.branches:
        is_last = branch is node.branches[-1] and not node.otherwise
        otherwise = done if is_last else frame.block("else")
        require(frame, branch.condition, branch.body, "then", otherwise)
        deliver(frame, branch.body)
        builder.jump(done)
        if not is_last:
            builder.enter(otherwise)
    if node.otherwise:
        deliver(frame, node.otherwise)
    builder.enter(done)
    frame.at(node.span)


def require(
    frame: Frame, condition: tree.Expression, body: tree.Expression, label: str, otherwise: Block
) -> None:
    """Go on where the condition holds, with any names that it binds declared for `body`."""
    if isinstance(condition, tree.Matches):
        patterns.require_match(frame, condition, body.span, otherwise)
    else:
        holds = frame.block(label)
        _branch_on(frame, condition, holds, otherwise)
        frame.builder.enter(holds)


def _branch_on(frame: Frame, node: tree.Expression, yes: Block, no: Block) -> None:
    match node:
        case tree.Unary("!", operand):
            _branch_on(frame, operand, no, yes)
        case tree.Logical(operator, operands):
            _short_circuit(frame, node, no if operator == "&&" else yes)
            _branch_on(frame, operands[-1], yes, no)
        case _:
            condition = expressions.value(frame, node)
            frame.at(node.span).branch(condition, yes, no)


def _short_circuit(frame: Frame, node: tree.Logical, decided: Block) -> None:
    """Test every operand but the last, and go on where none of them decides the result."""
    for operand in node.operands[:-1]:
        if node.operator == "&&":
            undecided = frame.block("and")
            _branch_on(frame, operand, undecided, decided)
        else:
            undecided = frame.block("or")
            _branch_on(frame, operand, decided, undecided)
        frame.builder.enter(undecided)


def logical(frame: Frame, node: tree.Logical, into: Var | None) -> Value:
    builder = frame.builder
    result = into or frame.temporary(tac.BOOL)
    decided, done = frame.block("decided"), frame.block("done")
    _short_circuit(frame, node, decided)
    expressions.assign(frame, result, node.operands[-1])
    builder.jump(done)
    builder.enter(decided)
    frame.at(node.span).assign(result, FALSE if node.operator == "&&" else TRUE)
    builder.enter(done)
    return result


def try_(frame: Frame, node: tree.Try, into: Var | None) -> Value:
    operand = expressions.value(frame, node.operand)
    type = frame.concrete(node.operand.type)
    assert isinstance(type, toy.EnumType)
    builder = frame.at(node.span)
    if node.returns is None:
        unwrap = type.declaration.functions["unwrap"]
        return calls.call(frame, unwrap, type.arguments, [operand], into)
    success, failure = frame.variant(type, _SUCCESS), frame.variant(type, _FAILURE)
    succeeded, failed = frame.block(success.name), frame.block(failure.name)
    builder.branch(builder.emit(op.IS, operand, subject=success), succeeded, failed)
    builder.enter(failed)
    error = builder.payloads(operand, failure)
    builder.give(builder.emit(op.VARIANT, *error, subject=frame.variant(node.returns, _FAILURE)))
    builder.enter(succeeded)
    return builder.emit(op.PAYLOAD, operand, subject=success, path=(0,), into=into)


@contextmanager
def failing_if(frame: Frame, condition: Value) -> Iterator[None]:
    """What is lowered inside runs if the condition holds, and must end in a panic."""
    builder = frame.builder
    failed, passed = frame.block("failed"), frame.block("passed")
    builder.branch(condition, failed, passed)
    builder.enter(failed)
    yield
    builder.enter(passed)


def panic_if(frame: Frame, condition: Value, message: str) -> None:
    with failing_if(frame, condition):
        frame.builder.emit(op.PANIC, string(message))
