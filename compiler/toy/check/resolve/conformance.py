"""Holding a type to the interfaces that it declares, and giving it their default methods."""

from __future__ import annotations

from functools import partial

from toyc.compiler.source import Span
from toyc.compiler.toy.check.messages.wording import note_at
from toyc.compiler.toy.check.resolve.written_types import TypeReader
from toyc.compiler.toy.check.session import Session
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import (
    Function,
    Interface,
    Record,
    TypeDeclaration,
    Variable,
    type_of,
)
from toyc.compiler.toy.typed.types import STRING, UNIT, FunctionType, Type


def find_to_string(declaration: TypeDeclaration) -> None:
    printer = declaration.functions.get("to_string")
    if printer and _is_plain_method(printer) and _method_type(printer) == FunctionType((), STRING):
        declaration.to_string = printer


def read_interfaces(
    reader: TypeReader, declaration: TypeDeclaration, written: list[ast.NamedType]
) -> None:
    declared: dict[Interface, Span] = {}
    for node in written:
        interface = reader.interface(node)
        if interface in declared:
            reader.session.report.error(node.span, f"`{node.name.text}` is listed twice")
        elif interface:
            declared[interface] = node.span
    declaration.interfaces = list(declared)
    reader.namespace.later_checks.append(partial(_check, reader.session, declaration, declared))


def _check(session: Session, declaration: TypeDeclaration, declared: dict[Interface, Span]) -> None:
    methods = [
        (method, span)
        for interface, span in declared.items()
        for method in interface.functions.values()
        if _is_plain_method(method)
    ]
    for method, span in methods:
        if method.make_body:
            _inherit(session, declaration, method, span)
    for method, span in methods:
        _check_method(session, declaration, method, span)
    find_to_string(declaration)


def _check_method(
    session: Session, declaration: TypeDeclaration, wanted: Function, span: Span
) -> None:
    assert wanted.owner is not None
    name, interface = wanted.name, wanted.owner.name
    found = declaration.functions.get(name)
    notes = note_at(wanted.span, f"`{interface}` declares it here")
    if found is None:
        message = f"`{declaration.name}` lacks the method `{name}` of `{interface}`"
        session.report.error(span, message, f"add `{_heading(wanted)} {{ ... }}`", notes)
        return
    types = _method_type(found), _method_type(wanted)
    differ = types[0] != types[1] and not any(type.is_open for type in types)
    if differ or not _is_plain_method(found):
        message = f"`{name}` does not have the signature that `{interface}` gives it"
        session.report.error(found.span, message, f"write `{_heading(wanted)}`", notes)


def _inherit(session: Session, heir: TypeDeclaration, default: Function, span: Span) -> None:
    name = default.name
    if (found := heir.functions.get(name)) is None:
        heir.functions[name] = _forwarder(heir, default, span)
        if isinstance(heir, Record) and (index := heir.field_index(name)) is not None:
            message = f"`{name}` is a field, and also a method that `{heir.name}` has by default"
            notes = note_at(default.span, "the method is declared here")
            session.report.error(heir.fields[index].span, message, "rename the field", notes)
    elif found.inherits:
        session.report.error(
            span,
            f"`{heir.name}` has two defaults for `{name}`: "
            f"`{found.inherits.full_name}` and `{default.full_name}`",
            f"choose by adding `{_heading(default)} {{ ... }}`",
        )


def _forwarder(heir: TypeDeclaration, default: Function, span: Span) -> Function:
    """A method that converts `self` to the interface and calls the default."""
    method = Function(default.name, heir.module, span, heir)
    method.inherits, method.result = default, default.result
    method.type_parameters = heir.type_parameters
    method.parameters = [Variable(each.name, each.type, span) for each in default.parameters]
    method.parameters[0].type = type_of(heir, heir.type_parameters)
    receiver, *others = (tree.Read(each, type=each.type, span=span) for each in method.parameters)
    converted = tree.ToInterface(receiver, type=default.parameters[0].type, span=span)
    call = tree.Call(default, (), [converted, *others], type=default.result, span=span)
    method.make_body = lambda: tree.Block([], call, False, type=call.type, span=span)
    return method


def _is_plain_method(function: Function) -> bool:
    """Whether it takes `self`, and has no type parameters but those of its type."""
    assert function.owner is not None
    return function.is_method and function.type_parameters == function.owner.type_parameters


def _method_type(method: Function) -> Type:
    return FunctionType([parameter.type for parameter in method.parameters[1:]], method.result)


def _heading(method: Function) -> str:
    parameters = ["self", *(f"{p.name}: {p.type}" for p in method.parameters[1:])]
    result = "" if method.result == UNIT else f" -> {method.result}"
    return f"def {method.name}({', '.join(parameters)}){result}"
