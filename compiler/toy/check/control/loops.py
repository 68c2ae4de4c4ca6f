"""`while`, `for`, `break` and `continue`."""

from __future__ import annotations

from toyc.compiler.toy.check.context import Context, Expected, broken
from toyc.compiler.toy.check.control import patterns, statements
from toyc.compiler.toy.check.infer.unification import ERROR, head, is_integer
from toyc.compiler.toy.check.messages.wording import quote
from toyc.compiler.toy.check.values import expressions, operators
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.types import INT, STRING, ArrayType, MapType, TupleType, Type


def check_while(cx: Context, node: ast.While) -> tree.Statement:
    with statements.check_test(cx, node.test) as condition:
        body, has_break = _loop_body(cx, node.body)
    is_endless = tree.is_always_true(condition) and not has_break
    return tree.While(condition, body, is_endless, span=node.span)


def check_for(cx: Context, node: ast.For) -> tree.Statement:
    with cx.scopes:
        if isinstance(node.source, ast.Range):
            return _for_range(cx, node, node.source)
        return _for_each(cx, node, node.source)


def check_jump(cx: Context, node: ast.Break | ast.Continue) -> tree.Statement:
    is_break = isinstance(node, ast.Break)
    loops_broken = cx.frames[-1].loops_broken
    if not loops_broken:
        word = "break" if is_break else "continue"
        if not cx.refuse_to_leave_defer(node.span, word):
            in_lambda = any(frame.loops_broken for frame in cx.frames)
            help = "a lambda or a `def` cannot leave a loop around it" if in_lambda else None
            cx.report.error(node.span, f"`{word}` is outside a loop", help)
        return tree.Evaluate(broken(node.span), span=node.span)
    loops_broken[-1] |= is_break
    return tree.Break(span=node.span) if is_break else tree.Continue(span=node.span)


def _loop_body(cx: Context, node: ast.Block) -> tuple[tree.Block, bool]:
    """The body, and whether a `break` leaves it."""
    loops_broken = cx.frames[-1].loops_broken
    loops_broken.append(False)
    return statements.check_block(cx, node), loops_broken.pop()


def _loop_variables(
    cx: Context, binders: list[ast.Binder], types: list[Type]
) -> list[tree.Pattern]:
    return [
        patterns.declare_binder(cx, binder, type, "loop variable")
        for binder, type in zip(binders, types, strict=False)
    ]


def _for_range(cx: Context, node: ast.For, range: ast.Range) -> tree.Statement:
    mark = len(cx.open_literals)
    start = expressions.check(cx, range.start)
    same = Expected(start.type, range.start.span, "a range's ends and step have one type")
    end = expressions.check(cx, range.end, same)
    step = expressions.check(cx, range.step, same) if range.step else None
    cx.settle_literals(mark)
    operators.require_integer(cx, start.type, range.span, "a range counts in integers")
    if len(node.binders) > 1:
        cx.report.error(node.binders[1].span, "a range gives only one value at each turn")
    counter = head(start.type)
    type = counter if counter.is_open or is_integer(counter) else ERROR
    binder = _loop_variables(cx, node.binders, [type, ERROR])[0]
    body, _ = _loop_body(cx, node.body)
    step_span = range.step.span if range.step else None
    return tree.ForRange(binder, start, end, step, step_span, range.inclusive, body, span=node.span)


def _for_each(cx: Context, node: ast.For, source: ast.Expr) -> tree.Statement:
    container = expressions.check_head(cx, source)
    type = cx.known(container.type, source.span, "loop over it")
    if isinstance(type, ArrayType):
        types = [INT, type.element][-len(node.binders) :]
    elif isinstance(type, MapType):
        types = [type.key, type.value]
        if _takes_entry_apart(node, type):
            message, help = "a map gives its keys, not pairs", "write `for key, value in ...`"
            cx.report.error(node.binders[0].span, message, help)
            types = [ERROR]
    else:
        types = [ERROR, ERROR]
        if type is not ERROR:
            help = None
            if type is STRING:
                help = "loop over its `bytes()` or its `chars()`"
            elif is_integer(type):
                help = "to count, write a range: `for i in 0..n`"
            cx.report.error(source.span, f"cannot loop over {quote(type)}", help)
    binders: list[tree.Pattern | None] = [*_loop_variables(cx, node.binders, types)]
    if len(binders) == 1:
        binders.insert(1 if isinstance(type, MapType) else 0, None)
    body, _ = _loop_body(cx, node.body)
    return tree.ForEach(container, binders[0], binders[1], body, span=node.span)


def _takes_entry_apart(node: ast.For, type: MapType) -> bool:
    key = head(type.key)
    is_one_tuple = len(node.binders) == 1 and isinstance(node.binders[0], ast.TupleBinder)
    return is_one_tuple and not (key.is_open or isinstance(key, TupleType))
