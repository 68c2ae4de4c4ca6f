"""What the generator knows at one place in the program that it is writing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple, TypeVar

from fuzz.model import tree
from fuzz.model.types import UNIT, Declaration, T, Type, meets

_Item = TypeVar("_Item")


class Variable(NamedTuple):
    type: Type
    mutable: bool = False


@dataclass
class Draft:
    """What all the scopes of one program share."""

    random: Random
    features: frozenset[str] = frozenset()
    types: list[Type] = field(default_factory=list)
    declarations: list[Declaration] = field(default_factory=list)
    functions: list[tree.Function] = field(default_factory=list)
    globals: dict[str, Variable] = field(default_factory=dict)
    """The variables that a function can see."""
    zero: str = "zero"
    """A global that is 0, though no compiler can know it."""
    names_made: int = 0


@dataclass
class Scope:
    draft: Draft
    types: Sequence[Type]
    """The types that code here should keep to."""
    variables: dict[str, Variable] = field(default_factory=dict)
    own: set[str] = field(default_factory=set)
    """The names that cannot be declared here again."""
    result: Type | None = None
    """The type of the enclosing function's result."""
    in_loop: bool = False
    in_defer: bool = False
    in_module: bool = False
    nesting: int = 0
    """How many blocks and functions lie around this one."""

    @property
    def random(self) -> Random:
        return self.draft.random

    def has(self, feature: str) -> bool:
        return feature in self.draft.features

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, items: Iterable[_Item]) -> _Item:
        return self.random.choice(list(items))

    def pick_type(self, bound: Type = T) -> Type:
        return self.pick([type for type in self.types if meets(type, bound)])

    def pick_result(self) -> Type:
        return UNIT if self.chance(0.1) else self.pick_type()

    def first_of(self, weights: dict[Callable[..., _Item | None], float], *given: object) -> _Item:
        """Call makers, drawn by weight, until one finds that it can make something here."""
        while True:
            [maker] = self.random.choices(list(weights), list(weights.values()))
            if (made := maker(self, *given)) is not None:
                return made

    def new_name(self, stem: str) -> str:
        self.draft.names_made += 1
        return f"{stem}{self.draft.names_made}"

    def declare(self, type: Type, mutable: bool = False, name: str = "") -> str:
        name = name or self.new_name("v")
        self.variables[name] = Variable(type, mutable)
        self.own.add(name)
        return name

    def inner(self) -> Scope:
        return replace(self, variables=dict(self.variables), own=set(), nesting=self.nesting + 1)

    def loop_body(self) -> Scope:
        return replace(self.inner(), in_loop=True)

    def deferred(self) -> Scope:
        return replace(self.inner(), result=None, in_loop=False, in_defer=True)

    def without_jumps(self) -> Scope:
        """For the head of a loop, where it would be unclear which loop a `break` leaves."""
        return replace(self, in_loop=False)
