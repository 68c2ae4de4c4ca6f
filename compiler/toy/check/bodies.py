"""Checking one body from start to end: a function, a field's default, or a file's top level."""

from __future__ import annotations

from toyc.compiler.source import Span
from toyc.compiler.toy.check.context import Context, Expected, Rule, declared_result
from toyc.compiler.toy.check.control import statements
from toyc.compiler.toy.check.incremental.bodies import check_unless_known
from toyc.compiler.toy.check.infer import limits
from toyc.compiler.toy.check.infer.unification import Kind, TypeVariable, head, poison, resolve
from toyc.compiler.toy.check.messages import hints
from toyc.compiler.toy.check.resolve.namespace import Binding, Namespace
from toyc.compiler.toy.check.rules.definite_assignment import check_assignments
from toyc.compiler.toy.check.rules.flow import diverges
from toyc.compiler.toy.check.session import Session
from toyc.compiler.toy.check.values import expressions
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.syntax.parser import parse_body
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import Function, Test
from toyc.compiler.toy.typed.types import UNIT
from toyc.compiler.toy.typed.walk import walk

_TOP_LEVEL_NAME = "<top level>"
_NODES_WITH_DETAILS = (tree.Call, tree.FunctionValue, tree.Try, tree.Lambda)


def check_module(session: Session, namespace: Namespace) -> None:
    """Check all of a file in source order, since a function sees the variables above it."""
    module, span = namespace.module, namespace.file.span
    module.top_level = Function(_TOP_LEVEL_NAME, module, span)
    cx = Context(session, namespace, module.top_level)
    cx.is_top_level, cx.is_broken = True, bool(namespace.file.broken)
    cx.frames[0].try_panics = True
    checked = []
    tests: dict[bytes, Span] = {}
    for item in namespace.file.items:
        if isinstance(item, ast.TestBlock):
            module.tests.append(_check_test(session, namespace, item, tests))
        elif module.is_entry and isinstance(item, ast.ExprStmt):
            checked.append(statements.check_shown(cx, item))
        elif not isinstance(item, ast.Item):
            checked.append(statements.check_statement(cx, item))
        for function in namespace.bodies.get(item, ()):
            check_unless_known(session, namespace, function)
    module.top_level.body = _finish(cx, statements.make_block(cx, checked, None, span))
    module.globals = [b.variable for b in cx.scopes.bindings if b.variable.is_global]


def check_function(
    session: Session, namespace: Namespace, function: Function, item: ast.Function
) -> tree.Block:
    cx = Context(session, namespace, function, declared_result(function.result, item.signature))
    with cx.scopes:
        # A name that repeats has been reported with the signature.
        for parameter in {p.name: p for p in function.parameters}.values():
            cx.scopes.declare(Binding(parameter, "parameter", 0))
        body = statements.check_body(cx, parse_body(item.body), f"`{function.name}`", function.span)
    return _finish(cx, body)


def _check_test(
    session: Session, namespace: Namespace, item: ast.TestBlock, earlier: dict[bytes, Span]
) -> Test:
    name = item.name
    if (first := earlier.setdefault(name.value, name.span)) != name.span:
        session.declared_twice(ast.Name(name.span, f"test {name.span.text}"), first)
    function = Function(f"test {name.span.text}", namespace.module, name.span)
    cx = Context(session, namespace, function, Expected(UNIT, name.span, "a test returns `()`"))
    cx.frames[0].try_panics = True
    # A test that calls `main` must not keep the program from doing so.
    mentioned, session.mentioned = session.mentioned, set()
    function.body = _finish(cx, statements.check_body(cx, item.body, "this test", name.span))
    session.mentioned = mentioned
    return Test(name.value, item.panics.value if item.panics else None, function)


def check_default(
    session: Session, namespace: Namespace, function: Function, field: ast.Field
) -> tree.Block:
    assert field.default is not None
    expected = Expected(function.result, field.type.span, "the field's type is declared here")
    return _check_value(Context(session, namespace, function), field.default, expected)


def check_constant(
    session: Session, namespace: Namespace, function: Function, item: ast.Declaration
) -> tree.Block:
    assert item.value is not None
    cx = Context(session, namespace, function)
    body = _check_value(cx, item.value, Expected(cx.types.read(item.type)) if item.type else None)
    function.result = body.type
    return body


def _check_value(cx: Context, node: ast.Expr, expected: Expected | None) -> tree.Block:
    try:
        value = expressions.check(cx, node, expected)
    except limits.TypeTooLargeError:
        limits.give_up(cx.report, node.span)
    cx.settle_literals(0)
    return _finish(cx, tree.Block([], value, diverges(value), type=value.type, span=node.span))


def _finish(cx: Context, body: tree.Block) -> tree.Block:
    """Apply the rules that need the whole body, and leave no unknown type in it."""
    for unknown in cx.unknowns:
        if isinstance(type := head(unknown), TypeVariable):
            type.settle()
    for rule in cx.rules:
        _run_rule(cx, rule)
    _fill_in_types(cx, body)
    if not all(binding.has_initialiser for binding in cx.scopes.bindings):
        check_assignments(cx.report, body)
    # Any other error may have hidden the statement that settles a type or reads a variable.
    if not cx.has_errors:
        _report_unsettled(cx)
    if not cx.has_errors:
        _warn_of_unused(cx)
    if cx.has_errors and cx.namespace.module.is_library:
        cx.report.stop_on_error()
    return body


def _run_rule(cx: Context, rule: Rule) -> None:
    try:
        if not (type := resolve(rule.type)).is_open:
            rule.check(type)
    except limits.TypeTooLargeError:
        limits.give_up(cx.report, rule.span)


def _fill_in_types(cx: Context, body: tree.Block) -> None:
    span: Span = body.span
    try:
        for binding in cx.scopes.bindings:
            span = binding.variable.span
            binding.variable.type = resolve(binding.variable.type)
        for node in walk(body):
            if isinstance(node, tree.Expression):
                span = node.span
                if node.type.is_open:
                    node.type = resolve(node.type)
                if isinstance(node, _NODES_WITH_DETAILS):
                    _fill_in_details(node)
    except limits.TypeTooLargeError:
        limits.give_up(cx.report, span)


def _fill_in_details(node: tree.Expression) -> None:
    match node:
        case tree.Call() | tree.FunctionValue():
            node.type_arguments = tuple([resolve(type) for type in node.type_arguments])
        case tree.Try() if node.returns:
            node.returns = resolve(node.returns)
        case tree.Lambda():
            # Only now is it known which top-level variables the functions further down use.
            node.captures = [variable for variable in node.captures if not variable.is_global]
            for variable in node.captures:
                variable.is_captured = True


def _report_unsettled(cx: Context) -> None:
    reported: set[Span] = set()
    for unknown in cx.unknowns:
        if isinstance(type := head(unknown), TypeVariable) and type.kind is Kind.ANY:
            if unknown.span not in reported:
                reported.add(unknown.span)
                cx.report.error(
                    unknown.span,
                    f"cannot infer {unknown.what}",
                    "nothing settles it, so write a type, as in `let items: [int] := [];`",
                )
            poison(type)


def _warn_of_unused(cx: Context) -> None:
    unused = [
        binding
        for binding in cx.scopes.bindings
        if not binding.is_read
        and binding.role in ("variable", "pattern name", "function")
        and binding.variable.name[0] != "_"
    ]
    uses: dict[object, list[Span]] = {binding.variable: [] for binding in unused}
    for span, used in cx.session.index.uses[cx.first_use :] if unused else ():
        uses.get(used, []).append(span)
    for binding in unused:
        variable = binding.variable
        cx.warn(
            variable.span,
            f"`{variable.name}` is never {'read' if variable.is_assigned else 'used'}",
            hints.for_unused(variable, binding.role == "pattern name", uses[variable]),
        )
