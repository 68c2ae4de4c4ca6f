"""`match`, as a value and as a statement, and the `let` of an `if` or a `while`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from toyc.compiler.toy.check.context import Context, Expected, broken
from toyc.compiler.toy.check.control import patterns, statements
from toyc.compiler.toy.check.infer import limits
from toyc.compiler.toy.check.infer.unification import ERROR, head, is_integer, unify
from toyc.compiler.toy.check.messages.wording import quote
from toyc.compiler.toy.check.rules.exhaustiveness import TooComplexError, find_coverage
from toyc.compiler.toy.check.values import expressions
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.types import BOOL, STRING, UNIT, Type


def check_let_test(cx: Context, node: ast.LetTest) -> tree.Expression:
    if _is_chained(node):
        assert isinstance(node.value, ast.Binary)
        help = "join tests with commas, as in `if let Some(x) := value, x > 0`"
        subject = cx.fail(node.value.operator_span, "`&&` cannot join a `let` to a test", help)
    else:
        subject = expressions.check_head(cx, node.value)
    pattern, _ = patterns.declare_pattern(cx, node.pattern, subject.type)
    return tree.Matches(subject, pattern, type=BOOL, span=node.span)


def _is_chained(node: ast.LetTest) -> bool:
    """`let Some(x) := a && b`, where no `bool` could fit the pattern."""
    is_conjunction = isinstance(node.value, ast.Binary) and node.value.operator == "&&"
    return (
        is_conjunction
        and isinstance(node.pattern, ast.NamePattern)
        and bool(node.pattern.arguments)
    )


def always_fits(pattern: tree.Pattern) -> bool:
    try:
        return not find_coverage([tree.Arm(pattern, None, broken(pattern.span))]).missing
    except TooComplexError:
        return False


def check_expression(cx: Context, node: ast.Match, expected: Expected | None) -> tree.Expression:
    first = node.arms[0].body.span if node.arms else node.span
    each = expressions.common_type(cx, expected, first, "arm")
    return _check_match(cx, node, each.type, partial(_value_arm, cx, each))


def check_statement(cx: Context, node: ast.Match) -> tree.Expression:
    return _check_match(cx, node, UNIT, partial(_statement_arm, cx))


def _check_match(
    cx: Context, node: ast.Match, type: Type, check_body: Callable[[ast.Arm], tree.Expression]
) -> tree.Expression:
    subject = expressions.check_head(cx, node.subject)
    arms = []
    is_sound = head(subject.type) is not ERROR
    for arm in node.arms:
        with cx.scopes:
            pattern, fits = patterns.declare_pattern(cx, arm.pattern, subject.type)
            is_sound &= fits
            guard = expressions.check_condition(cx, arm.guard) if arm.guard else None
            with cx.scopes:
                arms.append(tree.Arm(pattern, guard, check_body(arm)))
    if is_sound:
        _check_coverage(cx, node, head(subject.type), arms)
    return tree.Match(subject, arms, type=type, span=node.keyword_span)


def _parts(arm: ast.Arm) -> tuple[list[ast.Stmt], ast.Expr | None]:
    """The statements of an arm, and the expression that ends it."""
    if isinstance(arm.body, ast.ArmBlock):
        return arm.body.statements, arm.body.last
    if isinstance(arm.body, (ast.Assign, ast.Return, ast.Break, ast.Continue)):
        return [arm.body], None
    return [], arm.body


def _statement_arm(cx: Context, arm: ast.Arm) -> tree.Expression:
    written, last = _parts(arm)
    if last:
        written = [*written, ast.ExprStmt(last.span, last)]
    checked = [statements.check_statement(cx, statement) for statement in written]
    return statements.make_block(cx, checked, None, arm.body.span)


def _value_arm(cx: Context, expected: Expected, arm: ast.Arm) -> tree.Expression:
    written, last = _parts(arm)
    checked = [statements.check_statement(cx, statement) for statement in written]
    value = expressions.check(cx, last, expected) if last else None
    if value and not checked:
        return value
    block = statements.make_block(cx, checked, value, arm.body.span)
    if value is None:
        block.type = expected.type
        given = cx.never(block.span) if block.diverges else UNIT
        dropped = statements.last_dropped(block)
        if not unify(given, expected.type) and dropped is not ERROR:
            cx.report.error(
                block.span,
                f"expected {quote(expected.type)}, but this arm gives no value",
                None if dropped == UNIT else "a block gives its last expression if that has no `;`",
                expected.notes,
            )
    return block


def _check_coverage(cx: Context, node: ast.Match, type: Type, arms: list[tree.Arm]) -> None:
    try:
        coverage = find_coverage(arms)
    except TooComplexError:
        cx.report.error(
            node.keyword_span,
            "this `match` has too many combinations to check that it covers every value",
            f"the check may take {limits.MATCH_STEPS:,} steps: split it into smaller matches",
        )
        return
    for index, arm in enumerate(arms):
        if index not in coverage.reached:
            cx.warn(arm.pattern.span, "this arm is never reached", _unreached_advice(arm.pattern))
    if missing := coverage.missing:
        help = "add an arm for it, or end with `_ => ...`"
        if is_integer(type) or type is STRING:
            help = "a match on integers or strings needs a catch-all: end with `_ => ...`"
        elif any(arm.guard for arm in arms):
            help += "; arms with `if` do not count"
        cx.report.error(node.keyword_span, f"this `match` does not cover {quote(missing)}", help)


def _unreached_advice(pattern: tree.Pattern) -> str:
    if isinstance(pattern, tree.InRange) and pattern.low > pattern.high:
        return "its range is empty: the lower end comes first"
    return "the arms above it take every value that it fits"
