"""The standard library as a table: each routine's spelling, type and meaning."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from fractions import Fraction
from functools import cmp_to_key, partial, reduce
from typing import Any, Final, NamedTuple

from fuzz.model import numbers
from fuzz.model.c_functions import C_FUNCTIONS
from fuzz.model.showing import OwnText, characters, show
from fuzz.model.types import (
    BOOL,
    EQ,
    F32,
    FLOAT,
    I32,
    INT,
    INTEGER,
    KEY,
    NUM,
    OPTION,
    ORD,
    RESULT,
    SIGNED,
    STRING,
    U8,
    UNIT,
    WIDTHS,
    T,
    Type,
    U,
    array_of,
    function_of,
    map_of,
    tuple_of,
)
from fuzz.model.values import (
    Exit,
    Map,
    Panic,
    Record,
    Unfit,
    checked_index,
    equal,
    in_order,
    sliced,
)


class Site(NamedTuple):
    """What a routine may need besides its arguments."""

    result: Type
    first: Type
    """The type of the first argument."""
    own_text: OwnText
    output: bytearray


class Routine(NamedTuple):
    group: str
    name: str
    """A method's starts with a dot."""
    parameters: tuple[Type, ...]
    result: Type
    run: Callable[..., Any]
    """Takes a `Site` and the arguments. None stands for `()`."""


NONE: Final = Record(OPTION, "None")


def _option(value: Any) -> Record:
    return NONE if value is None else Record(OPTION, "Some", (value,))


def succeeded(value: Record) -> bool:
    return value.case in ("Some", "Ok")


def unwrap(own_text: OwnText, value: Record) -> Any:
    if not succeeded(value):
        raise Panic(b"unwrap of " + show(value, own_text))
    return value.fields[0]


def _mapped(value: Record, cases: tuple[str, ...], change: Callable[[Any], Any]) -> Record:
    if value.case not in cases:
        return value
    return Record(value.declaration, value.case, (change(value.fields[0]),))


def _require(condition: object, message: str | bytes) -> None:
    if not condition:
        raise Panic(message)


def _exit(_: Site, status: int) -> None:
    raise Exit(status)


def _print(between: bytes, end: bytes, site: Site, *values: Any) -> None:
    site.output.extend(between.join(show(value, site.own_text) for value in values) + end)


def _pop(_: Site, items: list[Any]) -> Any:
    _require(items, "pop from empty array")
    return items.pop()


def _insert(_: Site, items: list[Any], index: int, item: Any) -> None:
    items.insert(index if index == len(items) else checked_index(index, len(items)), item)


def _sort(_: Site, items: list[Any], less: Callable[[Any, Any], bool]) -> None:
    if not equal(items, items):
        raise Unfit("NaN has no place in an order")
    items[:] = sorted(items, key=cmp_to_key(lambda a, b: -less(a, b)))


def _sum(site: Site, items: list[Any]) -> Any:
    add = partial(numbers.binary, "+", site.result)
    return reduce(add, items, numbers.converted(site.result, 0))


def _remove_key(_: Site, map: Map, key: Any) -> Record:
    map.changes += key in map.entries
    return _option(map.entries.pop(key, None))


def _clear_map(_: Site, map: Map) -> None:
    map.changes += len(map.entries)
    map.entries.clear()


def _find_from(_: Site, text: bytes, part: bytes, start: int = 0) -> Record:
    found = sliced(text, start, len(text)).find(part)
    return _option(start + found if found >= 0 else None)


def _separator(text: bytes) -> bytes:
    _require(text, "empty separator")
    return text


def _repeat(_: Site, text: bytes, count: int) -> bytes:
    _require(count >= 0, "negative length")
    if count > 1000:
        raise Unfit("too long a string")
    return text * count


def _lines(_: Site, text: bytes) -> list[bytes]:
    *lines, last = re.split(rb"\r?\n", text)
    return [*lines, last] if last else lines


def _chars(_: Site, text: bytes) -> list[bytes]:
    return [each.encode(errors="surrogateescape") for each in characters(text)]


def _char(_: Site, code: int) -> bytes:
    exists = 0 <= code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF
    return chr(code if exists else 0xFFFD).encode()


def _to_int(_: Site, text: bytes) -> Record:
    fits = re.fullmatch(rb"[+-]?\d+", text) and numbers.wrapped(INT, int(text)) == int(text)
    return _option(int(text) if fits else None)


def _to_float(_: Site, text: bytes) -> Record:
    return _option(float(text) if re.fullmatch(rb"[+-]?\d+(\.\d+)?([eE][+-]?\d+)?", text) else None)


def _bits(site: Site, value: int) -> str:
    width = WIDTHS[site.first]
    return format(value % (1 << width), f"0{width}b")


def _abs(site: Site, value: Any) -> Any:
    return numbers.negated(site.result, value) if math.copysign(1, value) < 0 else value


def _whole(rounding: Callable[[Fraction], int], _: Site, value: float) -> float:
    return math.copysign(rounding(Fraction(value)), value) if math.isfinite(value) else value


def _strstr(_: Site, text: bytes, part: bytes) -> Any:
    found = C_FUNCTIONS["strstr"](text, part)
    _require(found is not None, "null string")
    return found


def _assert(_: Site, holds: bool, message: bytes | None = None) -> None:
    _require(holds, b"assertion failed" + (b"" if message is None else b": " + message))


_ITEMS, _MAP, _MAYBE, _EITHER = array_of(T), map_of(KEY, T), OPTION(T), RESULT(T, U)
_TEST, _STRINGS, _TWO_STRINGS = function_of(T, BOOL), array_of(STRING), (STRING, STRING)

# fmt: off
_ROWS: Final[dict[str, list[tuple[str, tuple[Type, ...], Type, Callable[..., Any]]]]] = {
    # The generator writes calls of these itself, and never picks them by their types.
    "special": [
        ("print", (), UNIT, partial(_print, b" ", b"\n")),
        ("write", (), UNIT, partial(_print, b"", b"")),
        ("assert", (BOOL, STRING), UNIT, _assert),
        ("panic", (STRING,), UNIT, lambda _, message: _require(False, message)),
        ("exit", (INT,), UNIT, _exit),
        ("os.args", (), _STRINGS, lambda _: []),
        (".sort_by", (_ITEMS, function_of(T, T, BOOL)), UNIT, _sort),
    ],
    "number": [
        ("min", (ORD, ORD), ORD, lambda _, a, b: b if in_order("<", b, a) else a),
        ("max", (ORD, ORD), ORD, lambda _, a, b: b if in_order(">", b, a) else a),
        ("abs", (SIGNED,), SIGNED, _abs),
        (".count_ones", (INTEGER,), INT, lambda s, n: _bits(s, n).count("1")),
        (".leading_zeros", (INTEGER,), INT, lambda s, n: len(_bits(s, n).split("1")[0])),
        (".trailing_zeros", (INTEGER,), INT, lambda s, n: len(_bits(s, n).split("1")[-1])),
        (".is_digit", (U8,), BOOL, lambda _, byte: bytes([byte]).isdigit()),
        (".is_alpha", (U8,), BOOL, lambda _, byte: bytes([byte]).isalpha()),
        (".is_space", (U8,), BOOL, lambda _, byte: bytes([byte]).isspace()),
        ("math.sqrt", (FLOAT,), FLOAT, lambda _, x: math.nan if x < 0 else math.sqrt(x)),
        ("math.floor", (FLOAT,), FLOAT, partial(_whole, math.floor)),
        ("math.ceil", (FLOAT,), FLOAT, partial(_whole, math.ceil)),
        ("math.round", (FLOAT,), FLOAT, partial(_whole, lambda x: (2 * abs(x) + 1) // 2)),
        ("math.is_nan", (FLOAT,), BOOL, lambda _, x: math.isnan(x)),
    ],
    # Python's iterator over a list reads the length afresh each turn, as TOY's loops do.
    "c": [
        ("ffs", (I32,), I32, lambda _, bits: C_FUNCTIONS["ffs"](bits)),
        ("fabsf", (F32,), F32, lambda _, x: numbers.rounded(F32, abs(x))),
        ("strstr", _TWO_STRINGS, STRING, _strstr),
    ],
    "array": [
        (".len", (_ITEMS,), INT, lambda _, a: len(a)),
        (".is_empty", (_ITEMS,), BOOL, lambda _, a: not a),
        (".last", (_ITEMS,), T, lambda _, a: a[checked_index(len(a) - 1, len(a))]),
        (".push", (_ITEMS, T), UNIT, lambda _, a, item: a.append(item)),
        (".pop", (_ITEMS,), T, _pop),
        (".insert", (_ITEMS, INT, T), UNIT, _insert),
        (".remove", (_ITEMS, INT), T, lambda _, a, i: a.pop(checked_index(i, len(a)))),
        (".extend", (_ITEMS, _ITEMS), UNIT, lambda _, a, b: a.extend(b)),
        (".clear", (_ITEMS,), UNIT, lambda _, a: a.clear()),
        (".copy", (_ITEMS,), _ITEMS, lambda _, a: a[:]),
        (".reverse", (_ITEMS,), UNIT, lambda _, a: a.reverse()),
        (".contains", (array_of(EQ), EQ), BOOL, lambda _, a, x: any(equal(x, y) for y in a)),
        (".find", (array_of(EQ), EQ), OPTION(INT),
            lambda _, a, x: _option(next((i for i, y in enumerate(a) if equal(x, y)), None))),
        (".sort", (array_of(ORD),), UNIT, lambda s, a: _sort(s, a, partial(in_order, "<"))),
        (".map", (_ITEMS, function_of(T, U)), array_of(U), lambda _, a, f: list(map(f, a))),
        (".filter", (_ITEMS, _TEST), _ITEMS, lambda _, a, f: list(filter(f, a))),
        (".fold", (_ITEMS, U, function_of(U, T, U)), U, lambda _, a, x, f: reduce(f, a, x)),
        (".any", (_ITEMS, _TEST), BOOL, lambda _, a, f: any(map(f, a))),
        (".all", (_ITEMS, _TEST), BOOL, lambda _, a, f: all(map(f, a))),
        (".sum", (array_of(NUM),), NUM, _sum),
    ],
    "map": [
        (".len", (_MAP,), INT, lambda _, m: len(m.entries)),
        (".is_empty", (_MAP,), BOOL, lambda _, m: not m.entries),
        (".has", (_MAP, KEY), BOOL, lambda _, m, key: key in m.entries),
        (".get", (_MAP, KEY), _MAYBE, lambda _, m, key: _option(m.entries.get(key))),
        (".remove", (_MAP, KEY), _MAYBE, _remove_key),
        (".keys", (_MAP,), array_of(KEY), lambda _, m: list(m.entries)),
        (".values", (_MAP,), _ITEMS, lambda _, m: list(m.entries.values())),
        (".items", (_MAP,), array_of(tuple_of(KEY, T)), lambda _, m: list(m.entries.items())),
        (".clear", (_MAP,), UNIT, _clear_map),
        (".copy", (_MAP,), _MAP, lambda _, m: Map(dict(m.entries))),
    ],
    "string": [
        ("str", (T,), STRING, lambda s, value: show(value, s.own_text)),
        ("char", (INT,), STRING, _char),
        ("string", (array_of(U8),), STRING, lambda _, a: bytes(a)),
        (".len", (STRING,), INT, lambda _, s: len(s)),
        (".is_empty", (STRING,), BOOL, lambda _, s: not s),
        (".find", _TWO_STRINGS, OPTION(INT), _find_from),
        (".find_from", (*_TWO_STRINGS, INT), OPTION(INT), _find_from),
        (".contains", _TWO_STRINGS, BOOL, lambda _, s, part: part in s),
        (".starts_with", _TWO_STRINGS, BOOL, lambda _, s, part: s.startswith(part)),
        (".ends_with", _TWO_STRINGS, BOOL, lambda _, s, part: s.endswith(part)),
        (".split", _TWO_STRINGS, _STRINGS, lambda _, s, part: s.split(_separator(part))),
        (".words", (STRING,), _STRINGS, lambda _, s: s.split()),
        (".lines", (STRING,), _STRINGS, _lines),
        (".trim", (STRING,), STRING, lambda _, s: s.strip()),
        (".replace", (STRING,) * 3, STRING, lambda _, s, a, b: s.replace(_separator(a), b)),
        (".repeat", (STRING, INT), STRING, _repeat),
        (".ascii_upper", (STRING,), STRING, lambda _, s: s.upper()),
        (".ascii_lower", (STRING,), STRING, lambda _, s: s.lower()),
        (".bytes", (STRING,), array_of(U8), lambda _, s: list(s)),
        (".chars", (STRING,), _STRINGS, _chars),
        (".to_int", (STRING,), OPTION(INT), _to_int),
        (".to_float", (STRING,), OPTION(FLOAT), _to_float),
        (".join", (_STRINGS, STRING), STRING, lambda _, a, between: between.join(a)),
    ],
    "option": [
        (".is_some", (_MAYBE,), BOOL, lambda _, o: succeeded(o)),
        (".is_none", (_MAYBE,), BOOL, lambda _, o: not succeeded(o)),
        (".unwrap", (_MAYBE,), T, lambda s, o: unwrap(s.own_text, o)),
        (".unwrap_or", (_MAYBE, T), T, lambda _, o, x: o.fields[0] if succeeded(o) else x),
        (".map", (_MAYBE, function_of(T, U)), OPTION(U), lambda _, o, f: _mapped(o, ("Some",), f)),
    ],
    "result": [
        (".ok_or", (_MAYBE, U), _EITHER,
            lambda _, o, e: Record(RESULT, "Ok" if o.fields else "Err", o.fields or (e,))),
        (".is_ok", (_EITHER,), BOOL, lambda _, r: succeeded(r)),
        (".is_err", (_EITHER,), BOOL, lambda _, r: not succeeded(r)),
        (".unwrap", (_EITHER,), T, lambda s, r: unwrap(s.own_text, r)),
        (".unwrap_or", (_EITHER, T), T, lambda _, r, x: r.fields[0] if succeeded(r) else x),
        (".map", (_EITHER, function_of(T, T)), _EITHER, lambda _, r, f: _mapped(r, ("Ok",), f)),
        (".map_err", (_EITHER, function_of(U, U)), _EITHER,
            lambda _, r, f: _mapped(r, ("Err",), f)),
    ],
}
# fmt: on

ROUTINES: Final = {
    group + row[0] if row[0].startswith(".") else row[0]: Routine(group, *row)
    for group, rows in _ROWS.items()
    for row in rows
}
"""By names such as `min` and `array.push`."""
