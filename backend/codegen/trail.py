"""The trail that calls leave for a backtrace.

Around each call of the user's, a `ToyCall` in the caller's frame heads a list. It points into a
constant table of the function's places. That is all ordinary code, so the trail is right on every
target, WebAssembly too, and whatever LLVM inlines.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from llvmlite import ir

from toyc.backend.codegen import abi
from toyc.backend.codegen.llvm import I8, Lines, WrittenType
from toyc.ir.backtrace import Frame, frames_at
from toyc.ir.module import Function
from toyc.ir.position import Position

if TYPE_CHECKING:
    from toyc.backend.codegen.function_builder import LlvmFunctionBuilder


class Trail:
    def __init__(self, fb: LlvmFunctionBuilder, function: Function) -> None:
        self._fb, self._function = fb, function
        self._rows: list[tuple[Frame, bool]] = []
        """Each with whether the next row is the caller into which it was inlined."""
        self._first_rows: dict[Position, int] = {}

    @contextmanager
    def calling(self, position: Position) -> Iterator[None]:
        if not (place := self._place(position)):
            yield
            return
        fb, (call, field) = self._fb, self._own_call
        head = fb.program.runtime_variable("toy_trail").get_reference()
        tag = f"!tbaa {fb.program.alias_tag('trail').get_reference()}"
        caller = f"%{fb.new_name('caller')}"
        Lines(
            fb.builder,
            f"{caller} = load ptr, ptr {head}, {tag}",
            f"store ptr {caller}, ptr {call}, {tag}",
            f"store ptr {place}, ptr {field}, {tag}",
            f"store ptr {call}, ptr {head}, {tag}",
        )
        yield
        Lines(fb.builder, f"store ptr {caller}, ptr {head}, {tag}")

    def before_panic(self, position: Position) -> list[str]:
        """The instructions that add a panic's own place."""
        if not (place := self._place(position)):
            return []
        return [f"call void @{self._fb.program.runtime_function('toy_blame').name}(ptr {place})"]

    def finish(self) -> None:
        """Define the table: its `ToyPlace`s, and then the names that they count their way to."""
        if not self._rows:
            return
        names = bytearray()
        offsets: dict[str, int] = {}
        rows = []
        for number, ((function, position), has_caller) in enumerate(self._rows):
            if function not in offsets:
                offsets[function] = len(names)
                names += function.encode(errors="replace").replace(b"\0", b"?") + b"\0"
            to_name = (len(self._rows) - number) * abi.PLACE_SIZE + offsets[function]
            rows.append(f"{self._fb.statics.site(position)}, i32 {to_name}, i32 {int(has_caller)}")
        text = ir.Constant(ir.ArrayType(I8, len(names)), names)
        type = WrittenType(f"{{{'i64, i32, i32, ' * len(rows)}{text.type}}}")
        value = ir.FormattedConstant(type, f"{{{', '.join(rows)}, {text}}}")
        self._fb.statics.define_constant(self._table, value)

    def _place(self, position: Position) -> str | None:
        if position not in self._first_rows:
            if not (frames := frames_at(position, self._function)):
                return None
            self._first_rows[position] = len(self._rows)
            self._rows += [(frame, frame is not frames[-1]) for frame in frames]
        offset = self._first_rows[position] * abi.PLACE_SIZE
        return f'getelementptr (i8, ptr @"{self._table}", i32 {offset})'

    @cached_property
    def _table(self) -> str:
        return self._fb.statics.symbol("places", self._function.name)

    @cached_property
    def _own_call(self) -> tuple[str, str]:
        """The function's `ToyCall`, and its second field."""
        fb = self._fb
        call, field = f"%{fb.new_name('call')}", f"%{fb.new_name('place')}"
        fb.first(f"{call} = alloca [2 x ptr]", f"{field} = getelementptr ptr, ptr {call}, i32 1")
        return call, field
