"""Places: what an assignment has in hand once the parts of its left side are evaluated."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

from fuzz.model.tree import Node
from fuzz.model.values import Map, Panic, checked_index


class Place(NamedTuple):
    holder: Any
    """A map or a list: an array, an object's fields, or the cell of a variable."""
    key: Any
    written_at: Node
    path: tuple[int, ...] = ()
    """The fields of structs and tuples that lead on from there."""

    def read(self) -> Any:
        value = self._whole()
        for index in self.path:
            value = field_of(value, index)
        return value

    def write(self, value: Any) -> None:
        if self.path or not isinstance(self.holder, Map):
            value = _with(self._whole(), self.path, value)
        self.holder[self.key] = value

    def _whole(self) -> Any:
        try:
            return element_of(self.holder, self.key)
        except Panic as panic:
            raise Panic(panic.message, self.written_at) from None


def element_of(container: Any, key: Any) -> Any:
    return container[key if isinstance(container, Map) else checked_index(key, len(container))]


def field_of(value: Any, index: int) -> Any:
    return value[index] if isinstance(value, tuple) else value.fields[index]


def _with(whole: Any, path: tuple[int, ...], part: Any) -> Any:
    if not path:
        return part
    fields = list(whole if isinstance(whole, tuple) else whole.fields)
    fields[path[0]] = _with(fields[path[0]], path[1:], part)
    return tuple(fields) if isinstance(whole, tuple) else replace(whole, fields=tuple(fields))
