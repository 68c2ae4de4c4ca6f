"""Lowers `defer`, and the jumps that may have to run one on their way.

A deferred body is lowered once, however many ways lead out of its block. If several do, each notes
its number first, and the body ends by going on as that says. Jump threading often undoes this.

    defer close();                      =>      branch failed, leaving, rest
    if failed { return 0; }                 leaving:  result = 0; way = 0; jump defer
    work();                                 rest:     call @work; way = 1; jump defer
                                            defer:    call @close; branch way == 0, ...
"""

from __future__ import annotations

from toyc.compiler.toy.lower import expressions
from toyc.compiler.toy.lower.function_builder import Cleanup, Exit, FunctionBuilder
from toyc.compiler.toy.typed import tree
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.module import Block
from toyc.ir.values import NOTHING, Value, integer, undefined


def defer(fb: FunctionBuilder, body: tree.Block) -> None:
    type = fb.builder.function.result
    result = None if type == tac.UNIT else fb.temporary(type, "result")
    fb.cleanups.append(Cleanup(body, {}, result, len(fb.retained)))


def emit_return(fb: FunctionBuilder, result: Value) -> None:
    if not fb.cleanups:
        fb.builder.emit_return(result)
    elif fb.builder.reachable:
        if kept := fb.cleanups[-1].result:
            fb.builder.assign(kept, result)
        _jump_to_cleanup(fb, None)


def jump(fb: FunctionBuilder, exit: Exit) -> None:
    if len(fb.cleanups) == exit.cleanups:
        fb.builder.jump(exit.target)
    elif fb.builder.reachable:
        _jump_to_cleanup(fb, exit)


def _jump_to_cleanup(fb: FunctionBuilder, exit: Exit | None) -> None:
    ways = fb.cleanups[-1].ways
    if exit not in ways:
        ways[exit] = fb.block("leaving")
    fb.builder.jump(ways[exit])


def close(fb: FunctionBuilder) -> None:
    """Lower the innermost deferred body, at the end of its block."""
    builder, cleanup = fb.builder, fb.cleanups[-1]
    del fb.retained[cleanup.retained :]
    if not cleanup.ways:
        expressions.discard(fb, fb.cleanups.pop().body)
        return
    done = Exit(fb.block("done"), len(fb.cleanups) - 1)
    jump(fb, done)
    fb.cleanups.pop()
    way = _merge(fb, cleanup)
    expressions.discard(fb, cleanup.body)
    for number, exit in enumerate(cleanup.ways):
        otherwise: Block | None = None
        if number < len(cleanup.ways) - 1:
            otherwise = fb.block("otherwise")
            builder.go_on_if(builder.emit(op.EQ, way, integer(number)), "left", otherwise)
        if exit:
            jump(fb, exit)
        else:
            emit_return(fb, cleanup.result or NOTHING)
        if otherwise:
            builder.enter(otherwise)
    builder.enter(done.target)


def _merge(fb: FunctionBuilder, cleanup: Cleanup) -> Value:
    """Lead every way into one block, and give the number of the one that was taken."""
    builder = fb.builder
    if len(cleanup.ways) == 1:
        builder.enter(*cleanup.ways.values())
        return integer(0)
    way, merged = fb.temporary(tac.INT, "way"), fb.block("defer")
    for number, (exit, block) in enumerate(cleanup.ways.items()):
        builder.enter(block)
        builder.assign(way, integer(number))
        if exit and cleanup.result and None in cleanup.ways:
            builder.assign(cleanup.result, undefined(cleanup.result.type))  # For the verifier.
        builder.jump(merged)
    builder.enter(merged)
    return way
