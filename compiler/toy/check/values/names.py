"""What a name or a dotted path in an expression stands for, and its value."""

from __future__ import annotations

from functools import partial

from toyc.compiler.diagnostics import Note, write
from toyc.compiler.source import Span
from toyc.compiler.toy.check.context import Context, Expected, broken
from toyc.compiler.toy.check.infer.unification import (
    ERROR,
    Kind,
    TypeVariable,
    open_parts,
    poison,
    resolve,
)
from toyc.compiler.toy.check.messages import hints
from toyc.compiler.toy.check.messages.wording import note_at, quote
from toyc.compiler.toy.check.resolve.library import PUBLIC_MODULES, in_prelude
from toyc.compiler.toy.check.resolve.namespace import (
    AliasMember,
    Binding,
    Builtin,
    LibraryConstant,
    Namespace,
    Symbol,
    Variants,
    aliased,
    describe,
)
from toyc.compiler.toy.check.resolve.written_types import module_member
from toyc.compiler.toy.check.session import choices_among
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import (
    Alias,
    Enum,
    Function,
    Record,
    TypeDeclaration,
    Variant,
)
from toyc.compiler.toy.typed.index import Choices
from toyc.compiler.toy.typed.types import EnumType, FunctionType, bind, substitute


def find(cx: Context, name: str) -> Symbol | None:
    return cx.scopes.visible.get(name) or cx.namespace.lookup(name)


def lookup(cx: Context, name: ast.Name, last_resort: str | None = None) -> Symbol:
    """What the name stands for. `last_resort` is help for when no better is found."""
    symbol = None if name.text == "_" else find(cx, name.text)
    if symbol is not None:
        cx.session.note_use(name, symbol)
        return symbol
    cx.session.offer(name, lambda: _choices(cx))
    if name.span.start < cx.undefined.get(name.text, name.span.end):
        cx.undefined[name.text] = name.span.start
        _report_undefined(cx, name, last_resort)
    return ERROR


def _choices(cx: Context) -> Choices:
    names = [*cx.scopes.visible, *cx.namespace.visible_names()]
    return choices_among(names, partial(find, cx))


def _report_undefined(cx: Context, name: ast.Name, last_resort: str | None) -> None:
    text, span, owner = name.text, name.span, cx.function.owner
    if text == "_":
        cx.report.error(span, "`_` only discards a value, and cannot be read")
    elif text == "self":
        is_def = owner is not None and cx.frames[0].result is not None
        help = "make `self` the first parameter" if is_def else None
        cx.report.error(span, "there is no `self` outside a method", help)
    elif below := _binder_in_progress(cx, text) or cx.namespace.declared_at.get(text):
        help = "a top-level variable is visible only below its declaration: move that up"
        if below.start < span.start:
            help = "a variable is not visible in its own initialiser; only a `def` can call itself"
        notes = [Note(below, "it is declared here")]
        cx.report.error(span, f"`{text}` is used before its declaration", help, notes)
    elif ended := cx.scopes.latest.get(text):
        help = "to use it here, declare it before that block"
        notes = [Note(ended.variable.span, "this one is visible only in its own block")]
        cx.report.error(span, f"unknown name `{text}`", help, notes)
    elif text in PUBLIC_MODULES and span.source.text.startswith(".", span.end):
        help = _member_advice(cx, text) or hints.for_unused_module(cx.namespace, text)
        cx.report.error(span, f"unknown name `{text}`", help)
    else:
        help = _member_advice(cx, text) or hints.for_value_name(
            cx.session, cx.namespace, text, cx.scopes.visible
        )
        cx.report.error(span, f"unknown name `{text}`", help or last_resort)


def _binder_in_progress(cx: Context, name: str) -> Span | None:
    return next((binder for binder in reversed(cx.initialising) if binder.text == name), None)


def _member_advice(cx: Context, name: str) -> str | None:
    owner = cx.function.owner
    if owner is None:
        return None
    function = owner.functions.get(name)
    if function and not function.is_method:
        return write(f"{owner.name}.{name}")
    if function or (isinstance(owner, Record) and any(f.name == name for f in owner.fields)):
        if cx.frames[0].result is None:
            return "a field's default cannot see the other fields"
        return write(f"self.{name}")
    return None


def resolve_path(cx: Context, node: ast.Expr) -> Symbol | None:
    """What `x`, `module.x` or `Type.x` stands for. None if `node` is any other expression."""
    members: list[ast.Name] = []
    while isinstance(node, ast.Member) and len(members) < 2:
        members.append(node.name)
        node = node.base
    if not isinstance(node, ast.Name):
        return None
    if members and find(cx, node.text) is None:
        return None  # It is reported when it is checked as a value.
    symbol = lookup(cx, node)
    while members:
        if isinstance(symbol, Namespace):
            inner = symbol.own(members[-1].text)
            if len(members) > 1 and not (inner and isinstance(aliased(inner), TypeDeclaration)):
                return None
            symbol = module_member(cx.session, symbol, members.pop())
        elif isinstance(owner := aliased(symbol), TypeDeclaration) and len(members) == 1:
            member = type_member(cx, owner, members.pop())
            if isinstance(symbol, Alias) and isinstance(member, (Function, Variants)):
                return AliasMember(symbol, member)
            return member
        else:
            return ERROR if aliased(symbol) is ERROR else None
    return symbol


def type_member(cx: Context, owner: TypeDeclaration, name: ast.Name) -> Symbol:
    """What `Type.name` stands for: a variant, or a function without `self`."""
    if isinstance(owner, Enum) and (variant := owner.variant(name.text)):
        cx.session.note_use(name, variant)
        return Variants([variant])
    function = owner.functions.get(name.text)
    cx.session.note_use(name, function)
    if function and not function.is_method:
        return function
    if function:
        cx.report.error(
            name.span,
            f"`{name.text}` is a method, so it is called on a value of the type `{owner.name}`",
            f"write `value.{name.text}(...)`",
        )
    else:
        variants = {v.name: v for v in owner.variants} if isinstance(owner, Enum) else {}
        static = {key: each for key, each in owner.functions.items() if not each.is_method}
        cx.session.offer(name, lambda: {**variants, **static})
        help = cx.session.guess(name.text, [*variants, *owner.functions])
        if not help and name.text == "new" and isinstance(owner, Record):
            help = f"build one by calling its name: `{owner.name}(...)`"
        what = "variant or function" if variants else "function"
        cx.report.error(name.span, f"`{owner.name}` has no {what} `{name.text}`", help)
    return ERROR


def check_name(cx: Context, node: ast.Name, _: Expected | None) -> tree.Expression:
    return as_value(cx, lookup(cx, node), node)


def as_value(cx: Context, symbol: Symbol, name: ast.Name) -> tree.Expression:
    span = name.span
    match symbol:
        case Binding():
            symbol.is_read = True
            return use_variable(cx, symbol, span)
        case Function() if symbol.owner or not in_prelude(symbol):
            return _function_value(cx, symbol, span)
        case Function() | Builtin():
            help = f"wrap it in a lambda: `fn(...) => {name.text}(...)`"
            return cx.fail(span, f"`{name.text}` is built in, so it can only be called", help)
        case Variants():
            return _variant_value(cx, symbol, name)
        case AliasMember(alias, member):
            reached = as_value(cx, member, name)
            if isinstance(reached, tree.FunctionValue):
                cx.settle_by_alias(reached.type_arguments, alias, span)
            else:
                cx.settle_by_alias(reached.type.arguments, alias, span)
            return reached
        case LibraryConstant(function):
            value = function.body.value
            if isinstance(value, tree.Constant):
                return tree.Constant(value.value, type=value.type, span=span)
            return tree.Call(function, (), [], type=function.result, span=span)
    if aliased(symbol) is ERROR:
        return broken(span)
    build = f"build one with `{name.text}(...)`" if isinstance(aliased(symbol), Record) else None
    return cx.fail(span, f"`{name.text}` is {describe(symbol)}, not a value", build)


def use_variable(cx: Context, binding: Binding, span: Span) -> tree.Expression:
    variable = binding.variable
    if variable.module and not (cx.is_top_level and variable.module is cx.namespace.module):
        if not use_as_global(cx, binding, span):
            return broken(span)
    else:
        for frame in cx.frames[binding.lambda_depth + 1 :]:
            frame.captures[variable] = None
    variable.type = resolve(variable.type)
    return tree.Read(variable, type=variable.type, span=span)


def use_as_global(cx: Context, binding: Binding, span: Span) -> bool:
    variable = binding.variable
    notes = note_at(variable.span, "it is declared here")
    if not binding.has_initialiser:
        message = f"a function cannot use `{variable.name}`, which has no initialiser"
        cx.report.error(span, message, "give it a value where it is declared", notes)
        return False
    variable.is_global = True
    unknowns = [part for part in open_parts(variable.type) if isinstance(part, TypeVariable)]
    if any(unknown.kind is Kind.ANY for unknown in unknowns):
        message = f"the type of `{variable.name}` is only known to be {quote(variable.type)} here"
        help = "a top-level variable's type must be whole before a function uses it: write it out"
        cx.report.error(span, message, help, notes)
        poison(variable.type)
    else:
        for unknown in unknowns:
            unknown.settle()
    return True


def _function_value(cx: Context, function: Function, span: Span) -> tree.Expression:
    cx.session.mentioned.add(function)
    takes_callback = any(isinstance(each.type, FunctionType) for each in function.parameters)
    if function.is_extern and function.c_type and (function.is_variadic or takes_callback):
        why = "is variadic" if function.is_variadic else "takes a callback"
        help = f"wrap it in a lambda: `fn(...) => {function.name}(...)`"
        return cx.fail(span, f"`{function.name}` {why}, so it can only be called", help)
    arguments = cx.instantiate(function.name, function.type_parameters, span)
    declared = FunctionType([parameter.type for parameter in function.parameters], function.result)
    type = substitute(declared, bind(function.type_parameters, arguments))
    return tree.FunctionValue(function, arguments, type=type, span=span)


def only_variant(cx: Context, variants: Variants, name: ast.Name) -> Variant | None:
    first, *others = variants.options
    if not others:
        return first
    cx.report.error(
        name.span,
        f"`{name.text}` is a variant of both `{first.enum.name}` and `{others[0].enum.name}`",
        f"say which, as in `{first.enum.name}.{name.text}`",
    )
    return None


def _variant_value(cx: Context, variants: Variants, name: ast.Name) -> tree.Expression:
    variant = only_variant(cx, variants, name)
    if variant is None:
        return broken(name.span)
    if variant.payload:
        return cx.fail(
            name.span,
            f"`{name.text}` holds values, so it can only be called",
            f"write `{name.text}(...)`; as a function, `fn(...) => {name.text}(...)`",
        )
    enum = variant.enum
    type = EnumType(enum, cx.instantiate(enum.name, enum.type_parameters, name.span))
    return tree.MakeVariant(variant, [], type=type, span=name.span)
