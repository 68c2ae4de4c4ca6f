"""The program's data: literals, globals, and shapes for the collector."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from hashlib import sha256

from llvmlite import ir

from toyc.backend.codegen import abi
from toyc.backend.codegen.llvm import I8, I32, I64, NULL, LlvmType, LlvmValue, address_of
from toyc.backend.plan.layout import Layout, align
from toyc.backend.plan.partition_text import Partition, Shape
from toyc.backend.plan.symbols import plain_name
from toyc.ir.names import NameTable
from toyc.ir.packing.numbering import Numbering
from toyc.ir.position import Position


class Statics:
    def __init__(self, llvm: ir.Module, partition: Partition) -> None:
        self._llvm = llvm
        self._names = NameTable(extern.symbol for extern in partition.module.externs)
        self.is_whole = partition.name is None
        self.defines_state = self.is_whole or partition.tables is not None
        """Globals and shapes exist once, so the other partitions only declare them."""
        self._objects: dict[Hashable, LlvmValue] = {}
        self._bytes: dict[bytes, LlvmValue] = {}
        self.shapes: dict[Shape, LlvmValue] = {}
        self.sites = Numbering(partition.site_numbers)
        """The anchor's number for each file. In a whole program, a file is one item."""

    def symbol(self, kind: str, name: str) -> str:
        """A unique name. It has a dot, so it can never be taken for one of libc's."""
        return self._names.claim(f"{kind}.{plain_name(name)}")

    def shared(self, symbol: str, type: LlvmType, value: LlvmValue | None = None) -> LlvmValue:
        """A variable that other partitions see. Without a value, one of them defines it."""
        variable = ir.GlobalVariable(self._llvm, type, symbol)
        variable.initializer = value
        variable.storage_class = "hidden"
        variable.align = abi.CELL_ALIGNMENT
        return variable

    def state(self, symbol: str, value: LlvmValue) -> LlvmValue:
        """A variable of the whole program."""
        variable = self.shared(symbol, value.type, value if self.defines_state else None)
        if self.is_whole:
            variable.linkage, variable.storage_class = "internal", ""
        return variable

    def constant(self, kind: str, name: str, value: LlvmValue, alignment: int = 8) -> LlvmValue:
        """The address of read-only data."""
        return self.define_constant(self.symbol(kind, name), value, alignment)

    def define_constant(self, symbol: str, value: LlvmValue, alignment: int = 8) -> LlvmValue:
        variable = ir.GlobalVariable(self._llvm, value.type, symbol)
        variable.initializer = value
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
        shape = cell_size(contents), 0, abi.RECORD_SHAPE, *contents.reference_offsets
        return self.shape(name, shape)

    def array_shape(
        self, element: Layout, name: str, size: int = abi.ARRAY_HEADER_SIZE
    ) -> LlvmValue:
        return self.shape(name, (size, element.size, abi.ARRAY_SHAPE, *element.reference_offsets))

    def shape(self, name: str, shape: Shape) -> LlvmValue:
        """A `ToyShape`. Types that look alike to the collector share one, and so share pages."""
        if shape not in self.shapes:
            if not self.is_whole:  # Partitions must agree on its name.
                name = sha256(repr(shape).encode()).hexdigest()[:20]
            table, offsets = NULL, [*map(I32, shape[3:])]
            if offsets and self.defines_state:
                table = self.constant("offsets", name, ir.Constant.literal_array(offsets))
            fields = [NULL, NULL, NULL, NULL, table, *map(I32, (len(offsets), *shape[:3]))]
            variable = self.state(self.symbol("shape", name), ir.Constant.literal_struct(fields))
            self.shapes[shape] = address_of(variable)
        return self.shapes[shape]

    def site(self, position: Position) -> LlvmValue:
        """A `ToySite`. It is decimal, so that line 2, column 12 can be read in 20000012."""
        site = self.sites[position.file]
        for number in (position.line, position.column):
            site = site * abi.SITE_RADIX + min(number, abi.SITE_RADIX - 1)
        return I64(site)

    def table(self, name: str, addresses: Sequence[LlvmValue]) -> LlvmValue:
        return self.constant("table", name, ir.Constant.literal_array([*addresses, NULL]))

    def object_table(self) -> LlvmValue:
        return ir.Constant.literal_array([*self._objects.values(), NULL])


def cell_size(contents: Layout) -> int:
    """Even an object without fields takes room, since its address is its identity."""
    return align(max(contents.size, 1), abi.CELL_ALIGNMENT)


def _hint(text: bytes) -> str:
    return text[:20].decode("latin-1")
