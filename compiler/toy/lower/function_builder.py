"""The state of lowering one function body."""

from __future__ import annotations

from typing import TYPE_CHECKING

from toyc.compiler.parsing.fields import Fields
from toyc.compiler.source import Span
from toyc.compiler.toy.lower.unit import Unit
from toyc.compiler.toy.typed import declarations as source
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed import types as toy
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.builder import Builder
from toyc.ir.module import Block, Subject
from toyc.ir.opcodes import Opcode
from toyc.ir.values import Origin, Value, Var

if TYPE_CHECKING:
    from toyc.compiler.toy.lower.functions import TailCallEntries, TailCallEntry


class Exit(Fields):
    """Where a jump goes, and how many `defer`s are still open there."""

    target: Block
    cleanups: int


class Loop(Fields):
    """Where `continue` and `break` go."""

    next: Exit
    done: Exit


class Cleanup(Fields):
    """A `defer` whose block is still open."""

    body: tree.Block
    ways: dict[Exit | None, Block]
    """The block that each jump out has gone to first. None stands for a return."""
    result: Var | None
    """Holds what is being returned."""
    retained: int
    """How many of the builder's had their values at the `defer`."""


class FunctionBuilder:
    def __init__(
        self,
        unit: Unit,
        builder: Builder,
        enclosing: source.Function | None = None,
        given: toy.Substitution | None = None,
    ) -> None:
        self.unit = unit
        self.builder = builder
        self.enclosing = enclosing
        """The `def` or top level in which the code stands, however deep in lambdas."""
        self.given = given or {}
        """What its type parameters stand for."""
        self.entries: TailCallEntries | None = None
        """Where self tail calls go. Only a `def` has them."""
        self.itself: tuple[source.Variable, TailCallEntry] | None = None
        """The same for a local `def`, with its name."""
        self.loops: list[Loop] = []
        self.cleanups: list[Cleanup] = []
        self.scopes: list[Span] = []
        self.homes: dict[source.Variable, Var] = {}
        """What holds each local variable, or else the cell that holds it."""
        self.retained: list[Var] = []
        """The variables in scope that `retention` asks each call to keep."""
        self._to_retain: dict[Span, list[Var]] = {}
        self._assigned: set[Value] = set()

    def at(self, span: Span) -> Builder:
        """The builder, set to give its instructions the position of `span`."""
        self.builder.position = span.position
        return self.builder

    def block(self, label: str) -> Block:
        return self.builder.function.new_block(label)

    def open_loop(self, next: Block, done: Block) -> None:
        self.loops.append(Loop(Exit(next, len(self.cleanups)), Exit(done, len(self.cleanups))))

    def temporary(self, type: tac.Type, name: str = "") -> Var:
        return self.builder.function.new_var(type, name)

    # ---- Types

    def concrete(self, type: toy.Type) -> toy.Type:
        return toy.substitute(type, self.given)

    def all_concrete(self, types: tuple[toy.Type, ...]) -> tuple[toy.Type, ...]:
        return tuple(map(self.concrete, types))

    def lower(self, type: toy.Type) -> tac.Type:
        if type.is_generic:
            type = self.concrete(type)
        if isinstance(type, toy.BasicType):
            return tac.PRIMITIVE_TYPES[type.name]
        return self.unit.type(type)

    def variant(self, enum: toy.Type, index: int) -> tac.Variant:
        return self.unit.variant(self.concrete(enum), index)

    # ---- Variables

    def has_cell(self, variable: source.Variable) -> bool:
        """Whether closures share the variable, so that it lives in an object of its own."""
        if not (variable.is_captured and variable.is_assigned and self.enclosing):
            return False
        return variable in self.unit.shared_in(self.enclosing)

    def declare(self, variable: source.Variable, scope: Span) -> Var:
        """The home of a local variable. The sides of a `|` pattern each ask for the same one."""
        if variable not in self.homes:
            type = self.lower(variable.type)
            if self.has_cell(variable):
                type = self.unit.cell(self.concrete(variable.type))
            last_line, _ = scope.source.locate(max(scope.start, scope.end - 1))
            origin = Origin(
                variable.name, variable.span.position, last_line, self.has_cell(variable)
            )
            home = self.homes[variable] = self.builder.function.new_var(type, variable.name, origin)
            if variable.is_assigned and not self.has_cell(variable):
                self._assigned.add(home)
            if self.unit.retention.is_kept(self.concrete(variable.type)):
                self._to_retain.setdefault(scope, []).append(home)
        return self.homes[variable]

    def retain_declared(self, scope: Span) -> None:
        """Call this where all that has been declared for a scope has its value."""
        if self._to_retain:
            self.retained += self._to_retain.pop(scope, ())

    def call(self, opcode: Opcode, *args: Value, subject: Subject, into: Var | None) -> Value:
        """Emit a call of any kind."""
        result = self.builder.emit(opcode, *args, subject=subject, into=into)
        if self.retained:
            self.builder.emit(op.KEEP, *self.retained)
        return result

    def may_change(self, value: Value) -> bool:
        """Whether the value is a variable that the program assigns."""
        return value in self._assigned

    def snapshot(self, value: Value) -> Value:
        """The value as it is now, safe from later assignments."""
        return self.builder.emit(op.COPY, value) if self.may_change(value) else value
