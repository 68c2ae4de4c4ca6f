"""What the functions of one program share: declarations, globals and metadata."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from llvmlite import ir

from toyc.backend.codegen.abi import CELL_ALIGNMENT, MAX_LENGTH, RUNTIME_FUNCTIONS
from toyc.backend.codegen.hidden_parameters import HiddenParameters
from toyc.backend.codegen.layout import Layouts, Leaf
from toyc.backend.codegen.llvm import (
    I8,
    I64,
    POINTER,
    VOID,
    Callee,
    LlvmFunction,
    LlvmType,
    LlvmValue,
    Metadata,
    add_attributes,
    address_of,
    plain_name,
    register_type,
)
from toyc.backend.codegen.statics import Statics
from toyc.backend.targets import Target
from toyc.ir.analysis.calls import recursive_functions
from toyc.ir.errors import TacError
from toyc.ir.module import Extern, Function, Global, Module
from toyc.ir.names import NameTable
from toyc.ir.position import Position
from toyc.ir.types import UNIT, ArrayType, Type

_LARGEST_TO_INLINE = 150
"""LLVM inlines any function that is called once. For large ones, that only slows the build."""
_LARGEST_TO_OPTIMISE = 10_000
"""In TAC instructions. Some of LLVM's passes take time that grows as the square of this size."""


class ClosureCode(NamedTuple):
    """A function, and how many of its parameters a closure binds."""

    function: Function
    bound: int


class GlobalStorage(NamedTuple):
    variable: LlvmValue
    ready: LlvmValue
    """The address of a flag that `init_global` sets."""


@contextmanager
def blamed_on(position: Position) -> Iterator[None]:
    """Give a place to the errors of `Layouts`, which knows only types."""
    try:
        yield
    except TacError as error:
        error.position = error.position or position
        raise


def function_symbols(module: Module) -> dict[Function, str]:
    """What each function is called in LLVM IR and assembly. No other symbol starts with `toy.`."""
    names = NameTable()
    return {each: names.claim(f"toy.{plain_name(each.name)}") for each in module.functions}


class Program:
    def __init__(self, module: Module, target: Target) -> None:
        self.module = module
        self.target = target
        self.llvm = ir.Module(plain_name(module.entry.position.file), context=ir.Context())
        self.llvm.triple = target.triple
        self.size_type = ir.IntType(8 * target.pointer_size)
        self.layouts = Layouts(module.types, target.pointer_size)
        self.statics = Statics(self.llvm)
        self.thunks: dict[ClosureCode, LlvmFunction] = {}
        self.length_range = self.llvm.add_metadata([I64(0), I64(MAX_LENGTH + 1)])
        self._alias_tags: dict[str, Metadata] = {}
        self._promises: dict[Leaf, list[tuple[str, Metadata]]] = {}

        self.recursive = recursive_functions(module)
        self.counts_depth = self.recursive if target.system == "wasi" else set()
        with blamed_on(module.entry.position):
            self.hidden = HiddenParameters(module, self.layouts, [module.entry, *self.counts_depth])
        self.globals = {each: self._define_global(each) for each in module.globals}
        self.functions = {
            each: self._declare_function(each, symbol)
            for each, symbol in function_symbols(module).items()
        }
        self.externs = {each: self._declare_extern(each) for each in module.externs}

    # ---- Signatures

    def leaves_of(self, types: Iterable[Type]) -> list[Leaf]:
        return [leaf for each in types for leaf in self.layouts.of(each).leaves]

    def result_type(self, type: Type) -> LlvmType:
        types = [*map(register_type, self.layouts.of(type).leaves)]
        return ir.LiteralStructType(types) if len(types) > 1 else types[0] if types else VOID

    def new_function(
        self, symbol: str, hidden: dict[str, LlvmType], parameters: Iterable[Type], result: Type
    ) -> LlvmFunction:
        leaves = self.leaves_of(parameters)
        types = [*hidden.values(), *map(register_type, leaves)]
        function = ir.Function(self.llvm, ir.FunctionType(self.result_type(result), types), symbol)
        function.linkage = "internal"
        function.attributes.add("nounwind")
        for argument, name in zip(function.args, hidden, strict=False):
            argument.name = name
        for argument, leaf in zip(function.args[len(hidden) :], leaves, strict=True):
            if leaf.never_null:
                argument.attributes.add("nonnull")
            if leaf.readable:
                argument.attributes.dereferenceable = leaf.readable
                argument.attributes.align = CELL_ALIGNMENT
        return function

    def _declare_function(self, function: Function, symbol: str) -> LlvmFunction:
        hidden = {}
        if function in self.hidden.takes_roots:
            hidden["roots"] = POINTER
        if function in self.hidden.takes_site:
            hidden["site"] = I64
        parameters = [param.type for param in function.params]
        with blamed_on(function.position):
            declared = self.new_function(symbol, hidden, parameters, function.result)
        size = sum(len(block.instrs) for block in function.blocks)
        if size > _LARGEST_TO_INLINE:
            declared.attributes.add("noinline")
        if size > _LARGEST_TO_OPTIMISE:
            declared.attributes.add("optnone")
        if function in self.recursive:
            # Endless recursion must end in a panic at every level, not become an endless loop.
            add_attributes(declared.attributes, ['"disable-tail-calls"="true"'])
        return declared

    def thunk(self, code: ClosureCode) -> LlvmValue:
        """The address that such a closure holds. `calls.define_thunk` writes the body."""
        if code not in self.thunks:
            function, bound = code
            self.thunks[code] = self.new_function(
                self.statics.symbol("thunk", function.name),
                {"roots": POINTER, "closure": POINTER},
                [param.type for param in function.params[bound:]],
                function.result,
            )
        return address_of(self.thunks[code])

    # ---- Functions outside the program

    def c_function(self, symbol: str, result: LlvmType, parameters: Sequence[LlvmType]) -> Callee:
        """Externs may give one symbol several signatures, so each call states its own."""
        declared = self.llvm.globals.get(symbol)
        if declared is None:
            declared = ir.Function(self.llvm, ir.FunctionType(result, parameters), symbol)
            declared.attributes.add("nounwind")
        return Callee(declared, result, parameters)

    def runtime_function(self, name: str) -> LlvmFunction:
        if name not in self.llvm.globals:
            result, parameters, attributes, collects = RUNTIME_FUNCTIONS[name]
            self.c_function(name, result, [POINTER] * collects + [*parameters])
            add_attributes(self.llvm.globals[name].attributes, attributes)
        return self.llvm.globals[name]

    def _declare_extern(self, extern: Extern) -> Callee:
        if extern.symbol in RUNTIME_FUNCTIONS or extern.symbol == "toy_program":
            raise TacError(f"`{extern.symbol}` is part of TOY's own runtime", extern.position)
        parameters = [
            POINTER if isinstance(each, ArrayType) else self.result_type(each)
            for each in extern.type.parameters
            if each != UNIT
        ]
        return self.c_function(extern.symbol, self.result_type(extern.type.result), parameters)

    # ---- Memory

    def _define_global(self, source: Global) -> GlobalStorage:
        with blamed_on(source.position):
            size = self.layouts.of(source.type).size
        variable = self.statics.variable("global", source.name, ir.ArrayType(I8, size)(None))
        ready = self.statics.variable("ready", source.name, I8(0))
        return GlobalStorage(variable, address_of(ready))

    def alias_tag(self, region: str) -> Metadata:
        """A TBAA tag. Accesses to regions with different names never touch the same memory."""
        if region not in self._alias_tags:
            root = self.llvm.add_metadata(["TOY"])
            node = self.llvm.add_metadata([region, root, I64(0)])
            self._alias_tags[region] = self.llvm.add_metadata([node, node, I64(0)])
        return self._alias_tags[region]

    def promises(self, leaf: Leaf) -> list[tuple[str, Metadata]]:
        """Metadata for a load. It lets LLVM lift loads through the result out of loops."""
        if leaf not in self._promises:
            facts: dict[str, list[LlvmValue]] = {"nonnull": []} if leaf.never_null else {}
            if leaf.readable:
                facts |= {"dereferenceable": [I64(leaf.readable)], "align": [I64(CELL_ALIGNMENT)]}
            self._promises[leaf] = [(name, self.llvm.add_metadata(facts[name])) for name in facts]
        return self._promises[leaf]

    def describe_to_runtime(self) -> None:
        """Define `toy_program`, the only symbol that the object exports."""
        global_roots = [
            ir.FormattedConstant(
                POINTER, f"getelementptr (i8, ptr {storage.variable.get_reference()}, i32 {offset})"
            )
            for source, storage in self.globals.items()
            for offset in self.layouts.of(source.type).reference_offsets
        ]
        description = ir.Constant.literal_struct(
            [
                address_of(self.functions[self.module.entry]),
                self.statics.file_table(),
                self.statics.table("global_roots", global_roots),
                self.statics.object_table(),
                self.statics.table("externs", [*map(address_of, self.externs.values())]),
            ]
        )
        variable = ir.GlobalVariable(self.llvm, description.type, "toy_program")
        variable.initializer = description
        variable.global_constant = True
