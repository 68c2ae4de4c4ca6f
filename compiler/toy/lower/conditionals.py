"""Lowers what branches: conditions, `if`, `&&` and `||`, `?`, and tests that panic."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from toyc.compiler.toy.lower import calls, cleanups, expressions, patterns, statements
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed import types as toy
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.module import Block
from toyc.ir.values import FALSE, TRUE, Value, Var, string

# The variants of `Option` and `Result`, by index.
_SUCCESS, _FAILURE = 0, 1


def if_(fb: FunctionBuilder, node: tree.If, deliver: statements.Deliver) -> None:
    builder = fb.builder
    done = fb.block("done")
    for branch in node.branches:
        is_last = branch is node.branches[-1] and not node.otherwise
        otherwise = done if is_last else fb.block("else")
        require(fb, branch.condition, branch.body, "then", otherwise)
        deliver(fb, branch.body)
        builder.jump(done)
        if not is_last:
            builder.enter(otherwise)
    if node.otherwise:
        deliver(fb, node.otherwise)
    builder.enter(done)
    fb.at(node.span)


def require(
    fb: FunctionBuilder,
    condition: tree.Expression,
    body: tree.Expression,
    label: str,
    otherwise: Block,
) -> None:
    """Go on where the condition holds, with any names that it binds declared for `body`."""
    if isinstance(condition, tree.Matches):
        patterns.require_match(fb, condition.subject, condition.pattern, body.span, otherwise)
    elif isinstance(condition, tree.Joined):
        for test in condition.tests:
            require(fb, test, body, label if test is condition.tests[-1] else "and", otherwise)
    else:
        holds = fb.block(label)
        _branch_on(fb, condition, holds, otherwise)
        fb.builder.enter(holds)


def _branch_on(fb: FunctionBuilder, node: tree.Expression, yes: Block, no: Block) -> None:
    match node:
        case tree.Unary("!", operand):
            _branch_on(fb, operand, no, yes)
        case tree.Logical(operator, operands):
            _short_circuit(fb, node, no if operator == "&&" else yes)
            _branch_on(fb, operands[-1], yes, no)
        case _:
            condition = expressions.value(fb, node)
            fb.at(node.span).branch(condition, yes, no)


def _short_circuit(fb: FunctionBuilder, node: tree.Logical, decided: Block) -> None:
    """Test every operand but the last, and go on where none of them decides the result."""
    for operand in node.operands[:-1]:
        if node.operator == "&&":
            undecided = fb.block("and")
            _branch_on(fb, operand, undecided, decided)
        else:
            undecided = fb.block("or")
            _branch_on(fb, operand, decided, undecided)
        fb.builder.enter(undecided)


def logical(fb: FunctionBuilder, node: tree.Logical, into: Var | None) -> Value:
    builder = fb.builder
    result = into or fb.temporary(tac.BOOL)
    decided, done = fb.block("decided"), fb.block("done")
    _short_circuit(fb, node, decided)
    expressions.assign(fb, result, node.operands[-1])
    builder.jump(done)
    builder.enter(decided)
    fb.at(node.span).assign(result, FALSE if node.operator == "&&" else TRUE)
    builder.enter(done)
    return result


def try_(fb: FunctionBuilder, node: tree.Try, into: Var | None) -> Value:
    operand = expressions.value(fb, node.operand)
    type = fb.concrete(node.operand.type)
    assert isinstance(type, toy.EnumType)
    builder = fb.at(node.span)
    if node.returns is None:
        unwrap = type.declaration.functions["unwrap"]
        return calls.call(fb, unwrap, type.arguments, [operand], into)
    success, failure = fb.variant(type, _SUCCESS), fb.variant(type, _FAILURE)
    succeeded, failed = fb.block(success.name), fb.block(failure.name)
    builder.branch(builder.emit(op.IS, operand, subject=success), succeeded, failed)
    builder.enter(failed)
    error = builder.payloads(operand, failure)
    returned = builder.emit(op.VARIANT, *error, subject=fb.variant(node.returns, _FAILURE))
    cleanups.emit_return(fb, returned)
    builder.enter(succeeded)
    return builder.emit(op.PAYLOAD, operand, subject=success, path=(0,), into=into)


@contextmanager
def failing_if(fb: FunctionBuilder, condition: Value) -> Iterator[None]:
    """What is lowered inside runs if the condition holds, and must end in a panic."""
    builder = fb.builder
    failed, passed = fb.block("failed"), fb.block("passed")
    builder.branch(condition, failed, passed)
    builder.enter(failed)
    yield
    builder.enter(passed)


def panic_if(fb: FunctionBuilder, condition: Value, message: str) -> None:
    with failing_if(fb, condition):
        fb.builder.emit(op.PANIC, string(message))
