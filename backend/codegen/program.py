"""What the functions of one program share: declarations, globals and metadata."""

from __future__ import annotations

from typing import NamedTuple

from llvmlite import ir

from toyc.backend.codegen.abi import (
    ARRAY_HEADER_SIZE,
    CELL_ALIGNMENT,
    MAX_LENGTH,
    RUNTIME_FUNCTIONS,
)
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
    register_type,
)
from toyc.backend.codegen.statics import Statics
from toyc.backend.plan.effort import is_too_large_to_optimise
from toyc.backend.plan.hidden_parameters import Allocations
from toyc.backend.plan.layout import Layouts, Leaf
from toyc.backend.plan.partition_text import Partition
from toyc.backend.plan.symbols import plain_name
from toyc.backend.targets import Target
from toyc.ir import opcodes as op
from toyc.ir.module import Function, Global, Instr
from toyc.ir.types import Type


class ClosureCode(NamedTuple):
    """A function, and how many of its parameters a closure binds."""

    function: Function
    bound: int


class GlobalStorage(NamedTuple):
    variable: LlvmValue
    ready: LlvmValue
    """The address of a flag that `init_global` sets."""


def _frame_attributes(target: Target, debug: bool) -> list[str]:
    attributes, conventions = ["nounwind"], target.conventions
    if conventions.probes_stack:
        attributes.append('"probe-stack"="inline-asm"')
    if debug or conventions.unwind_tables:
        attributes.append("uwtable")
    if debug or conventions.frame_pointers:
        attributes.append(f'"frame-pointer"="{"all" if debug else "non-leaf"}"')
    return attributes


class Program:
    def __init__(self, partition: Partition) -> None:
        self.module = module = partition.module
        self.target = target = partition.target
        self.file = partition.file
        self.plans = partition.plan.functions
        self.c_plan = partition.plan.c
        self.has_backtraces = partition.plan.has_backtraces
        self.library = library = partition.library
        self.runtime_prefix = library.runtime_prefix if library else ""
        self.llvm = ir.Module(plain_name(self.file), context=ir.Context())
        self.llvm.triple = target.triple
        self.size_type = ir.IntType(8 * target.pointer_size)
        self.layouts = Layouts(module.types, target)
        self.statics = Statics(self.llvm, partition)
        self.thunks: dict[ClosureCode, LlvmFunction] = {}
        self.length_range = self.llvm.add_metadata([I64(0), I64(MAX_LENGTH + 1)])
        self._alias_tags: dict[str, Metadata] = {}
        self._promises: dict[Leaf, list[tuple[str, Metadata]]] = {}
        self._allocations = Allocations(self.layouts, self.c_plan.calls_back)
        self.frame_attributes = _frame_attributes(target, partition.debug)

        symbols = partition.global_symbols
        self.globals = {each: self._global(each, symbols[each]) for each in module.globals}
        self.functions = {each: self._declare_function(each) for each in module.functions}

    def may_collect(self, instr: Instr) -> bool:
        if instr.op is op.CALL and isinstance(instr.subject, Function):
            return self.plans[instr.subject].takes_roots
        return self._allocations.allocates(instr)

    # ---- Signatures

    def result_type(self, type: Type) -> LlvmType:
        types = [*map(register_type, self.layouts.of(type).leaves)]
        return ir.LiteralStructType(types) if len(types) > 1 else types[0] if types else VOID

    def _new_function(
        self, symbol: str, hidden: dict[str, LlvmType], code: ClosureCode
    ) -> LlvmFunction:
        """One that takes the hidden parameters, and then those that the code leaves unbound."""
        source, bound = code
        leaves = [
            leaf for each in source.params[bound:] for leaf in self.layouts.of(each.type).leaves
        ]
        types = [*hidden.values(), *map(register_type, leaves)]
        signature = ir.FunctionType(self.result_type(source.result), types)
        function = ir.Function(self.llvm, signature, symbol)
        function.linkage = "internal"
        add_attributes(function.attributes, self.frame_attributes)
        if self.plans[source].is_recursive:
            # Endless recursion must end in a panic at every level, not become an endless loop.
            add_attributes(function.attributes, ['"disable-tail-calls"="true"'])
        for argument, name in zip(function.args, hidden, strict=False):
            argument.name = name
        for argument, leaf in zip(function.args[len(hidden) :], leaves, strict=True):
            if leaf.never_null:
                argument.attributes.add("nonnull")
            if leaf.readable:
                argument.attributes.dereferenceable = leaf.readable
                argument.attributes.align = CELL_ALIGNMENT
        return function

    def _declare_function(self, function: Function) -> LlvmFunction:
        plan, hidden = self.plans[function], {}
        if plan.takes_roots:
            hidden["roots"] = POINTER
        if plan.takes_site:
            hidden["site"] = I64
        declared = self._new_function(plan.symbol, hidden, ClosureCode(function, 0))
        declared.linkage = plan.linkage
        if plan.is_never_inlined:
            declared.attributes.add("noinline")
        if not plan.is_optimised or is_too_large_to_optimise(function):
            add_attributes(declared.attributes, ["noinline", "optnone"])
        return declared

    def thunk(self, code: ClosureCode) -> LlvmValue:
        """The address that such a closure holds. `calls.define_thunk` writes the body."""
        if code not in self.thunks:
            symbol = self.statics.symbol("thunk", code.function.name)
            hidden = {"roots": POINTER, "closure": POINTER}
            self.thunks[code] = self._new_function(symbol, hidden, code)
        return address_of(self.thunks[code])

    # ---- Functions outside the program

    def c_function(self, symbol: str, type: LlvmType) -> Callee:
        """Externs may give one symbol several signatures, so each call states its own."""
        declared = self.llvm.globals.get(symbol)
        if declared is None:
            declared = ir.Function(self.llvm, type, symbol)
            declared.attributes.add("nounwind")
        return Callee(declared, type)

    def runtime_function(self, name: str) -> LlvmFunction:
        symbol = self.runtime_prefix + name
        if symbol not in self.llvm.globals:
            result, parameters, attributes, collects, gives_array = RUNTIME_FUNCTIONS[name]
            self.c_function(symbol, ir.FunctionType(result, [POINTER] * collects + [*parameters]))
            add_attributes(self.llvm.globals[symbol].attributes, attributes)
            if gives_array:  # So LLVM may read its length early, out of a loop or a branch.
                promises = self.llvm.globals[symbol].return_value.attributes
                promises.dereferenceable, promises.align = ARRAY_HEADER_SIZE, CELL_ALIGNMENT
        return self.llvm.globals[symbol]

    def runtime_variable(self, name: str) -> LlvmValue:
        symbol = self.runtime_prefix + name
        return address_of(self.llvm.globals.get(symbol) or self.statics.shared(symbol, I8))

    # ---- Memory

    def _global(self, source: Global, symbol: str) -> GlobalStorage:
        size = self.layouts.of(source.type).size
        variable = self.statics.state(symbol, ir.ArrayType(I8, size)(None))
        ready = self.statics.state(f"ready.{symbol}", I8(0))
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
