"""How gdb shows TOY's values. An executable that is built with -g holds this text, and gdb runs it.

It knows the types by the names and fields that `backend/codegen/debug_types.py` gives them.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import gdb


class _ToyString:
    def __init__(self, string: Any) -> None:
        self._string = string

    def to_string(self) -> Any:
        size = int(self._string["size"])
        return self._string["bytes"].lazy_string("utf-8", size) if size else ""

    def display_hint(self) -> str:
        return "string"


class _ToyParts:
    """A map's parts are its keys and values in turn."""

    def __init__(self, heading: Any, hint: str, parts: Iterable[Any]) -> None:
        self._heading, self._hint, self._parts = heading, hint, parts

    def to_string(self) -> Any:
        return self._heading

    def display_hint(self) -> str:
        return self._hint

    def children(self) -> Iterator[Any]:
        return ((str(number), part) for number, part in enumerate(self._parts))


def _toy_elements(array: Any) -> Iterator[Any]:
    return ((array["items"] + index).dereference() for index in range(int(array["length"])))


def _toy_entries(table: Any) -> Iterator[Any]:
    gaps = _toy_elements(table["gaps"])
    for entry in _toy_elements(table["entries"]):
        if not next(gaps, False):
            held = [field.name for field in entry.type.fields()]
            yield from (entry[name] if name in held else "()" for name in ("key", "value"))


def _toy_variant(enum: Any) -> _ToyParts:
    """gdb has left only the discriminant, and the variant that it picks."""
    variant = enum.type.fields()[-1]
    payload = enum[variant]
    if payload.type.code == gdb.TYPE_CODE_PTR:
        payload = payload.dereference()
    return _ToyParts(variant.name, "array", (payload[field] for field in payload.type.fields()))


def _toy_printer(value: Any) -> Any:
    is_pointer = value.type.code == gdb.TYPE_CODE_PTR
    type = value.type.target() if is_pointer else value.type
    if type.code != gdb.TYPE_CODE_STRUCT or not type.name or (is_pointer and not value):
        return None
    fields = type.fields()
    names = [field.name for field in fields]
    if names[:1] in (["variant"], ["address"]) and fields[0].artificial:
        return _toy_variant(value.dereference() if is_pointer else value)
    if not is_pointer:
        return None
    if (type.name, names) == ("string", ["size", "bytes"]):
        return _ToyString(value)
    if type.name.startswith("[") and names == ["length", "items"]:
        return _ToyParts(None if value["length"] else "{}", "array", _toy_elements(value))
    if type.name.startswith("map.Table[") and "gaps" in names:
        return _ToyParts(None if value["count"] else "{}", "map", _toy_entries(value))
    return None


gdb.current_objfile().pretty_printers.append(_toy_printer)
