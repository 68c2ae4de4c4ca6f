"""Explaining why two types that had to be equal are not."""

from __future__ import annotations

from toyc.compiler.diagnostics import Note
from toyc.compiler.source import Span
from toyc.compiler.toy.check.bounds import advice
from toyc.compiler.toy.check.context import Context, Expected
from toyc.compiler.toy.check.library import is_prelude_enum
from toyc.compiler.toy.check.session import quote
from toyc.compiler.toy.check.unification import Unknown, is_number, open_parts, poison, resolve
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import Variable
from toyc.compiler.toy.typed.types import (
    BOOL,
    STRING,
    EnumType,
    FloatType,
    FunctionType,
    IntegerType,
    InterfaceType,
    RecordType,
    Type,
)


def report_mismatch(cx: Context, value: tree.Expression, span: Span, expected: Expected) -> None:
    found, wanted = resolve(value.type), resolve(expected.type)
    if _would_hold_itself(found, wanted) or _would_hold_itself(wanted, found):
        rule = "only a struct, class or enum can be defined in terms of itself"
        cx.report.error(span, "the type of this value would have to hold itself", rule)
    else:
        notes = expected.notes
        help = _advice(_as_shown(found), _as_shown(wanted))
        if is_number(wanted) and (note := _literal_note(cx, _variable(value))):
            notes.append(note)
            help = _literal_advice(note, wanted, help)
        elif note := _literal_note(cx, expected.variable):
            notes = [note]
            help = _literal_advice(note, _as_shown(found), help)
        one, other = _tell_apart(wanted, found)
        cx.report.error(span, f"expected {one}, found {other}", help, notes)
    poison(found)
    poison(wanted)


def report_operands(
    cx: Context, operator: str, span: Span, left: tree.Expression, right: tree.Expression
) -> None:
    types = _as_shown(resolve(left.type)), _as_shown(resolve(right.type))
    help = None
    notes = []
    if STRING in types and operator in ("+", "+="):
        help = 'make text of the other value with `str(x)`, or write `f"...{x}"`'
    elif STRING in types and operator == "*":
        help = "to repeat a string, write `text.repeat(n)`"
    elif all(isinstance(type, (IntegerType, FloatType)) for type in types):
        wider = max(types, key=lambda type: isinstance(type, FloatType))
        help = f"numbers are never converted for you: write `{wider}(x)` around the other one"
        for value, other in ((left, types[1]), (right, types[0])):
            if note := _literal_note(cx, _variable(value)):
                notes.append(note)
                help = _literal_advice(note, other, help)
    else:
        help = _unwrap_advice(*types) or _unwrap_advice(*types[::-1])
    one, other_text = _tell_apart(*types)
    message = f"`{operator}` needs operands of one type, not {one} and {other_text}"
    cx.report.error(span, message, help, notes)
    poison(left.type)
    poison(right.type)


def _variable(value: tree.Expression) -> Variable | None:
    return value.variable if isinstance(value, tree.Read) else None


def _literal_note(cx: Context, variable: Variable | None) -> Note | None:
    """If an integer literal made the variable an `int`, a note at that literal."""
    if variable and (span := cx.session.bindings[variable].literal):
        return Note(span, f"this literal makes `{variable.name}` an `int`")
    return None


def _as_shown(type: Type) -> Type:
    """A literal's type as a message names it: by its default."""
    return type.default or type if isinstance(type, Unknown) and type.is_literal else type


def _would_hold_itself(unknown: Type, type: Type) -> bool:
    return isinstance(unknown, Unknown) and not unknown.is_literal and unknown in open_parts(type)


def _tell_apart(one: Type, other: Type) -> tuple[str, str]:
    """Both types, each with its module if they would otherwise read the same."""
    texts = quote(one), quote(other)
    named = (RecordType, EnumType, InterfaceType)
    if texts[0] == texts[1] and isinstance(one, named) and isinstance(other, named):
        modules = one.declaration.module, other.declaration.module
        if modules[0] is not modules[1]:
            return f"{texts[0]} of `{modules[0].name}`", f"{texts[1]} of `{modules[1].name}`"
    return texts


def _literal_advice(note: Note, wanted: Type, otherwise: str | None) -> str | None:
    text = note.span.text
    if isinstance(wanted, FloatType) and text.removeprefix("-").isdigit():
        return f"write `{text}.0` for `{text}` to make the variable a float, or convert it"
    if isinstance(wanted, IntegerType):
        return f"declare the variable with `: {wanted}`, or convert it with `{wanted}(x)`"
    return otherwise


def _unwrap_advice(found: Type, wanted: Type) -> str | None:
    is_wrapper = is_prelude_enum(found, "Option") or is_prelude_enum(found, "Result")
    if is_wrapper and str(found.arguments[0]) == str(wanted):
        return "take the value out with `match`, `?`, `unwrap()` or `unwrap_or(fallback)`"
    return None


def _advice(found: Type, wanted: Type) -> str | None:
    numbers = (IntegerType, FloatType)
    if isinstance(found, numbers) and isinstance(wanted, numbers):
        return f"numbers are never converted for you: write `{wanted}(x)`"
    if isinstance(found, numbers) and wanted is BOOL:
        return "a number is no condition: compare it, as in `n != 0`"
    if isinstance(found, numbers) and wanted is STRING:
        return "`str(x)` gives the text of a value"
    if isinstance(wanted, InterfaceType):
        return advice(found, wanted.declaration)
    if isinstance(found, FunctionType) and found.result == wanted:
        return "this is a function: call it with `(...)`"
    for enum, variant in (("Option", "Some"), ("Result", "Ok")):
        if is_prelude_enum(wanted, enum) and str(wanted.arguments[0]) == str(found):
            return f"wrap it: `{variant}(...)`"
    return _unwrap_advice(found, wanted)
