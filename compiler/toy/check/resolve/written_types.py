"""Reading the types and bounds that a program writes out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from toyc.compiler.diagnostics import Edit, Fix, before
from toyc.compiler.source import Span
from toyc.compiler.toy.check.infer import limits
from toyc.compiler.toy.check.infer.bounds import BUILT_IN_BOUNDS, LIBRARY_BOUNDS, bound_name
from toyc.compiler.toy.check.infer.unification import ERROR
from toyc.compiler.toy.check.messages import hints
from toyc.compiler.toy.check.messages.wording import count, note_at, quote
from toyc.compiler.toy.check.resolve.namespace import Namespace, Symbol, Variants, aliased, describe
from toyc.compiler.toy.check.session import Session, choices_among
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed.declarations import Alias, Interface, TypeDeclaration, type_of
from toyc.compiler.toy.typed.index import Choices
from toyc.compiler.toy.typed.types import (
    UNIT,
    ArrayType,
    BasicType,
    Bound,
    EnumType,
    FunctionType,
    MapType,
    RecordType,
    Substitution,
    TupleType,
    Type,
    TypeParameter,
    bind,
    seen,
    substitute,
)
from toyc.compiler.unhandled import unhandled

KEY_NEED = "a map's key must be `Key`"


def bound_need(name: str, parameter: TypeParameter, bound: Bound) -> str:
    return f"`{name}` needs its `{parameter}` to be `{bound_name(bound)}`"


def module_member(session: Session, module: Namespace, name: ast.Name) -> Symbol:
    """What `module.name` stands for."""
    symbol = module.own(name.text)
    if symbol is not None and name.text in module.public:
        if isinstance(symbol, Variants):
            own = [v for v in symbol.options if v.enum.module is module.module]
            symbol = Variants([v for v in own if v.enum.name in module.public] or own)
        session.note_use(name, symbol)
        return symbol
    session.offer(name, lambda: choices_among(module.public, module.own))
    is_imported = isinstance(symbol, Namespace) or name.text in module.origins
    if symbol is None or is_imported or module.module.is_library:
        session.report.error(
            name.span,
            f"the module `{module.module.name}` has no `{name.text}`",
            hints.for_module_member(session, module, name.text),
        )
    else:
        marked = symbol.options[0].enum.name if isinstance(symbol, Variants) else name.text
        help = f"write `pub` before the declaration of `{marked}`"
        publish = [before(item.span, "pub ") for item in module.items.get(marked, ())[:1]]
        session.report.error(
            name.span,
            f"`{name.text}` is private to the module `{module.module.name}`",
            hints.for_hiding(module.module) or Fix(help, *publish),
            note_at(module.declared_at.get(name.text), "it is declared here"),
        )
    return ERROR


class TypeReader:
    """Reads types at one place in a file."""

    def __init__(
        self,
        session: Session,
        namespace: Namespace,
        inner_names: Mapping[str, Symbol],
        later: Callable[[Callable[[], None]], None],
    ) -> None:
        self.session = session
        self.namespace = namespace
        self.inner_names = inner_names
        """What hides the file's own names here."""
        self._later = later
        """Runs a check as soon as every declaration is finished."""
        self.is_in_alias = False
        """There, what a type parameter must meet is asked of its argument, at each use."""

    @staticmethod
    def for_items(session: Session, namespace: Namespace) -> TypeReader:
        return TypeReader(session, namespace, {}, namespace.later_checks.append)

    def inside(self, parameters: Iterable[TypeParameter]) -> TypeReader:
        names = {**self.inner_names, **{parameter.name: parameter for parameter in parameters}}
        return TypeReader(self.session, self.namespace, names, self._later)

    def read(self, node: ast.TypeExpr | None) -> Type:
        """The type that `node` writes. Leaving a result type out means `()`."""
        return self._without_c_integers(self.read_for_c(node), node) if node else UNIT

    def read_for_c(self, node: ast.TypeExpr | None) -> Type:
        """The same, where `c_long` and the like may stand."""
        if node is None:
            return UNIT
        try:
            return limits.check_size(self._read(node))
        except limits.TypeTooLargeError:
            limits.give_up(self.session.report, node.span)

    def _without_c_integers(self, type: Type, node: ast.TypeExpr) -> Type:
        if type.has_c_integer:
            self.session.report.error(
                node.span,
                f"{quote(type)} is only for the declarations of externs and exports",
                Fix(
                    f"write {quote(seen(type))}, which is what TOY sees of it",
                    Edit(str(seen(type))),
                ),
            )
        return seen(type)

    def _read(self, node: ast.TypeExpr) -> Type:
        match node:
            case ast.NamedType():
                return self._named(node)
            case ast.ArrayType():
                return ArrayType(self._read(node.element))
            case ast.MapType():
                key = self.read(node.key)
                self._require(key, "Key", node.key.span, KEY_NEED)
                return MapType(key, self.read(node.value))
            case ast.TupleType():
                return TupleType([self._read(element) for element in node.elements])
            case ast.FunctionType():
                parameters = [self._read(parameter) for parameter in node.parameters]
                return FunctionType(parameters, self.read_for_c(node.result))
        raise unhandled(node)

    def _named(self, node: ast.NamedType) -> Type:
        symbol = self._symbol(node, "type")
        arguments = [self.read(argument) for argument in node.arguments]
        name = node.name.text
        if symbol is ERROR:
            return ERROR
        if not isinstance(symbol, (BasicType, TypeDeclaration, Alias)):
            message = f"`{name}` is {describe(symbol)}, not a type"
            self.session.report.error(node.name.span, message, hints.for_misused_name(name))
            return ERROR
        parameters = () if isinstance(symbol, BasicType) else symbol.type_parameters
        if len(arguments) != len(parameters):
            self.session.report.error(
                node.span,
                f"`{name}` takes {count(len(parameters), 'type argument')}, not {len(arguments)}",
                f"write `{name}[{', '.join(map(str, parameters))}]`" if parameters else None,
            )
            return ERROR
        if isinstance(symbol, BasicType):
            return symbol
        for parameter, argument, written in zip(parameters, arguments, node.arguments, strict=True):
            self._later(partial(self._check_argument, name, parameter, argument, written.span))
        if isinstance(symbol, TypeDeclaration):
            return type_of(symbol, arguments)
        assert symbol.type is not None
        given = bind(parameters, arguments)
        self._later(partial(self._check_expansion, symbol.type, given, node.span))
        return limits.check_size(substitute(symbol.type, given))

    def _check_expansion(self, type: Type, given: Substitution, span: Span) -> None:
        if not type.is_generic:
            return
        match type:
            case MapType(key) if key.is_generic:
                self._check(substitute(key, given), "Key", span, KEY_NEED)
            case RecordType(declared, arguments) | EnumType(declared, arguments):
                for parameter, each in zip(declared.type_parameters, arguments, strict=True):
                    if each.is_generic:
                        argument = substitute(each, given)
                        self._check_argument(declared.name, parameter, argument, span)
        for part in type.arguments:
            self._check_expansion(part, given, span)

    def _require(self, type: Type, bound: Bound, span: Span, need: str) -> None:
        self._later(partial(self._check, type, bound, span, need))

    def _check_argument(self, name: str, parameter: TypeParameter, type: Type, span: Span) -> None:
        for bound in parameter.bounds:
            self._check(type, bound, span, bound_need(name, parameter, bound))

    def _check(self, type: Type, bound: Bound, span: Span, need: str) -> None:
        if self.is_in_alias and type.is_generic:
            return
        try:
            self.session.require_bound(bound, span, need, type)
        except limits.TypeTooLargeError:
            limits.give_up(self.session.report, span)

    def bound(self, node: ast.NamedType) -> Bound | None:
        name = node.name.text
        if node.module is None:
            if name in LIBRARY_BOUNDS and self.namespace.module.is_library:
                return LIBRARY_BOUNDS[name]
            if name in BUILT_IN_BOUNDS and not isinstance(self._lookup_own(name), Interface):
                return BUILT_IN_BOUNDS[name]
        return self.interface(node, "bound")

    def interface(self, node: ast.NamedType, what: str = "interface") -> Interface | None:
        name = node.name.text
        if node.module is None and name in BUILT_IN_BOUNDS and self._lookup_own(name) is None:
            self.session.report.error(
                node.span,
                f"`{name}` is a bound, not an interface",
                "a type meets it by what it holds, without declaring it",
            )
            return None
        symbol = aliased(self._symbol(node, what))
        if isinstance(symbol, Interface):
            return symbol
        if symbol is not ERROR:
            self.session.report.error(
                node.span, f"`{name}` is {describe(symbol)}, not an interface"
            )
        return None

    def _lookup_own(self, name: str) -> Symbol | None:
        return (
            self.inner_names.get(name)
            or self.namespace.own(name)
            or self.namespace.earlier.get(name)
        )

    def _symbol(self, node: ast.NamedType, what: str) -> Symbol:
        first = node.module or node.name
        symbol = self.inner_names.get(first.text) or self.namespace.lookup(first.text)
        self.session.note_use(first, symbol)
        if symbol is None:
            self.session.offer(first, self._type_choices)
            others = [*self.inner_names, *(BUILT_IN_BOUNDS if what == "bound" else ())]
            self.session.report.error(
                first.span,
                f"unknown {'module' if node.module else what} `{first.text}`",
                hints.for_type_name(self.session, self.namespace, first.text, others),
            )
            return ERROR
        if isinstance(symbol, Alias) and node.module is None:
            return self._finished(symbol, node.span)
        if node.module is None or symbol is ERROR:
            return symbol
        if isinstance(symbol, Namespace):
            return module_member(self.session, symbol, node.name)
        self.session.report.error(first.span, f"`{first.text}` is {describe(symbol)}, not a module")
        return ERROR

    def _type_choices(self) -> Choices:
        def find(name: str) -> Symbol | None:
            symbol = self.inner_names.get(name) or self.namespace.lookup(name)
            is_type = isinstance(symbol, (BasicType, TypeDeclaration, Alias, Namespace))
            return symbol if is_type else ERROR

        return choices_among([*self.inner_names, *self.namespace.visible_names()], find)

    def _finished(self, alias: Alias, span: Span) -> Symbol:
        """An alias of this file may be used above its declaration."""
        chain = self.session.open_aliases
        if alias in chain:
            names = [each.name for each in (*chain[chain.index(alias) :], alias)]
            self.session.report.error(
                span,
                f"the alias `{alias.name}` holds itself: {' -> '.join(names)}",
                "a type that holds itself needs a name of its own: make it an `enum` or a `class`",
            )
            return ERROR
        if len(chain) > limits.TYPE_DEPTH:
            limits.give_up(self.session.report, span)
        self.namespace.finish(alias)
        return alias
