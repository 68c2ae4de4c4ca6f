"""The standard library as a table: each routine's spelling, type and meaning."""

from __future__ import annotations

import math
import re
import struct
from collections.abc import Callable
from fractions import Fraction
from functools import cmp_to_key, partial, reduce
from itertools import pairwise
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
    form = rb"(?i)[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf|infinity|nan)"
    return _option(float(text) if re.fullmatch(form, text) else None)


def _exactly(operator: str, a: int, b: int) -> int:
    if operator == "/":
        return math.trunc(Fraction(a, b))
    return {"+": a + b, "-": a - b, "*": a * b}[operator]


def _wrapping(operator: str, site: Site, a: int, b: int) -> Any:
    return numbers.wrapped(site.first, _exactly(operator, a, b))


def _checked(operator: str, site: Site, a: int, b: int) -> Record:
    if operator == "/" and not b:
        return NONE
    exact = _exactly(operator, a, b)
    return _option(exact if numbers.wrapped(site.first, exact) == exact else None)


def _to_bits(_: Site, x: float) -> int:
    return 0x7FF8 << 48 if math.isnan(x) else int.from_bytes(struct.pack(">d", x))


def _sort_by_key(site: Site, items: list[Any], key_of: Callable[[Any], Any]) -> None:
    keyed: list[Any] = [(key_of(item), item) for item in items[:]]
    _sort(site, keyed, lambda a, b: in_order("<", a[0], b[0]))
    items[:] = [item for _, item in keyed]


def _binary_search(_: Site, items: list[Any], wanted: Any) -> Record:
    if not all(in_order("<=", a, b) for a, b in pairwise(items)) or not equal(items, items):
        raise Unfit("the array is not sorted")
    place = sum(in_order("<", item, wanted) for item in items)
    return Record(RESULT, "Ok" if any(equal(x, wanted) for x in items) else "Err", (place,))


def _get_or_insert(_: Site, map: Map, key: Any, value: Any) -> Any:
    if key not in map.entries:
        map[key] = value
    return map[key]


def _split_once(_: Site, text: bytes, separator: bytes) -> Record:
    before, found, after = text.partition(_separator(separator))
    return _option((before, after) if found else None)


def _expect(site: Site, value: Record, message: bytes) -> Any:
    if not succeeded(value):
        raise Panic(b": ".join([message, *(show(each, site.own_text) for each in value.fields)]))
    return value.fields[0]


def _and_then(_: Site, value: Record, go_on: Callable[[Any], Record]) -> Record:
    return go_on(value.fields[0]) if succeeded(value) else value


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
_U64 = Type("u64")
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
        *((f".wrapping_{name}", (INTEGER, INTEGER), INTEGER, partial(_wrapping, operator))
            for name, operator in zip(("add", "sub", "mul"), "+-*", strict=True)),
        *((f".checked_{name}", (INTEGER, INTEGER), OPTION(INTEGER), partial(_checked, operator))
            for name, operator in zip(("add", "sub", "mul", "div"), "+-*/", strict=True)),
        ("math.to_bits", (FLOAT,), _U64, _to_bits),
        ("math.from_bits", (_U64,), FLOAT, lambda _, n: struct.unpack(">d", n.to_bytes(8))[0]),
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
        (".get", (_ITEMS, INT), _MAYBE, lambda _, a, i: _option(a[i] if 0 <= i < len(a) else None)),
        (".sort_by_key", (_ITEMS, function_of(T, ORD)), UNIT, _sort_by_key),
        (".binary_search", (array_of(ORD), ORD), RESULT(INT, INT), _binary_search),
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
        (".get_or_insert", (_MAP, KEY, T), T, _get_or_insert),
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
        (".trim_start", (STRING,), STRING, lambda _, s: s.lstrip()),
        (".trim_end", (STRING,), STRING, lambda _, s: s.rstrip()),
        (".rfind", _TWO_STRINGS, OPTION(INT),
            lambda _, s, a: _option(s.rfind(a) if a in s else None)),
        (".split_once", _TWO_STRINGS, OPTION(tuple_of(STRING, STRING)), _split_once),
        (".strip_prefix", _TWO_STRINGS, OPTION(STRING),
            lambda _, s, a: _option(s.removeprefix(a) if s.startswith(a) else None)),
        (".strip_suffix", _TWO_STRINGS, OPTION(STRING),
            lambda _, s, a: _option(s.removesuffix(a) if s.endswith(a) else None)),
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
        (".expect", (_MAYBE, STRING), T, _expect),
        (".and_then", (_MAYBE, function_of(T, _MAYBE)), _MAYBE, _and_then),
        (".is_none", (_MAYBE,), BOOL, lambda _, o: not succeeded(o)),
        (".unwrap", (_MAYBE,), T, lambda s, o: unwrap(s.own_text, o)),
        (".unwrap_or", (_MAYBE, T), T, lambda _, o, x: o.fields[0] if succeeded(o) else x),
        (".map", (_MAYBE, function_of(T, U)), OPTION(U), lambda _, o, f: _mapped(o, ("Some",), f)),
    ],
    "result": [
        (".ok_or", (_MAYBE, U), _EITHER,
            lambda _, o, e: Record(RESULT, "Ok" if o.fields else "Err", o.fields or (e,))),
        (".is_ok", (_EITHER,), BOOL, lambda _, r: succeeded(r)),
        (".ok", (_EITHER,), _MAYBE, lambda _, r: _option(r.fields[0] if succeeded(r) else None)),
        (".expect", (_EITHER, STRING), T, _expect),
        (".and_then", (_EITHER, function_of(T, _EITHER)), _EITHER, _and_then),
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
