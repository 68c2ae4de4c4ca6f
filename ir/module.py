"""The structure of a TAC program: a module of functions, of blocks, of instructions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Final, TypeVar

from toyc.ir.anchors import Anchor
from toyc.ir.names import NameTable
from toyc.ir.position import Position
from toyc.ir.system import SystemFunction
from toyc.ir.types import PRIMITIVE_TYPES, FunctionType, IntType, NamedType, Path, Type, Variant
from toyc.ir.values import Origin, Value, Var

if TYPE_CHECKING:
    from toyc.ir.opcodes import Opcode
    from toyc.ir.packing.functions import Packed

ENTRY_NAME: Final = "start"
"""A program is a call of this function, which takes and gives nothing."""
TOP_LEVEL: Final = "<top level>"

_RESERVED_NAMES: Final = ("true", "false", "inf", "nan", "null", "undef")

_Named = TypeVar("_Named", bound=NamedType)


class Instr:
    """`dest = op subject, args`. Any instruction may drop its result by having no `dest`."""

    __slots__ = ("args", "blocks", "dest", "is_fallback", "op", "path", "position", "subject")

    def __init__(
        self,
        op: Opcode,
        dest: Var | None,
        args: list[Value],
        position: Position,
        subject: Subject = None,
        path: Path = (),
        blocks: Sequence[Block] = (),
        is_fallback: bool = False,
    ) -> None:
        self.op = op
        self.dest = dest
        self.args = args
        self.position = position
        self.subject = subject
        """The type, variant, global, or function of any kind that the instruction names."""
        self.path = path
        self.blocks = list(blocks)
        """Where a terminator goes; or, for a phi, where each of `args` comes from."""
        self.is_fallback = is_fallback
        """Whether it is in the slow copy of a versioned loop. Only remarks care."""

    @property
    def can_panic(self) -> bool:
        """Running out of memory or stack does not count."""
        if self.op.overflows:
            operand = self.args[0].type
            return isinstance(operand, IntType) and operand.signed
        return self.op.panics

    @property
    def has_effect(self) -> bool:
        """Whether the instruction must run even if nothing uses its result."""
        return self.op.writes or self.op.interacts or self.op.ends_block or self.can_panic

    def __repr__(self) -> str:
        return f"<{self.dest} = {self.op} {self.args}>"


class Block:
    """Phis, then ordinary instructions, then one terminator."""

    __slots__ = ("instrs", "label", "stem")

    def __init__(self, label: str, stem: str) -> None:
        self.label = label
        self.stem: Final = stem
        """The label that was asked for."""
        self.instrs: list[Instr] = []

    @property
    def terminator(self) -> Instr:
        return self.instrs[-1]

    @property
    def successors(self) -> list[Block]:
        return self.instrs[-1].blocks

    def __repr__(self) -> str:
        return self.label


class Linkage(Enum):
    INTERNAL = "internal"
    """Only the module's own instructions call it, so an analysis can see every caller."""
    EXTERNAL = "external"
    """C may call it by its source name: with any arguments, after the entry or in a `call_c`."""
    CALLBACK = "callback"
    """The same, but C knows it only by what `c_pointer` gives."""
    KEPT = "kept"
    """It is there to be looked at, so it stays as if any arguments might come to it."""


class Function:
    """The first block is the entry, and nothing jumps to it."""

    def __init__(self, name: str, result: Type, position: Position, source_name: str) -> None:
        self.name: Final = name
        self.result = result
        self.position: Final = position
        self.source_name: Final = source_name
        """The name that was asked for. A copy or a part of a function has that function's."""
        self.linkage = Linkage.INTERNAL
        self.c_type: FunctionType | None = None
        """Its signature as C sees it, if C may call it."""
        self.params: list[Var] = []
        self.packed: Packed | None = None
        """The body, from `set_packed` until something asks for `blocks`."""
        self._var_names = NameTable(_RESERVED_NAMES)
        self._labels = NameTable()

    @cached_property
    def blocks(self) -> list[Block]:
        packed, self.packed = self.packed, None
        return packed.blocks(self.params) if packed else []

    def set_packed(self, packed: Packed) -> None:
        """Replace the parameters and the body. One that nobody looks into is never unpacked."""
        self.params, self.packed = packed.parameters(), packed
        self._var_names, self._labels = NameTable(_RESERVED_NAMES), NameTable()
        vars(self).pop("blocks", None)

    @property
    def size(self) -> int:
        """In instructions."""
        return self.packed.size if self.packed else sum(len(block.instrs) for block in self.blocks)

    def new_var(self, type: Type, name: str = "", origin: Origin | None = None) -> Var:
        """A variable with a name like `name` that no other in this function has."""
        return Var(self._var_names.claim(name), type, name, origin)

    def new_var_like(self, model: Var) -> Var:
        return self.new_var(model.type, model.stem, model.origin)

    def open_to_c(self, linkage: Linkage, c_type: FunctionType) -> None:
        self.linkage, self.c_type = linkage, c_type

    def add_param(self, type: Type, name: str, origin: Origin | None = None) -> Var:
        self.params.append(self.new_var(type, name, origin))
        return self.params[-1]

    def new_block(self, label: str) -> Block:
        """An empty block with a fresh label. The caller gives it a place in `blocks`."""
        return Block(self._labels.claim(label), label)

    def reserve_names(self) -> None:
        assigned = (instr.dest for instr in self.instructions() if instr.dest)
        self._var_names.reserve(each.name for each in (*self.params, *assigned))
        self._labels.reserve(block.label for block in self.blocks)

    def instructions(self) -> Iterator[Instr]:
        return chain.from_iterable(block.instrs for block in self.blocks)

    @property
    def in_library(self) -> bool:
        return self.position.in_library

    @property
    def is_open(self) -> bool:
        """Whether it may have callers that the module does not show."""
        return self.linkage is not Linkage.INTERNAL

    @property
    def shown_name(self) -> str:
        """In a backtrace. A program may have a function of its own that is called `start`."""
        is_entry = self.source_name == self.name.partition(".")[0] == ENTRY_NAME
        return TOP_LEVEL if is_entry else self.source_name

    def __repr__(self) -> str:
        return f"@{self.name}"


@dataclass(slots=True, eq=False)
class Global:
    """A variable of the whole program. It has no value until `init_global` gives it one."""

    name: str
    type: Type
    position: Position
    source_name: str
    """What `check_init` calls it in a panic."""


@dataclass(slots=True, eq=False)
class Extern:
    """A C function. Several may share a symbol, each with its own signature."""

    name: str
    type: FunctionType
    position: Position
    symbol: str
    """Empty if it has none. Then each call's first argument is the function's address."""
    fixed: int | None = None
    """For a variadic function: how many of the parameters come before its `...`."""

    @property
    def c_type(self) -> FunctionType:
        """The signature of the function itself, to which an address is no argument."""
        return FunctionType(self.type.parameters[0 if self.symbol else 1 :], self.type.result)


Subject = Type | Variant | Function | Extern | Global | SystemFunction | None


class Module:
    """A whole program. The first function to ask for `ENTRY_NAME` is its entry."""

    def __init__(self) -> None:
        self.types: list[NamedType] = []
        self.globals: list[Global] = []
        self.externs: list[Extern] = []
        """Each must exist when the program is linked, called or not, so no pass removes one."""
        self.functions: list[Function] = []
        self.anchors: list[Anchor] = []
        """Where items start, if the front end says. Then moving one need not recompile it."""
        self.undef_may_travel = True
        """A front end may deny that an `undef` is ever an argument, a result or what a load gives.
        Passes then need not suspect every value of its type."""
        self._type_names = NameTable((*PRIMITIVE_TYPES, "fn"))
        self._names = NameTable()

    @property
    def entry(self) -> Function:
        return next(each for each in self.functions if each.name == ENTRY_NAME)

    @property
    def exports(self) -> list[Function]:
        """The functions that C may call."""
        return [each for each in self.functions if each.c_type]

    @property
    def named_exports(self) -> list[Function]:
        return [each for each in self.functions if each.linkage is Linkage.EXTERNAL]

    @property
    def c_signatures(self) -> list[FunctionType]:
        called_by_c = (each.c_type for each in self.functions if each.c_type)
        return [*(each.type for each in self.externs), *called_by_c]

    @property
    def roots(self) -> list[Function]:
        """The functions that may run though no instruction names them."""
        return [each for each in self.functions if each.name == ENTRY_NAME or each.is_open]

    @property
    def open_functions(self) -> list[Function]:
        return [each for each in self.functions if each.is_open]

    def unpack(self) -> None:
        for function in self.functions:
            function.blocks  # noqa: B018 (asking is what unpacks)

    def reserve_names(self) -> None:
        """Keep fresh names clear of those of things that were made without asking for one."""
        self._type_names.reserve(each.name for each in self.types)
        for declared in (self.globals, self.externs, self.functions):
            self._names.reserve(each.name for each in declared)
        for function in self.functions:
            function.reserve_names()

    def add_type(self, kind: type[_Named], name: str) -> _Named:
        """A struct, class or enum with a fresh name, and no fields or variants yet."""
        added = kind(self._type_names.claim(name))
        self.types.append(added)
        return added

    def add_function(
        self, name: str, result: Type, position: Position, source_name: str | None = None
    ) -> Function:
        function = Function(self._names.claim(name), result, position, source_name or name)
        self.functions.append(function)
        return function

    def add_global(self, name: str, type: Type, position: Position, source_name: str) -> Global:
        self.globals.append(Global(self._names.claim(name), type, position, source_name))
        return self.globals[-1]

    def add_extern(
        self, name: str, parameters: Iterable[Type], result: Type, position: Position, symbol: str
    ) -> Extern:
        signature = FunctionType(parameters, result)
        self.externs.append(Extern(self._names.claim(name), signature, position, symbol))
        return self.externs[-1]
