"""Debug information: lines, functions, scopes and variables.

SSA spreads a source variable over many values. So each variable gets a copy in the frame, which
every assignment updates and the debugger reads; LLVM's optimiser takes the copies away again.
"""

from __future__ import annotations

from bisect import bisect_right
from typing import NamedTuple

from llvmlite import ir

from toyc.backend.codegen import abi
from toyc.backend.codegen.debug_types import DebugTypes
from toyc.backend.codegen.function_builder import LlvmFunctionBuilder, Place
from toyc.backend.codegen.llvm import (
    I8,
    I32,
    POINTER,
    VOID,
    Leaves,
    LlvmValue,
    Metadata,
    address_of,
)
from toyc.backend.codegen.program import Program
from toyc.backend.codegen.strings import bytes_of
from toyc.backend.plan.symbols import plain_name
from toyc.ir.module import Function
from toyc.ir.position import Position
from toyc.ir.types import STRING, StructType, TupleType, Type
from toyc.ir.values import Origin, Var
from toyc.runtime import GDB_SCRIPT

_MODULE_FLAG_WARNS = 2
_INLINE_PYTHON = 4
"""The kind of an entry in `.debug_gdb_scripts`."""


class DebugInfo:
    """What the functions of a program share."""

    def __init__(self, program: Program, *, lines_only: bool) -> None:
        self.lines_only = lines_only
        self.llvm = program.llvm
        self.types = DebugTypes(program)
        variables = [
            (storage.variable, self._global(source.source_name, source.type, source.position))
            for source, storage in program.globals.items()
            if program.statics.defines_state and not (source.position.in_library or lines_only)
        ]
        for variable, description in variables:
            variable.set_metadata("dbg", description)
        self.unit = self.node(
            "DICompileUnit",
            distinct=True,
            # DWARF has no code for TOY, and C's expressions are the nearest to its own.
            language=ir.DIToken("DW_LANG_C99"),
            file=self.file(program.file),
            producer="toyc",
            emissionKind=ir.DIToken("LineTablesOnly" if lines_only else "FullDebug"),
            globals=[description for _, description in variables],
        )
        if program.statics.defines_state and program.target.system == "linux" and not lines_only:
            self._embed_gdb_script()
        self.llvm.add_named_metadata("llvm.dbg.cu", self.unit)
        for name, value in (("Dwarf Version", 4), ("Debug Info Version", 3)):
            flag = [I32(_MODULE_FLAG_WARNS), name, I32(value)]
            self.llvm.add_named_metadata("llvm.module.flags", flag)

    def node(self, kind: str, distinct: bool = False, **fields: object) -> Metadata:
        return self.llvm.add_debug_info(kind, fields, is_distinct=distinct)

    def file(self, name: str) -> Metadata:
        # A real folder here would make the output depend on where it was built.
        return self.node("DIFile", filename=name.encode(errors="replace").decode(), directory=".")

    def describe(self, function: Function, fb: LlvmFunctionBuilder) -> FunctionInfo | None:
        """Library functions get nothing, so that a debugger steps over them."""
        return None if function.in_library else FunctionInfo(self, function, fb)

    def _embed_gdb_script(self) -> None:
        entry = bytearray(
            b"%c%s\n%s\0" % (_INLINE_PYTHON, b"toy-printers", GDB_SCRIPT.read_bytes())
        )
        script = ir.GlobalVariable(self.llvm, ir.ArrayType(I8, len(entry)), "gdb.script")
        script.initializer, script.section = script.value_type(entry), ".debug_gdb_scripts"
        script.linkage, script.global_constant, script.align = "internal", True, 1
        used = ir.GlobalVariable(self.llvm, ir.ArrayType(POINTER, 1), "llvm.used")
        used.initializer = used.value_type([address_of(script)])
        used.linkage, used.section = "appending", "llvm.metadata"

    def _global(self, name: str, type: Type, position: Position) -> Metadata:
        variable = self.node(
            "DIGlobalVariable",
            distinct=True,
            name=name,
            file=self.file(position.file),
            line=position.line,
            type=self.types.of(type),
            isLocal=True,
            isDefinition=True,
        )
        return self.node("DIGlobalVariableExpression", var=variable, expr=self.node("DIExpression"))


class _Scope(NamedTuple):
    start: Position
    last_line: int
    node: Metadata
    parent: _Scope | None


class FunctionInfo:
    def __init__(self, shared: DebugInfo, function: Function, fb: LlvmFunctionBuilder) -> None:
        self._shared = shared
        self._fb = fb
        self._function = function
        position = function.position
        self._subprogram = shared.node(
            "DISubprogram",
            distinct=True,
            name=function.source_name,
            file=shared.file(position.file),
            line=position.line,
            scopeLine=position.line,
            type=shared.node("DISubroutineType", types=[None]),
            spFlags=ir.DIToken("DISPFlagDefinition | DISPFlagLocalToUnit"),
            unit=shared.unit,
        )
        fb.function.set_metadata("dbg", self._subprogram)
        self._scopes: list[_Scope] = []
        self._copies: dict[tuple[Origin, Type], LlvmValue] = {}
        if not shared.lines_only:
            self._declare_variables(function)

    def _declare_variables(self, function: Function) -> None:
        parameters = {param.origin: param for param in function.params if param.origin}
        assigned = (instr.dest for instr in function.instructions() if instr.dest)
        local_types = {each.origin: each.type for each in assigned if each.origin}
        locals_ = [origin for origin in local_types if origin not in parameters]
        for number, (origin, param) in enumerate(parameters.items(), 1):
            self._declare(origin, param.type, self._subprogram, arg=number)
        for origin in sorted(locals_, key=lambda origin: origin.declared):
            self._declare(origin, local_types[origin], self._open_scope(origin))
        # A debugger takes code without a line for the prologue, and breaks after it.
        self._fb.builder.debug_metadata = None

    def move_to(self, position: Position) -> None:
        if position.in_library:
            position = self._function.position
        scope = self._scope_at(position)
        node = scope.node if scope else self._subprogram
        if position.file != (scope.start if scope else self._function.position).file:
            file = self._shared.file(position.file)
            node = self._shared.node("DILexicalBlockFile", scope=node, file=file, discriminator=0)
        self._locate(position, node)

    def move_to_phi(self, position: Position) -> None:
        """Not for a debugger, which would stop at the stores that follow a phi."""
        if self._shared.lines_only:
            self.move_to(position)

    def assign(self, variable: Var, leaves: Leaves) -> None:
        if variable.origin is None or (variable.origin, variable.type) not in self._copies:
            return
        fb, shown = self._fb, list(leaves)
        for index in self._string_leaves(variable.type):
            shown[index] = bytes_of(fb, shown[index])
        copy = self._copies[variable.origin, variable.type]
        fb.store(Place(copy, fb.layouts.of(variable.type), "debug"), shown)

    def _string_leaves(self, type: Type, start: int = 0) -> list[int]:
        if not isinstance(type, TupleType | StructType):
            return [start] if type == STRING else []
        routes = self._fb.layouts.contents(type).parts
        return [
            index
            for field, route in zip(type.fields, routes, strict=True)
            if not route.boxes
            for index in self._string_leaves(field.type, start + route.leaves.start)
        ]

    def _locate(self, position: Position, scope: Metadata) -> None:
        # LLVM keeps a column in 16 bits, and takes 0 for unknown.
        column = position.column if position.column < 1 << 16 else 0
        location = self._shared.node("DILocation", line=position.line, column=column, scope=scope)
        self._fb.builder.debug_metadata = location

    def _scope_at(self, position: Position) -> _Scope | None:
        index = bisect_right(self._scopes, position, key=lambda scope: scope.start)
        scope = self._scopes[index - 1] if index else None
        while scope and (scope.start.file != position.file or scope.last_line < position.line):
            scope = scope.parent
        return scope

    def _open_scope(self, origin: Origin) -> Metadata:
        """Variables whose scopes end together share one, which starts at the first of them."""
        outer = self._scope_at(origin.declared)
        if outer and outer.last_line == origin.last_line:
            return outer.node
        node = self._shared.node(
            "DILexicalBlock",
            distinct=True,
            scope=outer.node if outer else self._subprogram,
            file=self._shared.file(origin.declared.file),
            line=origin.declared.line,
        )
        self._scopes.append(_Scope(origin.declared, origin.last_line, node, outer))
        return node

    def _declare(self, origin: Origin, type: Type, scope: Metadata, arg: int = 0) -> None:
        fb, shared, types = self._fb, self._shared, self._shared.types
        size = fb.layouts.of(type).size
        if not size or origin.declared.in_library:
            return
        self._locate(origin.declared, scope)
        copy = fb.builder.alloca(ir.ArrayType(I8, size), name=plain_name(f"{origin.name}.copy"))
        copy.type, copy.align = POINTER, abi.CELL_ALIGNMENT
        self._copies[origin, type] = copy
        variable = shared.node(
            "DILocalVariable",
            name=origin.name,
            scope=scope,
            file=shared.file(origin.declared.file),
            line=origin.declared.line,
            type=types.of_cell(type) if origin.in_cell else types.of(type, plain_strings=True),
            arg=arg,  # Parameters count from 1.
        )
        declare = fb.program.c_function(
            "llvm.dbg.declare", ir.FunctionType(VOID, [ir.MetaDataType()] * 3)
        )
        fb.builder.call(declare, [copy, variable, shared.node("DIExpression")])
