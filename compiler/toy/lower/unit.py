"""What the functions of one program share while they are lowered."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any, NamedTuple

from toyc.compiler.toy.lower.effects import Effects
from toyc.compiler.toy.lower.queries import Question, query
from toyc.compiler.toy.lower.retention import Retention
from toyc.compiler.toy.lower.sharing import shared_variables
from toyc.compiler.toy.lower.types import TypeTable
from toyc.compiler.toy.typed import declarations as source
from toyc.compiler.toy.typed import types as toy
from toyc.ir import types as tac
from toyc.ir.module import Function, Global, Linkage, Module
from toyc.ir.position import Position


class Dispatcher(NamedTuple):
    """A function that passes an interface value's content on to a function for its type."""

    function: Function
    receiver: int
    """Which parameter is the interface value."""
    target_for: Callable[[toy.Type], Function]
    targets: list[Function]
    """One for each variant so far."""


class InterfaceUses:
    """The types that the program converts to one interface, and what it asks of them."""

    def __init__(self) -> None:
        self.variants: dict[toy.Type, tac.Variant] = {}
        self.dispatchers: list[Dispatcher] = []


class Lifted(NamedTuple):
    """A function that was made from a part of another, such as a lambda."""

    function: Function
    outer: Function
    name: str
    type: toy.FunctionType
    is_callback: bool


class Unit:
    """A TAC module in the making. A thing is added to it when a query first asks for it."""

    def __init__(self, program: source.Program, debug: bool) -> None:
        self.module = Module()
        self.module.undef_may_travel = False  # Ours only fill places that are written before use.
        self.library = program.library
        self.catalogue = program.catalogue
        self.debug = debug
        self.types = TypeTable(self.module, program)
        self.effects = Effects()
        self.retention = Retention(program)
        self.answers: dict[Question, Any] = {}
        self.log: dict[Question | Lifted, None] = {}
        """What the function being lowered has asked for, in order."""
        self.pending: deque[Callable[[], None]] = deque()
        """Each writes the body of a function that has been asked for."""
        self.lambdas: deque[Callable[[], None]] = deque()
        """Likewise, for the lambdas in the function being lowered."""
        self.interfaces: defaultdict[toy.Type, InterfaceUses] = defaultdict(InterfaceUses)
        self._shared: dict[source.Function, set[source.Variable]] = {}

    def forget_body(self, function: source.Function) -> None:
        self._shared.pop(function, None)

    def shared_in(self, function: source.Function) -> set[source.Variable]:
        if function not in self._shared:
            self._shared[function] = shared_variables(function.body)
        return self._shared[function]

    def lift(
        self,
        outer: Function,
        name: str,
        type: toy.FunctionType,
        is_callback: bool,
        position: Position,
    ) -> Function:
        result = self.types.lower(toy.seen(type.result))
        source_name = f"{outer.source_name}.{name}"
        lifted = self.module.add_function(f"{outer.name}.{name}", result, position, source_name)
        if is_callback:
            lifted.open_to_c(Linkage.CALLBACK, self.types.signature(type))
        self.log[Lifted(lifted, outer, name, type, is_callback)] = None
        return lifted

    @query
    def type(self, type: toy.Type) -> tac.Type:
        return self.types.lower(type)

    @query
    def cell(self, content: toy.Type) -> tac.ClassType:
        return self.types.cell(self.types.lower(content))

    @query
    def variant(self, enum: toy.Type, index: int) -> tac.Variant:
        return self.types.enum(enum).variants[index]

    @query
    def global_(self, variable: source.Variable) -> Global:
        assert variable.module is not None
        return self.module.add_global(
            self.types.name(variable.module, variable.name),
            self.types.lower(variable.type),
            variable.span.position,
            variable.name,
        )


def drain(work: deque[Callable[[], None]]) -> None:
    while work:
        work.popleft()()
