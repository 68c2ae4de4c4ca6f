"""The program's data: literals, shapes for the collector, and the tables that the runtime reads."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

from llvmlite import ir

from toyc.backend.codegen import abi
from toyc.backend.codegen.layout import Layout, align
from toyc.backend.codegen.llvm import I8, I32, I64, NULL, LlvmValue, address_of, plain_name
from toyc.ir.names import NameTable
from toyc.ir.position import Position


class Statics:
    def __init__(self, llvm: ir.Module, taken: Iterable[str]) -> None:
        self._llvm = llvm
        self._names = NameTable(taken)
        self._objects: dict[Hashable, LlvmValue] = {}
        self._bytes: dict[bytes, LlvmValue] = {}
        self._shapes: dict[Hashable, LlvmValue] = {}
        self._file_numbers: dict[str, int] = {}

    def symbol(self, kind: str, name: str) -> str:
        """A unique name. It has a dot, so it can never be taken for one of libc's."""
        return self._names.claim(f"{kind}.{plain_name(name)}")

    def variable(self, kind: str, name: str, value: LlvmValue) -> LlvmValue:
        variable = ir.GlobalVariable(self._llvm, value.type, self.symbol(kind, name))
        variable.initializer = value
        variable.linkage = "internal"
        variable.align = abi.CELL_ALIGNMENT
        return variable

    def constant(self, kind: str, name: str, value: LlvmValue, alignment: int = 8) -> LlvmValue:
        """The address of read-only data."""
        variable = self.variable(kind, name, value)
        variable.linkage = "private"
        variable.global_constant = variable.unnamed_addr = True
        variable.align = alignment
        return address_of(variable)

    def c_string(self, text: bytes) -> LlvmValue:
        if text not in self._bytes:
            value = ir.Constant(ir.ArrayType(I8, len(text) + 1), bytearray(text + b"\0"))
            self._bytes[text] = self.constant("bytes", _hint(text), value, alignment=1)
        return self._bytes[text]

    def object(self, kind: str, name: str, key: Hashable, *fields: LlvmValue) -> LlvmValue:
        """An object that a reference may point to, though it is not on the heap."""
        if (kind, key) not in self._objects:
            self._objects[kind, key] = self.constant(kind, name, ir.Constant.literal_struct(fields))
        return self._objects[kind, key]

    def string(self, text: bytes) -> LlvmValue:
        return self.object("string", _hint(text), text, I64(len(text)), self.c_string(text))

    def nothing(self) -> LlvmValue:
        """What an `undef` reference points to. LLVM is promised that it could be read."""
        return self.object("undefined", "", (), ir.ArrayType(I8, abi.ARRAY_HEADER_SIZE)(None))

    def record_shape(self, contents: Layout, name: str) -> LlvmValue:
        return self._shape(name, contents, cell_size(contents), 0, abi.RECORD_SHAPE)

    def array_shape(
        self, element: Layout, name: str, size: int = abi.ARRAY_HEADER_SIZE
    ) -> LlvmValue:
        return self._shape(name, element, size, element.size, abi.ARRAY_SHAPE)

    def _shape(self, name: str, layout: Layout, *sizes_and_kind: int) -> LlvmValue:
        """A `ToyShape`. Types that look alike to the collector share one, and so share pages."""
        key = (offsets := layout.reference_offsets, sizes_and_kind)
        if key not in self._shapes:
            table = NULL
            if offsets:
                table = self.constant(
                    "offsets", name, ir.Constant.literal_array([*map(I32, offsets)])
                )
            fields = [NULL, NULL, NULL, table, *map(I32, (len(offsets), *sizes_and_kind))]
            shape = self.variable("shape", name, ir.Constant.literal_struct(fields))
            self._shapes[key] = address_of(shape)
        return self._shapes[key]

    def site(self, position: Position) -> LlvmValue:
        """A `ToySite`. It is decimal, so that line 2, column 12 can be read in 20000012."""
        site = self._file_numbers.setdefault(position.file, len(self._file_numbers))
        for number in (position.line, position.column):
            site = site * abi.SITE_RADIX + min(number, abi.SITE_RADIX - 1)
        return I64(site)

    def table(self, name: str, addresses: Sequence[LlvmValue]) -> LlvmValue:
        return self.constant("table", name, ir.Constant.literal_array([*addresses, NULL]))

    def file_table(self) -> LlvmValue:
        names = (name.encode(errors="replace") for name in self._file_numbers)
        return self.table("files", [*map(self.c_string, names)])

    def object_table(self) -> LlvmValue:
        return self.table("statics", [*self._objects.values()])


def cell_size(contents: Layout) -> int:
    """Even an object without fields takes room, since its address is its identity."""
    return align(max(contents.size, 1), abi.CELL_ALIGNMENT)


def _hint(text: bytes) -> str:
    return text[:20].decode("latin-1")
