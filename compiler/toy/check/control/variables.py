"""The statements that declare names: `let`, `var`, `let ... else` and a local `def`."""

from __future__ import annotations

from toyc.compiler.diagnostics import Edit, Fix, Note
from toyc.compiler.source import Span
from toyc.compiler.toy.check.context import Context, Expected, broken
from toyc.compiler.toy.check.control import matches, patterns, statements
from toyc.compiler.toy.check.infer.unification import ERROR, Kind, TypeVariable, head
from toyc.compiler.toy.check.messages.wording import quote
from toyc.compiler.toy.check.resolve.namespace import Binding
from toyc.compiler.toy.check.values import expressions, lambdas
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import Variable
from toyc.compiler.toy.typed.types import ArrayType, FunctionType, MapType, Type


def check_declaration(cx: Context, node: ast.Declaration) -> tree.Statement:
    expected = _annotation(cx, node.type)
    cx.initialising.append(node.binder.span)
    value = expressions.check(cx, node.value, expected) if node.value else None
    cx.initialising.pop()
    is_whole = value is not None or _may_wait_for_value(cx, node)
    if given := expected or value:
        type = given.type
    else:
        what = f"the type of {quote(node.binder.span.text)}"
        type = cx.unknown(node.binder.span, what) if is_whole else ERROR

    bindings: list[Binding] = []
    binder = patterns.check_binder(cx, node.binder, type, "variable", bindings)
    for binding in bindings:
        variable = binding.variable
        variable.is_mutable = node.mutable or not is_whole
        binding.has_initialiser = value is not None or not is_whole
        binding.keyword = _keyword(node)
        binding.literal = _deciding_literal(variable.type)
        _declare(cx, binding, node.public)
    return tree.Declare(
        binder if is_whole else tree.Wildcard(span=node.span), value, span=node.span
    )


def check_let_else(cx: Context, node: ast.LetElse) -> tree.Statement:
    expected = _annotation(cx, node.type)
    value = expressions.check_head(cx, node.value, expected) if node.value else broken(node.span)
    type = expected.type if expected else value.type
    pattern, bindings, is_sound = patterns.check_pattern(cx, node.pattern, type, "variable")
    otherwise = statements.check_block(cx, node.otherwise or ast.Block(node.span, []))
    if node.otherwise:
        _require_leaving(cx, otherwise)
        if is_sound and matches.always_fits(pattern):
            message = "this `else` is never reached, since the pattern fits every value"
            removal = Edit("", otherwise.span._replace(start=(node.value or node).span.end))
            cx.warn(otherwise.span, message, Fix("leave it out", removal))
    elif is_sound or node.value is None:
        cx.report.error(
            node.pattern.span,
            "a `let` with this pattern needs an `else`, for a value that does not fit",
            f"write {quote(f'let {node.pattern.span.text} := value else {{ return; }};')}",
        )
    for binding in bindings:
        binding.variable.is_mutable, binding.keyword = node.mutable, _keyword(node)
        _declare(cx, binding, node.public)
    return tree.LetElse(pattern, value, otherwise, span=node.span)


def _keyword(node: ast.Declaration | ast.LetElse) -> Span | None:
    source, start, end = node.span
    found = source.text.find("let", start, end) if node.public else start
    return None if node.mutable else Span(source, found, found + len("let"))


def _require_leaving(cx: Context, block: tree.Block) -> None:
    if not (block.diverges or cx.is_broken or statements.last_dropped(block) is ERROR):
        ways = "`return`, `break`, `continue`, `panic(...)` or `exit(...)`"
        cx.report.error(
            block.span._replace(end=block.span.start + 1),
            "the `else` of a `let` must not reach its end",
            f"end it with {ways}; for a fallback, write `value.unwrap_or(fallback)`",
            [Note(block.span._replace(start=block.span.end - 1), "its end is here")],
        )


def check_local_function(cx: Context, node: ast.Function) -> tree.Statement:
    name, generics = node.signature.name, node.signature.generics
    cx.session.refuse_dots(node.signature)
    with cx.scopes:
        for generic in generics:
            cx.scopes.hide(generic.name.text)
        parameters = [_parameter_type(cx, each) for each in node.signature.parameters]
        type = FunctionType(parameters, cx.types.read(node.signature.result))
    variable = Variable(name.text, ERROR if generics else type, name.span)
    if name.text != "_":
        cx.scopes.declare(Binding(variable, "function", len(cx.frames) - 1))
    if generics:
        help = "move it to the top level of the file"
        value = cx.fail(generics[0].span, "a `def` inside a block has no type parameters", help)
    else:
        value = lambdas.check_local_function(cx, node, variable)
    return tree.Declare(tree.Bind(variable, span=name.span), value, span=node.span)


def _parameter_type(cx: Context, parameter: ast.Parameter) -> Type:
    if parameter.name.text != "self":
        return cx.types.read(parameter.type)
    help = "leave it out: a `def` inside a method sees that method's `self`"
    return cx.fail(parameter.span, "only a method has `self`", help).type


def _annotation(cx: Context, written: ast.TypeExpr | None) -> Expected | None:
    if written is None:
        return None
    return Expected(cx.types.read(written), written.span, "the type is declared here")


def _deciding_literal(type: Type) -> Span | None:
    """The integer literal that is about to make a variable, or its elements, `int`."""
    while isinstance(type := head(type), (ArrayType, MapType)):
        type = type.arguments[-1]
    return (
        type.span if isinstance(type, TypeVariable) and type.kind is Kind.INTEGER_LITERAL else None
    )


def _may_wait_for_value(cx: Context, node: ast.Declaration) -> bool:
    help: str | None
    if isinstance(node.binder, ast.TupleBinder):
        what, help = "a tuple binder", "declare each variable on its own to assign it later"
    elif not node.mutable:
        what = "a `let`"
        help = Fix("use `var` for a variable that is assigned later", Edit("var", _keyword(node)))
    elif node.public:
        what, help = "a `pub` variable", None
    elif cx.namespace.module.is_entry and cx.scopes.is_outermost:
        what, help = "at the prompt, a variable", None
    else:
        return True
    cx.report.error(node.binder.span, f"{what} needs an initialiser", help)
    return False


def _declare(cx: Context, binding: Binding, public: bool) -> None:
    if not cx.scopes.is_outermost:
        cx.scopes.declare(binding)
        return
    variable = binding.variable
    variable.module = cx.namespace.module
    variable.is_global = binding.is_read = public or cx.namespace.module.is_entry
    cx.scopes.record(binding)
    # A name that is declared twice has been reported. What follows most likely means this one.
    cx.namespace.symbols[variable.name] = binding
