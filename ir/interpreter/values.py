"""How the interpreter holds values, and the operations on them that take more than a line.

    number, bool, ptr    int, float or bool
    string               bytes, or a memoryview if `concat` left room for it to grow
    tuple, struct        tuple of the fields
    enum                 tuple of the tag and the payload
    object, array        list; or, for a type that C is shown, the like from the world's `CMemory`
    closure              tuple of the function and its bound arguments

Python frees a chain of tuples and lists without recursion, however long it is.
"""

from __future__ import annotations

from typing import Any, Final, NoReturn

from toyc.ir import strings
from toyc.ir.panic import OUT_OF_MEMORY, BrokenGuard, Unplaced
from toyc.ir.types import Path

String = bytes | memoryview

_GREATEST_LENGTH: Final = 1 << 32
_SHORTEST_GROWING_STRING: Final = 4096


class _Undefined:
    """The value of `undef`. It may be passed around and stored, but not looked at."""

    def _refuse(self, *_: object) -> NoReturn:
        raise BrokenGuard("an operand is undef")

    __bool__ = __index__ = __float__ = __bytes__ = __len__ = __iter__ = _refuse
    __getitem__ = __setitem__ = __getattr__ = __neg__ = __abs__ = __invert__ = _refuse
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse
    __add__ = __sub__ = __mul__ = __truediv__ = __and__ = __or__ = __xor__ = _refuse
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rand__ = __ror__ = __rxor__ = _refuse
    __lshift__ = __rshift__ = __mod__ = __hash__ = _refuse


UNDEFINED: Final = _Undefined()


def replaced(record: tuple[Any, ...], path: Path, value: object) -> tuple[Any, ...]:
    """A copy of a tuple or struct with one part changed."""
    fields = list(record)
    fields[path[0]] = replaced(fields[path[0]], path[1:], value) if len(path) > 1 else value
    return tuple(fields)


# ---- Arrays


def reserve(capacity: int) -> list[object]:
    _check_length(capacity)
    return []


def fill(length: int, element: object) -> list[object]:
    _check_length(length)
    return [element] * length


def _check_length(length: int) -> None:
    if length < 0:
        raise BrokenGuard(f"the length {length} is negative")
    if length > _GREATEST_LENGTH:
        raise Unplaced(OUT_OF_MEMORY)


# ---- Strings


class _Room(bytearray):
    """Shared by strings that are each a prefix of it. Only the longest may grow in place."""

    used = 0


def concat(*parts: String) -> String:
    """Appending to a long string takes time for the new part only, so `s += x` is not quadratic."""
    size = sum(map(len, parts))
    if size < _SHORTEST_GROWING_STRING:
        return b"".join(parts)
    _check_length(size)
    first, rest = parts[0], b"".join(parts[1:])
    if len(rest) >= len(first):
        return b"".join((first, rest))
    room = first.obj if isinstance(first, memoryview) else None
    if not isinstance(room, _Room) or room.used != len(first) or size > len(room):
        room = _Room(size + size // 2)
        room[: len(first)] = first
    room[len(first) : size] = rest
    room.used = size
    return memoryview(room)[:size]


def substring(text: Any, start: int, end: int) -> bytes:
    return bytes(strings.substring(text, start, end))


def find(text: String, part: String, start: int) -> int:
    if isinstance(text, memoryview) and isinstance(text.obj, _Room) and 0 <= start <= len(text):
        return text.obj.find(bytes(part), start, len(text))
    return strings.find(bytes(text), bytes(part), start)


def mix(state: int, word: int) -> int:
    """Here the key is always the same, so that a program takes the same steps on every run."""
    product = (state ^ word ^ 0x243F6A8885A308D3) * 0x9E3779B97F4A7C15
    return (product ^ product >> 64) & 0xFFFF_FFFF_FFFF_FFFF


def mix_slice(text: String, start: int, end: int, state: int) -> int:
    return mix(state, strings.hash_of(substring(text, start, end)))
