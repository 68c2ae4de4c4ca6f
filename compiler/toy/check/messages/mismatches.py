"""Explaining why two types that had to be equal are not."""

from __future__ import annotations

from toyc.compiler.diagnostics import Fix, Note, after, before
from toyc.compiler.source import Span
from toyc.compiler.toy.check.context import Context, Expected
from toyc.compiler.toy.check.infer.bounds import advice
from toyc.compiler.toy.check.infer.unification import (
    TypeVariable,
    is_number,
    open_parts,
    poison,
    resolve,
)
from toyc.compiler.toy.check.messages.wording import quote
from toyc.compiler.toy.check.resolve.library import is_prelude_enum
from toyc.compiler.toy.syntax.grammar import COMPARISONS
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import Variable
from toyc.compiler.toy.typed.types import (
    BOOL,
    INT,
    STRING,
    U8,
    ArrayType,
    EnumType,
    FloatType,
    FunctionType,
    IntegerType,
    InterfaceType,
    MapType,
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
        help = _quotes_advice(value, wanted) or _advice(_as_shown(found), _as_shown(wanted), span)
        if is_number(wanted) and (note := _literal_note(cx, holder_of(value), found)):
            notes.append(note)
            help = _literal_advice(note, wanted, help)
        elif note := _literal_note(cx, expected.variable, wanted):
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
    if quotes := _quotes_advice(left, types[1]) or _quotes_advice(right, types[0]):
        help = quotes
    elif STRING in types and operator in ("+", "+=", "%"):
        help = 'make text of the other value with `str(x)`, or write `f"...{x}"`'
    elif STRING in types and operator == "*":
        help = "to repeat a string, write `text.repeat(n)`"
    elif all(isinstance(type, (IntegerType, FloatType)) for type in types):
        wider = max(types, key=lambda type: isinstance(type, FloatType))
        help = f"numbers are never converted for you: write `{wider}(x)` around the other one"
        if operator.endswith("=") and operator not in COMPARISONS:
            help = f"numbers are never converted for you: write `{types[0]}(x)` on the right"
        for value, other in ((left, types[1]), (right, types[0])):
            if note := _literal_note(cx, holder_of(value), resolve(value.type)):
                notes.append(note)
                help = _literal_advice(note, other, help)
    else:
        help = _unwrap_advice(*types) or _unwrap_advice(*types[::-1])
    one, other_text = _tell_apart(*types)
    message = f"`{operator}` needs operands of one type, not {one} and {other_text}"
    cx.report.error(span, message, help, notes)
    poison(left.type)
    poison(right.type)


def holder_of(value: tree.Expression) -> Variable | None:
    """The variable that `value` is, or is an element of."""
    while isinstance(value, tree.Index):
        value = value.container
    return value.variable if isinstance(value, tree.Read) else None


def _literal_note(cx: Context, variable: Variable | None, type: Type) -> Note | None:
    """If `type` is `int` because of a literal in the variable's declaration, a note at that."""
    if variable and type is INT and (span := cx.session.bindings[variable].literal):
        what = "" if resolve(variable.type) is INT else "each element of "
        return Note(span, f"this literal makes {what}`{variable.name}` an `int`")
    return None


def _as_shown(type: Type) -> Type:
    """A literal's type as a message names it: by its default."""
    return type.default or type if isinstance(type, TypeVariable) and type.is_literal else type


def _would_hold_itself(unknown: Type, type: Type) -> bool:
    return (
        isinstance(unknown, TypeVariable) and not unknown.is_literal and unknown in open_parts(type)
    )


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
        help = f"write `{text}.0` for `{text}` to make it a float, or convert it"
        return Fix(help, after(note.span, ".0"))
    if isinstance(wanted, IntegerType):
        return f"write the type where the variable is declared, or convert it with `{wanted}(x)`"
    return otherwise


def _quotes_advice(value: tree.Expression, wanted: Type) -> str | None:
    if isinstance(value, tree.Constant):
        if wanted is STRING and value.span.text.startswith("'"):
            return "single quotes make a `u8`; a string has double quotes"
        if wanted is U8 and isinstance(value.value, bytes) and len(value.value) == 1:
            return "double quotes make a string; a `u8` has single quotes"
    return None


def _condition_advice(found: Type) -> str | None:
    if isinstance(found, (IntegerType, FloatType)):
        return "a number is no condition: compare it, as in `n != 0`"
    if found is STRING or isinstance(found, (ArrayType, MapType)):
        return "to ask whether it holds anything, write `!x.is_empty()`"
    if is_prelude_enum(found, "Option") and found.arguments[0] is not BOOL:
        return "write `x.is_some()`, or `if let Some(value) := x`"
    return None


def _unwrap_advice(found: Type, wanted: Type) -> str | None:
    is_wrapper = is_prelude_enum(found, "Option") or is_prelude_enum(found, "Result")
    if is_wrapper and str(found.arguments[0]) == str(wanted):
        return "take the value out with `match`, `?`, `unwrap()` or `unwrap_or(fallback)`"
    return None


def _advice(found: Type, wanted: Type, span: Span) -> str | None:
    def by_calling(name: object, help: str) -> Fix:
        return Fix(help, before(span, f"{name}("), after(span, ")"))

    numbers = (IntegerType, FloatType)
    if isinstance(found, numbers) and isinstance(wanted, numbers):
        return by_calling(wanted, f"numbers are never converted for you: write `{wanted}(x)`")
    if wanted is BOOL and (help := _condition_advice(found)):
        return help
    if isinstance(found, numbers) and wanted is STRING:
        return by_calling("str", "`str(x)` gives the text of a value")
    if isinstance(wanted, InterfaceType):
        return advice(found, wanted.declaration)
    if isinstance(found, FunctionType) and found.result == wanted:
        return "this is a function: call it with `(...)`"
    for enum, variant in (("Option", "Some"), ("Result", "Ok")):
        if is_prelude_enum(wanted, enum) and str(wanted.arguments[0]) == str(found):
            return by_calling(variant, f"wrap it: `{variant}(...)`")
    if str(found) == "Option[_]":
        return f"there is no null: only an `Option[{wanted}]` can be `None`"
    return _unwrap_advice(found, wanted)
