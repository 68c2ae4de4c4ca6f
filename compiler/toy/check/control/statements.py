"""Statements and blocks."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from toyc.compiler.diagnostics import Edit, Fix, Note, before
from toyc.compiler.source import Span
from toyc.compiler.toy.check.context import ANYTHING, Context, Expected, broken
from toyc.compiler.toy.check.control import assignments, loops, matches, variables
from toyc.compiler.toy.check.control.broken import check_broken
from toyc.compiler.toy.check.infer import limits
from toyc.compiler.toy.check.infer.unification import ERROR, TypeVariable, head, poison, unify
from toyc.compiler.toy.check.messages.wording import quote
from toyc.compiler.toy.check.resolve.library import is_prelude_enum
from toyc.compiler.toy.check.rules.flow import diverges
from toyc.compiler.toy.check.values import expressions
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.types import BOOL, UNIT, Type
from toyc.compiler.unhandled import unhandled


def check_statement(cx: Context, node: ast.Stmt) -> tree.Statement:
    mark = len(cx.open_literals)
    try:
        statement = _statement(cx, node)
    except limits.TypeTooLargeError:
        limits.give_up(cx.report, node.span)
    cx.settle_literals(mark)
    return statement


def _statement(cx: Context, node: ast.Stmt) -> tree.Statement:
    match node:
        case ast.Declaration():
            return variables.check_declaration(cx, node)
        case ast.LetElse():
            return variables.check_let_else(cx, node)
        case ast.Function():
            return variables.check_local_function(cx, node)
        case ast.Defer():
            return _defer(cx, node)
        case ast.Assign():
            return assignments.check_assignment(cx, node)
        case ast.ExprStmt(value=ast.Match() as value):
            return tree.Evaluate(matches.check_statement(cx, value), span=node.span)
        case ast.ExprStmt():
            return _dropped_value(cx, node)
        case ast.If():
            return tree.Evaluate(_if(cx, node), span=node.span)
        case ast.Return():
            return _return(cx, node)
        case ast.Block():
            return tree.Evaluate(check_block(cx, node), span=node.span)
        case ast.While():
            return loops.check_while(cx, node)
        case ast.For():
            return loops.check_for(cx, node)
        case ast.Break() | ast.Continue():
            return loops.check_jump(cx, node)
        case ast.Broken():
            return check_broken(cx, node)
    raise unhandled(node)


# ---- Blocks


def check_block(cx: Context, node: ast.Block) -> tree.Block:
    with cx.scopes:
        checked = [check_statement(cx, statement) for statement in node.statements]
    return make_block(cx, checked, None, node.span)


def make_block(
    cx: Context, statements: list[tree.Statement], value: tree.Expression | None, span: Span
) -> tree.Block:
    parts: list[tree.Statement | tree.Expression] = [*statements, *([value] if value else [])]
    leaves = False
    for index, part in enumerate(parts):
        if leaves := diverges(part):
            if index + 1 < len(parts):
                note = Note(part.span, "control does not go on from here")
                cx.warn(parts[index + 1].span, "this code is never reached", notes=[note])
            break
    return tree.Block(statements, value, leaves, type=value.type if value else UNIT, span=span)


def last_dropped(block: tree.Block) -> Type:
    """The type of the value that a block's last statement drops.

    If that is `ERROR`, the statement may have been meant to leave, as a misspelt `panic` is.
    """
    last = block.statements[-1] if block.statements else None
    type = head(last.value.type) if isinstance(last, tree.Evaluate) else UNIT
    return UNIT if isinstance(type, TypeVariable) else type


def check_body(cx: Context, node: ast.Block, name: str, span: Span) -> tree.Block:
    """The block of a function or a lambda, whose frame is the innermost."""
    body = check_block(cx, node)
    result = cx.frames[-1].result
    assert result is not None
    if body.diverges:
        unify(cx.never(span), result.type)
    elif cx.is_broken:
        poison(result.type)
    elif not unify(UNIT, result.type) and (dropped := last_dropped(body)) is not ERROR:
        cx.report.error(
            span,
            f"{name} can reach its end without returning {quote(result.type)}",
            "end every path with `return`" if dropped == UNIT else _return_advice(body),
            [Note(Span(span.source, node.span.end - 1, node.span.end), "its end is here")],
        )
    body.type = result.type
    return body


def _return_advice(body: tree.Block) -> Fix:
    help = "the last value is not returned by itself: write `return` before it"
    return Fix(help, before(body.statements[-1].span, "return "))


# ---- The others


def check_shown(cx: Context, node: ast.ExprStmt) -> tree.Statement:
    """At a prompt, an expression's value is printed, unless it is `()`."""
    mark = len(cx.open_literals)
    try:
        value = expressions.check(cx, node.value)
    except limits.TypeTooLargeError:
        limits.give_up(cx.report, node.span)
    cx.settle_literals(mark)
    if head(value.type) != UNIT and not diverges(value):
        value = tree.BuiltinCall("print", [value], type=UNIT, span=node.span)
    return tree.Evaluate(value, span=node.span)


def _dropped_value(cx: Context, node: ast.ExprStmt) -> tree.Statement:
    calls_before = cx.calls_seen
    value = expressions.check(cx, node.value)
    does_nothing = cx.calls_seen == calls_before
    span = node.value.span
    ways = "`match` or `unwrap()`" if cx.frames[-1].defer else "`match`, `?` or `unwrap()`"

    def check_dropped(type: Type) -> None:
        if is_prelude_enum(type, "Result"):
            cx.report.error(
                span,
                "this `Result` is dropped, so an error would go unnoticed",
                f"handle it with {ways}, or drop it with `let _ := ...;`",
            )
        elif does_nothing and type != UNIT:
            cx.warn(span, "this value is not used", _unused_value_advice(value))

    cx.when_whole(value.type, span, check_dropped)
    return tree.Evaluate(value, span=node.span)


def _unused_value_advice(value: tree.Expression) -> str | None:
    match value:
        case tree.Compare("=="):
            return Fix("to assign, write `:=`", Edit(":=", value.span))
        case tree.Unary("-", tree.Unary("-")):
            return "`--` only negates twice: write `x -= 1;`"
    return None


@contextmanager
def check_test(cx: Context, node: ast.Test) -> Iterator[tree.Expression]:
    """The head of an `if` or a `while`. What it binds is visible inside the `with`."""
    tests = []
    with ExitStack() as scopes:
        for test in node.tests if isinstance(node, ast.JoinedTests) else [node]:
            if isinstance(test, ast.LetTest):
                scopes.enter_context(cx.scopes)
                tests.append(matches.check_let_test(cx, test))
            else:
                tests.append(expressions.check_head(cx, test, Expected(BOOL)))
        yield tree.Joined(tests, type=BOOL, span=node.span) if tests[1:] else tests[0]


def _if(cx: Context, node: ast.If) -> tree.Expression:
    branches = []
    for branch in node.branches:
        with check_test(cx, branch.test) as condition:
            branches.append(tree.Branch(condition, check_block(cx, branch.body)))
    otherwise = check_block(cx, node.otherwise) if node.otherwise else None
    return tree.If(branches, otherwise, type=UNIT, span=node.span)


def _defer(cx: Context, node: ast.Defer) -> tree.Statement:
    frame, body = cx.frames[-1], node.body
    outside = frame.defer, frame.loops_broken
    frame.defer, frame.loops_broken = node.span._replace(end=node.span.start + len("defer")), []
    checked = check_block(cx, body if isinstance(body, ast.Block) else ast.Block(body.span, [body]))
    frame.defer, frame.loops_broken = outside
    return tree.Defer(checked, span=node.span)


def _return(cx: Context, node: ast.Return) -> tree.Statement:
    result = cx.frames[-1].result
    expected = result if result and not cx.frames[-1].defer else ANYTHING
    value = expressions.check(cx, node.value, expected) if node.value else None
    if cx.refuse_to_leave_defer(node.span, "return"):
        return tree.Evaluate(broken(node.span), span=node.span)
    if result is None:
        if cx.is_top_level:
            cx.report.error(
                node.span, "`return` is outside a function", "`exit(0)` ends the program"
            )
        else:
            cx.report.error(node.span, "a field's default cannot hold `return`")
        return tree.Evaluate(broken(node.span), span=node.span)
    if value is None and not unify(UNIT, result.type):
        message = f"this `return` needs a value of the type {quote(result.type)}"
        cx.report.error(node.span, message, notes=result.notes)
    return tree.Return(value, span=node.span)
