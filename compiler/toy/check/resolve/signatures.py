"""Reading the types in declarations: parameters, results, fields, payloads and bounds."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial

from toyc.compiler.source import Span
from toyc.compiler.toy.check import bodies
from toyc.compiler.toy.check.infer.unification import ERROR
from toyc.compiler.toy.check.resolve import conformance
from toyc.compiler.toy.check.resolve.written_types import TypeReader
from toyc.compiler.toy.check.session import Session
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed.declarations import (
    Alias,
    Enum,
    Field,
    Function,
    Record,
    TypeDeclaration,
    Variable,
    type_of,
)
from toyc.compiler.toy.typed.types import (
    FunctionType,
    Type,
    TypeParameter,
    seen,
)


def type_parameters(written: Iterable[ast.TypeParameter]) -> tuple[TypeParameter, ...]:
    return tuple(TypeParameter(each.name.text, each.name.span) for each in written)


def read_function(reader: TypeReader, function: Function, item: ast.Function | ast.Extern) -> None:
    is_c_function = isinstance(item, ast.Extern) and not function.module.is_library
    faces_c = is_c_function or (isinstance(item, ast.Function) and item.exported)
    _read_signature(reader, function, item.signature, faces_c)
    if not is_c_function:
        reader.session.refuse_dots(item.signature)
    if faces_c:
        from toyc.compiler.toy.check.resolve.c_declarations import check_function

        check_function(reader.session, function, item)
    if isinstance(item, ast.Function):
        reader.namespace.definitions[function] = item
        function.make_body = partial(
            bodies.check_function, reader.session, reader.namespace, function, item
        )
    else:
        function.is_extern = True


def read_alias(reader: TypeReader, alias: Alias, item: ast.Alias) -> None:
    reader.session.open_aliases.append(alias)
    reader = _read_generics(reader, alias.type_parameters, item.generics).inside(())
    reader.is_in_alias = True
    alias.type = reader.read_for_c(item.type)
    reader.session.open_aliases.pop()


def read_type(
    reader: TypeReader, declaration: TypeDeclaration, item: ast.Record | ast.Enum | ast.Interface
) -> None:
    if isinstance(item, ast.Interface):
        _read_interface(reader, declaration, item)
        return
    reader = _read_generics(reader, declaration.type_parameters, item.generics)
    held = reader.namespace.bodies[item] = []
    members = [function.signature.name for function in item.functions]
    if isinstance(item, ast.Record):
        assert isinstance(declaration, Record)
        _check_distinct(reader.session, [*(field.name for field in item.fields), *members])
        declaration.fields = [_read_field(reader, declaration, field) for field in item.fields]
        held += [field.default for field in declaration.fields if field.default]
        if item.is_extern:
            from toyc.compiler.toy.check.resolve.c_declarations import check_record

            check = partial(check_record, reader.session, declaration, item)
            reader.namespace.later_checks.append(check)
    else:
        assert isinstance(declaration, Enum)
        taken = {variant.name: variant.span for variant in declaration.variants}
        _check_distinct(reader.session, members, taken)
        for variant, written in zip(declaration.variants, item.variants, strict=True):
            variant.payload = tuple(reader.read(part) for part in written.payload)

    for written_function in item.functions:
        held.append(_add_function(declaration, written_function.signature.name))
        read_function(reader, held[-1], written_function)
    conformance.find_to_string(declaration)
    conformance.read_interfaces(reader, declaration, item.interfaces)


def _add_function(owner: TypeDeclaration, name: ast.Name) -> Function:
    function = Function(name.text, owner.module, name.span, owner)
    owner.functions.setdefault(name.text, function)
    return function


def _read_field(reader: TypeReader, record: Record, field: ast.Field) -> Field:
    written = (reader.read_for_c if record.is_extern else reader.read)(field.type)
    type, default = seen(written), None
    if field.default:
        default = Function(field.name.text, record.module, field.name.span, record)
        default.type_parameters = record.type_parameters
        default.result, default.is_expression = type, True
        default.make_body = partial(
            bodies.check_default, reader.session, reader.namespace, default, field
        )
    return Field(field.name.text, type, field.name.span, default, written)


def _read_generics(
    reader: TypeReader, parameters: Sequence[TypeParameter], written: list[ast.TypeParameter]
) -> TypeReader:
    """Fill in the bounds, and give a reader that sees the parameters."""
    if not parameters:
        return reader
    _check_distinct(reader.session, [generic.name for generic in written])
    reader = reader.inside(parameters)
    for parameter, generic in zip(parameters, written, strict=True):
        parameter.bounds = [bound for node in generic.bounds if (bound := reader.bound(node))]
    return reader


def _read_signature(
    reader: TypeReader, function: Function, signature: ast.Signature, faces_c: bool = False
) -> None:
    own = type_parameters(signature.generics)
    function.type_parameters = (function.owner.type_parameters if function.owner else ()) + own
    reader = _read_generics(reader, own, signature.generics)
    _check_distinct(reader.session, [p.name for p in signature.parameters if p.name.text != "self"])
    read, written = reader.read_for_c if faces_c else reader.read, []
    for parameter in signature.parameters:
        name = parameter.name
        is_self = name.text == "self"
        written.append(_self_type(reader, function, parameter) if is_self else read(parameter.type))
        function.parameters.append(Variable(name.text, seen(written[-1]), name.span))
    result = read(signature.result)
    function.result = seen(result)
    if faces_c:
        function.c_type = FunctionType(written, result)


def _self_type(reader: TypeReader, function: Function, parameter: ast.Parameter) -> Type:
    report = reader.session.report
    if parameter.type and function.module.is_library:
        return reader.read(parameter.type)
    if function.owner is None:
        report.error(
            parameter.span,
            "only a method has `self`",
            "a method is declared inside the braces of its struct, class or enum",
        )
        return ERROR
    if function.parameters:
        report.error(parameter.span, "`self` must be the first parameter")
    elif parameter.type:
        report.error(parameter.span, "`self` is written without a type")
    return type_of(function.owner, function.owner.type_parameters)


def _check_distinct(
    session: Session, names: Iterable[ast.Name], taken: dict[str, Span] | None = None
) -> None:
    seen = dict(taken or {})
    for name in names:
        if name.text in seen:
            session.declared_twice(name, seen[name.text])
        elif name.text != "_":
            seen[name.text] = name.span


# ---- Interfaces


def _read_interface(reader: TypeReader, interface: TypeDeclaration, item: ast.Interface) -> None:
    report = reader.session.report
    signatures = [m.signature if isinstance(m, ast.Function) else m for m in item.methods]
    _check_distinct(reader.session, [signature.name for signature in signatures])
    defaults = reader.namespace.bodies[item] = []
    for written, signature in zip(item.methods, signatures, strict=True):
        method = _add_function(interface, signature.name)
        if isinstance(written, ast.Function):
            read_function(reader, method, written)
            defaults.append(method)
        else:
            _read_signature(reader, method, signature)
            reader.session.refuse_dots(signature)
        if signature.generics:
            report.error(signature.generics[0].span, "an interface's method has no type parameters")
        elif not any(parameter.name == "self" for parameter in method.parameters):
            report.error(
                method.span, "an interface has only methods", "make `self` the first parameter"
            )
