"""The rules for what is declared with `extern` or `export`."""

from __future__ import annotations

from toyc.compiler import c_names
from toyc.compiler.toy.check.infer.bounds import scalars_in
from toyc.compiler.toy.check.messages.wording import count
from toyc.compiler.toy.check.rules.crossing import Callee, Role, refusal_of_field, refusals
from toyc.compiler.toy.check.session import Session
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed.declarations import Function, Record
from toyc.compiler.toy.typed.types import RecordType
from toyc.ir.foreign import MOST_SCALARS


def check_function(session: Session, function: Function, item: ast.Function | ast.Extern) -> None:
    report, signature = session.report, item.signature
    if isinstance(item, ast.Extern):
        callee = Callee.C
        _read_symbol(session, function, item)
        _read_dots(session, function, item)
    else:
        callee = Callee.EXPORT
        if reason := c_names.why_not_exported(function.name):
            report.error(function.span, reason, "give the function another name")
    if signature.generics:
        report.error(signature.generics[0].span, f"{callee.value} has no type parameters")
        return
    assert function.c_type
    places = [*(each.type or each for each in signature.parameters), signature.result or signature]
    roles = [*[Role.ARGUMENT] * len(signature.parameters), Role.RESULT]
    for type, place, role in zip(function.c_type.arguments, places, roles, strict=True):
        for refusal in refusals(type, callee, role):
            report.error(place.span, *refusal)


def _read_symbol(session: Session, function: Function, item: ast.Extern) -> None:
    if item.symbol:
        function.symbol = item.symbol.value.decode(errors="replace")
    if item.symbol and not c_names.is_symbol(function.symbol):
        message = f"no C function can be called {item.symbol.span.text}"
        session.report.error(item.symbol.span, message, 'write its name, as in `as "memcpy"`')
    elif reason := c_names.why_reserved(function.symbol):
        session.report.error((item.symbol or item.signature.name).span, reason)


def _read_dots(session: Session, function: Function, item: ast.Extern) -> None:
    report, dots, parameters = session.report, item.signature.dots, item.signature.parameters
    fixed = c_names.VARIADIC.get(function.symbol)
    function.is_variadic = bool(dots or fixed)
    if fixed and (not dots or len(parameters) != len(fixed)):
        given = [each.span.text for each in parameters]
        listed = ", ".join([*given[: len(fixed)], *fixed[len(given) :], "..."])
        result = f" -> {item.signature.result.span.text}" if item.signature.result else ""
        symbol = f" as {item.symbol.span.text}" if item.symbol else ""
        report.error(
            function.span,
            f"`{function.symbol}` is variadic: it has {count(len(fixed), 'parameter')} and `...`",
            f"write `extern def {function.name}({listed}){result}{symbol};`",
        )
        del function.parameters[len(fixed) :]  # Its calls are right as they are.
    elif dots and not (parameters and parameters[-1].span.start < dots.span.start):
        report.error(dots.span, "`...` stands last, after at least one parameter")


def check_record(session: Session, record: Record, item: ast.Record) -> None:
    report, kind = session.report, "class" if record.is_class else "struct"
    errors = report.error_count
    if item.generics:
        report.error(item.generics[0].span, f"an extern {kind} has no type parameters")
        return
    if not record.fields:
        help = "for a type whose fields only C knows, write `ptr`"
        report.error(record.span, f"an extern {kind} needs a field", help)
    for field, written in zip(record.fields, item.fields, strict=True):
        if refusal := refusal_of_field(field.c_type):
            report.error(written.type.span, *refusal)
    if report.error_count == errors and scalars_in(RecordType(record)) > MOST_SCALARS:
        report.error(
            record.span,
            f"an extern {kind} holds at most {MOST_SCALARS:,} scalars",
            "keep a larger one in a `[u8]`, or in memory from C's `malloc`",
        )
