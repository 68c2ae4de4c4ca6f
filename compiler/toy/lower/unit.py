"""What the functions of one program share while they are lowered."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable
from typing import NamedTuple

from toyc.compiler.toy.lower.effects import Effects
from toyc.compiler.toy.lower.sharing import shared_variables
from toyc.compiler.toy.lower.types import TypeTable
from toyc.compiler.toy.typed import declarations as source
from toyc.compiler.toy.typed import types as toy
from toyc.ir import types as tac
from toyc.ir.module import Extern, Function, Global, Module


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


class Unit:
    """A TAC module in the making. A thing is added to it when it is first asked for."""

    def __init__(self, program: source.Program) -> None:
        self.module = Module()
        self.library = program.library
        self.types = TypeTable(self.module, program)
        self.effects = Effects()
        self.functions: dict[tuple[source.Function | str, tuple[toy.Type, ...]], Function] = {}
        """By source function, or name of a generated one, and type arguments."""
        self.pending: deque[Callable[[], None]] = deque()
        """Each writes the body of a function that has been asked for."""
        self.interfaces: defaultdict[toy.Type, InterfaceUses] = defaultdict(InterfaceUses)
        self._shared: dict[source.Function, set[source.Variable]] = {}
        self._globals: dict[source.Variable, Global] = {}
        self._externs: dict[source.Function, Extern] = {}

    def write_pending(self) -> None:
        while self.pending:
            self.pending.popleft()()

    def shared_in(self, function: source.Function) -> set[source.Variable]:
        if function not in self._shared:
            self._shared[function] = shared_variables(function.body)
        return self._shared[function]

    def global_(self, variable: source.Variable) -> Global:
        if variable not in self._globals:
            assert variable.module is not None
            self._globals[variable] = self.module.add_global(
                self.types.name(variable.module, variable.name),
                self.types.lower(variable.type),
                variable.span.position,
                variable.name,
            )
        return self._globals[variable]

    def extern(self, function: source.Function) -> Extern:
        if function not in self._externs:
            self._externs[function] = self.module.add_extern(
                self.types.name(function.module, function.name),
                [self.types.lower(each.type) for each in function.parameters],
                self.types.lower(function.result),
                function.span.position,
                function.name,
            )
        return self._externs[function]
