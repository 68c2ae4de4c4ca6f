"""Patterns and binders: fitting them to a type, and declaring the names that they bind."""

from __future__ import annotations

from toyc.compiler.diagnostics import Edit, Fix
from toyc.compiler.source import Span
from toyc.compiler.toy.check.context import Context
from toyc.compiler.toy.check.infer.unification import ERROR, unify
from toyc.compiler.toy.check.messages.wording import count, note_at, quote
from toyc.compiler.toy.check.resolve.namespace import (
    Binding,
    Namespace,
    Role,
    Variants,
    aliased,
    is_capitalised,
)
from toyc.compiler.toy.check.resolve.written_types import module_member
from toyc.compiler.toy.check.values import literals, names
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import Enum, Variable, Variant
from toyc.compiler.toy.typed.types import BOOL, STRING, U8, EnumType, IntegerType, TupleType, Type
from toyc.compiler.unhandled import unhandled


def check_binder(
    cx: Context, node: ast.Binder, type: Type, role: Role, bindings: list[Binding]
) -> tree.Pattern:
    """The binder as a pattern. Its variables are added to `bindings`, and not yet declared."""
    if isinstance(node, ast.TupleBinder):
        types = _tuple_elements(cx, type, len(node.elements), node.span)
        pairs = zip(node.elements, types, strict=True)
        elements = [check_binder(cx, element, part, role, bindings) for element, part in pairs]
        return tree.TuplePattern(elements, span=node.span)
    if node.text == "_":
        return tree.Wildcard(span=node.span)
    bindings.append(Binding(Variable(node.text, type, node.span), role, len(cx.frames) - 1))
    return tree.Bind(bindings[-1].variable, span=node.span)


def declare_binder(cx: Context, node: ast.Binder, type: Type, role: Role) -> tree.Pattern:
    bindings: list[Binding] = []
    pattern = check_binder(cx, node, type, role, bindings)
    for binding in bindings:
        cx.scopes.declare(binding)
    return pattern


def check_pattern(
    cx: Context, node: ast.Pattern, type: Type, role: Role
) -> tuple[tree.Pattern, list[Binding], bool]:
    """The pattern, its variables, and whether it is sound enough to ask what it covers."""
    errors_before = cx.report.error_count
    checker = _PatternChecker(cx, {})
    pattern = checker.check(node, type)
    bindings = [Binding(each, role, len(cx.frames) - 1) for each in checker.bound.values()]
    return pattern, bindings, cx.report.error_count == errors_before and not checker.met_error


def declare_pattern(cx: Context, node: ast.Pattern, type: Type) -> tuple[tree.Pattern, bool]:
    pattern, bindings, is_sound = check_pattern(cx, node, type, "pattern name")
    for binding in bindings:
        cx.scopes.declare(binding)
    return pattern, is_sound


def _tuple_elements(cx: Context, type: Type, length: int, span: Span) -> tuple[Type, ...]:
    type = cx.known(type, span, "take it apart")
    if isinstance(type, TupleType) and len(type.arguments) == length:
        return type.arguments
    if type is not ERROR:
        what = f"a tuple of {length}" if length else "`()`"
        cx.report.error(span, f"this is {what}, but the value has the type {quote(type)}")
    return (ERROR,) * length


class _PatternChecker:
    def __init__(self, cx: Context, shared: dict[str, Variable]) -> None:
        self._cx = cx
        self._shared = shared
        """The variables of the first side of each `|` around here, which this side binds too."""
        self.bound: dict[str, Variable] = {}
        self.met_error = False

    def check(self, node: ast.Pattern, type: Type) -> tree.Pattern:
        cx, span = self._cx, node.span
        if isinstance(node, ast.OrPattern):
            return self._alternatives(node, type)
        if isinstance(node, ast.NamePattern):
            name = node.path[0]
            if len(node.path) == 1 and not node.arguments and not is_capitalised(name.text):
                return self._bind(name, type)
        type = cx.known(type, span, "match it against this pattern")
        self.met_error |= type is ERROR
        match node:
            case ast.NamePattern():
                return self._variant(node, type)
            case ast.TuplePattern():
                types = _tuple_elements(cx, type, len(node.elements), span)
                pairs = zip(node.elements, types, strict=True)
                return tree.TuplePattern([self.check(*pair) for pair in pairs], span=span)
            case ast.RangePattern():
                if self._literal(node.low, type):
                    self._literal(node.high, type)
                return tree.InRange(node.low.value, node.high.value, span=span)
            case ast.IntLiteral() | ast.ByteLiteral() | ast.StringLiteral() | ast.BoolLiteral():
                self._literal(node, type)
                return tree.Equals(node.value, span=span)
        raise unhandled(node)

    def _bind(self, name: ast.Name, type: Type) -> tree.Pattern:
        cx, span = self._cx, name.span
        if name.text == "_":
            return tree.Wildcard(span=span)
        variable = self._shared.get(name.text) or Variable(name.text, type, span)
        if not unify(type, variable.type):
            cx.report.error(
                span,
                f"`{name.text}` is {quote(type)} here, "
                f"but {quote(variable.type)} on the first side of `|`",
                notes=note_at(variable.span, "it is first bound here"),
            )
        if name.text in self._shared:
            cx.session.note_use(name, variable)
        self._add(variable, span)
        return tree.Bind(variable, span=span)

    def _add(self, variable: Variable, span: Span) -> None:
        if first := self.bound.get(variable.name):
            self._cx.session.declared_twice(ast.Name(span, variable.name), first.span)
        self.bound[variable.name] = variable

    def _alternatives(self, node: ast.OrPattern, type: Type) -> tree.Pattern:
        options = []
        variables: dict[str, Variable] = {}
        agree = True
        for alternative in node.alternatives:
            side = _PatternChecker(self._cx, self._shared | variables)
            options.append(side.check(alternative, type))
            self.met_error |= side.met_error
            if agree and len(options) > 1 and side.bound.keys() != variables.keys():
                agree = False
                odd = min(side.bound.keys() ^ variables.keys())
                help = "every side binds the same names; write `_` for a value that is not needed"
                message = f"`{odd}` is not bound on every side of `|`"
                self._cx.report.error(alternative.span, message, help)
            variables |= side.bound
        for variable in variables.values():
            self._add(variable, variable.span)
        return tree.Alternatives(options, span=node.span)

    def _literal(
        self,
        node: ast.IntLiteral | ast.ByteLiteral | ast.StringLiteral | ast.BoolLiteral,
        type: Type,
    ) -> bool:
        if isinstance(node, ast.IntLiteral):
            if isinstance(type, IntegerType):
                return literals.check_fits(self._cx, node.value, type, node.span)
            what = "an integer"
        else:
            own = {ast.ByteLiteral: U8, ast.StringLiteral: STRING}.get(node.__class__, BOOL)
            if type is own:
                return True
            what = f"a `{own}`"
        if type is not ERROR:
            message = f"this is {what}, but the value has the type {quote(type)}"
            self._cx.report.error(node.span, message)
        return False

    def _variant(self, node: ast.NamePattern, type: Type) -> tree.Pattern:
        variant = None if type is ERROR else _find_variant(self._cx, node, type)
        if variant and len(variant.payload) != len(node.arguments):
            blanks = ", ".join("_" * len(variant.payload))
            help = f"write `{variant.name}({blanks})`" if blanks else "leave out the parentheses"
            payload_span = node.span._replace(start=node.path[-1].span.end)
            self._cx.report.error(
                node.span,
                f"`{variant.name}` holds {count(len(variant.payload), 'value')}, "
                f"not {len(node.arguments)}",
                Fix(help, Edit(blanks and f"({blanks})", payload_span)),
            )
        elif variant:
            assert isinstance(type, EnumType)
            pairs = zip(node.arguments, type.payload_types(variant.index), strict=True)
            payload = [self.check(*pair) for pair in pairs]
            return tree.VariantPattern(variant, payload, span=node.span)
        for argument in node.arguments:
            self.check(argument, ERROR)
        self.met_error = True
        return tree.Wildcard(span=node.span)


def _find_variant(cx: Context, node: ast.NamePattern, type: Type) -> Variant | None:
    *qualifiers, name = node.path
    if not isinstance(type, EnumType):
        help = None
        if not qualifiers and not node.arguments:
            help = (
                "a name that binds starts with a small letter; to compare, use a guard: `x if ...`"
            )
        message = f"`{name.text}` is read as a variant, but {quote(type)} is not an enum"
        cx.report.error(name.span, message, help)
        return None
    enum = type.declaration
    if qualifiers and not _qualifies(cx, node, enum):
        return None
    variant = enum.variant(name.text)
    cx.session.note_use(name, variant)
    if variant is None:
        cx.session.offer(name, lambda: {variant.name: variant for variant in enum.variants})
        help = cx.session.guess(name.text, [variant.name for variant in enum.variants])
        cx.report.error(name.span, f"`{enum.name}` has no variant `{name.text}`", help)
    return variant


def _qualifies(cx: Context, node: ast.NamePattern, enum: Enum) -> bool:
    """Whether the names before a variant's lead to `enum`: as `Enum`, `module` or both."""
    first, *rest = node.path
    symbol = names.lookup(cx, first)
    if isinstance(symbol, Namespace):
        symbol = module_member(cx.session, symbol, rest.pop(0))
    if aliased(symbol) is enum and len(rest) == 1:
        return True
    if isinstance(symbol, Variants) and not rest and any(v.enum is enum for v in symbol.options):
        return True
    if symbol is not ERROR:
        span = first.span.to(node.path[-1].span)
        cx.report.error(span, f"{quote(span.text)} is not a variant of the matched `{enum.name}`")
    return False
