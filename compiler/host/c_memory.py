"""The interpreter's values in C's memory, through ctypes.

An array or an object that C is shown lives there from the start. So its address holds, and each
side sees at once what the other writes, as in a compiled program.
"""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Sequence
from typing import Any, Final, NamedTuple
from weakref import WeakValueDictionary

from toyc.ir import types
from toyc.ir.foreign import c_fields, is_data
from toyc.ir.interpreter.values import UNDEFINED
from toyc.ir.types import ArrayType, CIntType, ClassType, RecordType, Type

_SCALARS: Final[dict[Type, Any]] = {
    types.INT: ctypes.c_int64,
    types.I32: ctypes.c_int32,
    types.I16: ctypes.c_int16,
    types.I8: ctypes.c_int8,
    types.U64: ctypes.c_uint64,
    types.U32: ctypes.c_uint32,
    types.U16: ctypes.c_uint16,
    types.U8: ctypes.c_uint8,
    types.FLOAT: ctypes.c_double,
    types.F32: ctypes.c_float,
    types.BOOL: ctypes.c_bool,
    types.PTR: ctypes.c_size_t,  # `c_void_p` would give None for null.
    types.C_LONG: ctypes.c_long,
    types.C_ULONG: ctypes.c_ulong,
    types.C_SIZE: ctypes.c_size_t,
}


class Form(NamedTuple):
    """How C holds a type. ctypes makes a struct from a tuple by itself."""

    ctype: Any
    unpack: Callable[[Any], Any]
    """From what ctypes gives for a field or an element, to the interpreter's value."""

    def cell(self, value: Any) -> Any:
        cell = (self.ctype * 1)()
        cell[0] = value
        return cell

    def at(self, address: int) -> Any:
        return self.unpack((self.ctype * 1).from_address(address)[0])


class CArray:
    def __init__(self, form: Form, items: Sequence[Any]) -> None:
        self._form, self._length, self._is_borrowed = form, 0, False
        self.cells = (form.ctype * len(items))()
        """Whoever lends them holds on to them, since growing replaces them."""
        self.extend(items)

    def borrow(self, address: int, count: int) -> None:
        self.cells, self._length = (self._form.ctype * count).from_address(address), count
        self._is_borrowed = True

    def give_back(self, address: int, count: int) -> None:
        if self._is_borrowed:
            self._move(self._length)
        else:
            size = min(count, self._length) * ctypes.sizeof(self._form.ctype)
            copy_back(address, ctypes.addressof(self.cells), size)

    def _move(self, capacity: int) -> None:
        old, self.cells, self._is_borrowed = self.cells, (self._form.ctype * capacity)(), False
        ctypes.memmove(self.cells, old, self._length * ctypes.sizeof(self._form.ctype))

    def extend(self, items: Sequence[Any]) -> None:
        start, end = self._length, self._length + len(items)
        if end > len(self.cells) or self._is_borrowed:
            self._move(max(end, 2 * start))
        self._length = end
        if any(each is UNDEFINED for each in items):
            for index, each in enumerate(items, start):
                self[index] = each
        else:
            self.cells[start:end] = items

    def append(self, item: Any) -> None:
        self.extend((item,))

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [*map(self._form.unpack, self.cells[index])]
        return self._form.unpack(self.cells[index])

    def __setitem__(self, index: int, item: Any) -> None:
        if item is not UNDEFINED:
            self.cells[index] = item

    def __delitem__(self, tail: slice) -> None:
        self._length = tail.start

    def __bytes__(self) -> bytes:
        return ctypes.string_at(self.cells, self._length)


class CObject:
    def __init__(self, form: Form, fields: Sequence[Form], values: Sequence[Any]) -> None:
        self._fields = fields
        self.struct = form.ctype(*values)

    def __getitem__(self, index: int) -> Any:
        return self._fields[index].unpack(getattr(self.struct, str(index)))

    def __setitem__(self, index: int, value: Any) -> None:
        setattr(self.struct, str(index), value)


def copy_back(address: int, copy: int, size: int) -> None:
    """The caller's memory may be read-only, if the function is not one to change it."""
    if ctypes.string_at(address, size) != ctypes.string_at(copy, size):
        ctypes.memmove(address, copy, size)


class HostMemory:
    def __init__(self) -> None:
        self._forms = {type: Form(ctype, lambda value: value) for type, ctype in _SCALARS.items()}
        self.objects: WeakValueDictionary[tuple[Type, int], CObject] = WeakValueDictionary()
        """By type and address."""

    def form(self, type: Type) -> Form:
        """That of an argument or a field. What is not data is an address."""
        return self.contents(type) if is_data(type) else self._forms[types.PTR]

    def contents(self, type: Type) -> Form:
        if type not in self._forms:
            assert isinstance(type, RecordType)
            parts = {str(n): self.form(each) for n, each in enumerate(c_fields(type))}

            class Struct(ctypes.Structure):
                _fields_ = tuple((name, part.ctype) for name, part in parts.items())

            def unpack(struct: Any) -> tuple[Any, ...]:
                return tuple(part.unpack(getattr(struct, name)) for name, part in parts.items())

            self._forms[type] = Form(Struct, unpack)
        return self._forms[type]

    def new_object(self, type: ClassType, fields: Sequence[Any]) -> CObject:
        made = CObject(self.contents(type), [*map(self.form, type.c_fields)], fields)
        self.objects[type, ctypes.addressof(made.struct)] = made
        return made

    def new_array(self, type: ArrayType, items: Sequence[Any]) -> CArray:
        return CArray(self.form(type.element), items)

    def read(self, type: Type, address: int, index: int) -> Any:
        form = self.form(type)
        return form.at(self.offset(address, index * ctypes.sizeof(form.ctype)))

    def write(self, type: Type, address: int, index: int, value: Any) -> None:
        size = ctypes.sizeof(cell := self.form(type).cell(value))
        ctypes.memmove(self.offset(address, index * size), cell, size)

    def offset(self, address: int, size: int) -> int:
        return ctypes.c_size_t(address + size).value

    def text(self, address: int, size: int = -1) -> bytes:
        return ctypes.string_at(address, size)

    def size_of(self, type: Type) -> int:
        return ctypes.sizeof(self.contents(type).ctype)

    def fits(self, type: CIntType, value: int) -> bool:
        return bool(_SCALARS[type](value).value == value)
