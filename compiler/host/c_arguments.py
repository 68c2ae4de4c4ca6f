"""The arguments and results of one call between the interpreter and C."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, takewhile
from typing import Any

from toyc.compiler.host.c_memory import HostMemory, copy_back
from toyc.ir.foreign import STRINGS, is_buffer, is_extern_class, is_text, string_variant
from toyc.ir.panic import Unplaced
from toyc.ir.types import C_SIZE, PTR, STRING, ClassType, Type


def text_of(type: Type, value: Any) -> bytes | None:
    """What a `string` or an `Option[string]` holds."""
    if type == STRING:
        return bytes(value)
    return bytes(value[1]) if value[1:] else None


class Loans:
    """For a call of C. What it has lent stays alive for as long as it does."""

    def __init__(self) -> None:
        self._lent: list[object] = []

    def lend(self, type: Type, value: Any) -> Any:
        """The value as C takes it, which for all but data is an address."""
        if is_text(type):
            # These are the string's own bytes, so a pointer into them lasts as it does.
            self._lent.append(text := text_of(type, value))
            return ctypes.cast(ctypes.c_char_p(text), ctypes.c_void_p).value or 0
        if type == STRINGS:
            addresses = [self.lend(STRING, each) for each in value]
            return self._address((ctypes.c_size_t * (len(addresses) + 1))(*addresses))
        if is_buffer(type):
            return self._address(value.cells)
        return self._address(value.struct) if is_extern_class(type) else value

    def _address(self, memory: Any) -> int:
        self._lent.append(memory)
        return ctypes.addressof(memory)


def received(memory: HostMemory, type: Type, value: Any) -> Any:
    """The interpreter's value for data or a string from C. None for a null `string`."""
    if not is_text(type):
        return value
    text = memory.text(value) if value else None
    if full := string_variant(type):
        return (1 - full.tag,) if text is None else (full.tag, text)
    return text


class Borrower:
    """For a call from C, given the address of each of C's arguments."""

    def __init__(self, memory: HostMemory, name: str, addresses: Iterator[int]) -> None:
        self._memory, self._name, self._addresses = memory, name, addresses
        self.debts: list[Callable[[], None]] = []
        """Each lets C see what the function has changed."""

    def take(self, type: Type) -> Any:
        memory, value = self._memory, self._next(type)
        length = self._next(C_SIZE) if is_buffer(type) else 0
        if not value and (length or type in (STRING, STRINGS) or is_extern_class(type)):
            what = "string" if type == STRING else "pointer"
            raise Unplaced(f"null {what} passed from C to {self._name}")
        if is_buffer(type):
            array = memory.new_array(type, ())
            if length:
                array.borrow(value, length)
                self.debts.append(partial(array.give_back, value, length))
            return array
        if type == STRINGS:
            pointers = (memory.read(PTR, value, index) for index in count())
            return [*map(memory.text, takewhile(bool, pointers))]
        return self._object(type, value) if is_extern_class(type) else received(memory, type, value)

    def _next(self, type: Type) -> Any:
        return self._memory.form(type).at(next(self._addresses))

    def _object(self, type: ClassType, address: int) -> object:
        if own := self._memory.objects.get((type, address)):
            return own
        copy = self._memory.new_object(type, self._memory.contents(type).at(address))
        size, own_address = ctypes.sizeof(copy.struct), ctypes.addressof(copy.struct)
        ctypes.memmove(own_address, address, size)  # With its padding, so that they compare alike.
        self.debts.append(lambda: copy_back(address, ctypes.addressof(copy.struct), size))
        return copy
