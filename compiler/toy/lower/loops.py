"""Lowers `while` and `for`.

A range never steps past the limits of its type. Each kind of range gets the plainest loop that
ensures it, since that is the one that optimisers see through.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from toyc.compiler.toy.lower import arithmetic, conditionals, expressions, library, patterns
from toyc.compiler.toy.lower.constants import literal_integer, number
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed import types as toy
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.module import Block
from toyc.ir.values import Value, Var, integer


def while_(fb: FunctionBuilder, node: tree.While) -> None:
    builder = fb.builder
    top, done = fb.block("while"), fb.block("done")
    builder.enter(top)
    if not tree.is_always_true(node.condition):
        conditionals.require(fb, node.condition, node.body, "body", done)
    fb.open_loop(top, done)
    expressions.discard(fb, node.body)
    fb.loops.pop()
    builder.jump(top)
    builder.enter(done)


@contextmanager
def _loop(fb: FunctionBuilder, label: str, done: Block | None = None) -> Iterator[Block]:
    """Repeat what is lowered inside, until that goes to the block which is yielded."""
    top, done = fb.block(label), done or fb.block("done")
    fb.builder.enter(top)
    yield done
    fb.builder.jump(top)
    fb.builder.enter(done)


def _turn(fb: FunctionBuilder, node: tree.ForRange | tree.ForEach, done: Block) -> None:
    """Run a `for`'s body, and go on where it ends or continues."""
    next = fb.block("next")
    fb.open_loop(next, done)
    expressions.discard(fb, node.body)
    fb.loops.pop()
    fb.builder.merge(next)
    fb.at(node.span)


@contextmanager
def counting(fb: FunctionBuilder, counter: Var, end: Value) -> Iterator[Block]:
    """The plain counted loop: repeat what is lowered inside while the counter is below `end`."""
    builder = fb.builder
    with _loop(fb, "for") as done:
        builder.go_on_if(builder.emit(op.LT, counter, end), "body", done)
        yield done
        _advance(fb, counter, number(counter, 1))


def _advance(fb: FunctionBuilder, counter: Var, step: Value) -> None:
    fb.builder.emit(op.ADD_UNCHECKED, counter, step, into=counter)


def _counter(
    fb: FunctionBuilder, binder: tree.Pattern | None, type: tac.Type, body: tree.Block
) -> Var:
    """A loop's variable cannot be assigned, and closures copy it, so it can do the counting."""
    if isinstance(binder, tree.Bind):
        return fb.declare(binder.variable, body.span)
    return fb.temporary(type, "index")


# ---- Ranges


def for_range(fb: FunctionBuilder, node: tree.ForRange) -> None:
    counter = _counter(fb, node.binder, fb.lower(node.start.type), node.body)
    expressions.assign(fb, counter, node.start)
    end = fb.snapshot(expressions.value(fb, node.end))
    step = fb.snapshot(expressions.value(fb, node.step)) if node.step else number(end, 1)
    stride = literal_integer(step)
    if not stride:
        is_zero = fb.at(node.step_span or node.span).emit(op.EQ, step, number(step, 0))
        conditionals.panic_if(fb, is_zero, "zero step")
    builder = fb.at(node.span)
    if stride and not _may_overshoot(end, stride, node.inclusive):
        with _loop(fb, "for") as done:
            builder.go_on_if(_within(fb, counter, end, stride > 0, node.inclusive), "body", done)
            _turn(fb, node, done)
            _advance(fb, counter, step)
    else:
        _range_to_last(fb, node, counter, end, step)


def _within(
    fb: FunctionBuilder, counter: Value, end: Value, upward: bool, inclusive: bool
) -> Value:
    strict, loose = (op.LT, op.LE) if upward else (op.GT, op.GE)
    return fb.builder.emit(loose if inclusive else strict, counter, end)


def _may_overshoot(end: Value, stride: int, inclusive: bool) -> bool:
    """Whether a step from the range's last value might leave the type."""
    assert isinstance(end.type, tac.IntType)
    limit = end.type.greatest if stride > 0 else end.type.least
    known_end = literal_integer(end)
    room = 0 if known_end is None else abs(limit - known_end)
    return abs(stride) > (room if inclusive else room + 1)


def _range_to_last(
    fb: FunctionBuilder, node: tree.ForRange, counter: Var, end: Value, step: Value
) -> None:
    """Work out the range's last value first, and end each turn by asking if it has come."""
    builder, stride = fb.builder, literal_integer(step)
    done = fb.block("done")

    def find_last(upward: bool, into: Var | None = None) -> Value:
        builder.go_on_if(_within(fb, counter, end, upward, node.inclusive), "for", done)
        return _last_value(fb, counter, end, step, upward, node.inclusive, into)

    assert isinstance(step.type, tac.IntType)
    if stride or not step.type.signed:
        upward = stride is None or stride >= 0
        last, goes_on = find_last(upward), op.LT if upward else op.GT
    else:
        last, goes_on = fb.temporary(step.type, "last"), op.NE
        up, ready = fb.block("upward"), fb.block("ready")
        builder.go_on_if(builder.emit(op.LT, step, number(step, 0)), "downward", up)
        find_last(upward=False, into=last)
        builder.jump(ready)
        builder.enter(up)
        find_last(upward=True, into=last)
        builder.enter(ready)
    with _loop(fb, "body", done):
        _turn(fb, node, done)
        builder.go_on_if(builder.emit(goes_on, counter, last), "step", done)
        _advance(fb, counter, step)


def _last_value(
    fb: FunctionBuilder,
    start: Value,
    end: Value,
    step: Value,
    upward: bool,
    inclusive: bool,
    into: Var | None,
) -> Value:
    """The last value of a range that is not empty. Distances are `u64`s, so that they fit."""
    builder = fb.builder
    back = op.SUB_UNCHECKED if upward else op.ADD_UNCHECKED
    edge = end if inclusive else builder.emit(back, end, number(end, 1))
    if literal_integer(step) in (1, -1):
        return edge
    wide_start, wide_edge, wide_step = (
        arithmetic.convert(builder, each, tac.U64) for each in (start, edge, step)
    )
    if upward:
        distance, stride = builder.emit(op.SUB, wide_edge, wide_start), wide_step
    else:
        distance = builder.emit(op.SUB, wide_start, wide_edge)
        stride = builder.emit(op.NEG, wide_step)
    spare = arithmetic.convert(builder, builder.emit(op.REM, distance, stride), end.type)
    return builder.emit(back, edge, spare, into=into)


# ---- Arrays and maps


def for_each(fb: FunctionBuilder, node: tree.ForEach) -> None:
    container = fb.snapshot(expressions.value(fb, node.container))
    type = fb.concrete(node.container.type)
    fb.at(node.span)
    if isinstance(type, toy.MapType):
        _for_map(fb, node, container, type)
    else:
        _for_array(fb, node, container)


def _for_array(fb: FunctionBuilder, node: tree.ForEach, array: Value) -> None:
    builder = fb.builder
    index = _counter(fb, node.key, tac.INT, node.body)
    builder.assign(index, integer(0))
    with _loop(fb, "for") as done:
        builder.go_on_if(builder.emit(op.LT, index, builder.emit(op.LENGTH, array)), "body", done)
        if node.value and not isinstance(node.value, tree.Wildcard):
            into = patterns.home(fb, node.value, node.body.span)
            element = builder.emit(op.LOAD, array, index, into=into)
            patterns.bind(fb, node.value, element, node.body.span)
        _turn(fb, node, done)
        _advance(fb, index, integer(1))


def _for_map(fb: FunctionBuilder, node: tree.ForEach, table: Value, type: toy.MapType) -> None:
    builder = fb.builder
    version = library.table(fb, type, "version", table, into=fb.temporary(tac.INT, "version"))
    slot = fb.temporary(tac.INT, "slot")
    builder.assign(slot, integer(0))
    with _loop(fb, "for") as done:
        changed = builder.emit(op.NE, library.table(fb, type, "version", table), version)
        conditionals.panic_if(fb, changed, "map changed during iteration")
        library.table(fb, type, "next_slot", table, slot, into=slot)
        builder.go_on_if(builder.emit(op.GE, slot, integer(0)), "body", done)
        for binder, reader in ((node.key, "key_at"), (node.value, "value_at")):
            if binder and not isinstance(binder, tree.Wildcard):
                into = patterns.home(fb, binder, node.body.span)
                part = library.table(fb, type, reader, table, slot, into=into)
                patterns.bind(fb, binder, part, node.body.span)
        _turn(fb, node, done)
        _advance(fb, slot, integer(1))
