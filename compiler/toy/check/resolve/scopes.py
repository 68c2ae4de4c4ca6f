"""The nested scopes of one body."""

from __future__ import annotations

from collections.abc import Iterable

from toyc.compiler.toy.check.infer.unification import ERROR
from toyc.compiler.toy.check.resolve.namespace import Binding, Symbol
from toyc.compiler.toy.check.session import Session
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed.types import TypeParameter


class Scopes:
    """`with scopes:` opens one. A look-up takes the same time however many are open."""

    def __init__(self, session: Session, type_parameters: Iterable[TypeParameter]) -> None:
        self._session = session
        self.visible: dict[str, Symbol] = {p.name: p for p in type_parameters}
        self.bindings: list[Binding] = []
        """Every variable that the body has declared so far."""
        self.latest: dict[str, Binding] = {}
        """The last variable of each name, even if its scope has closed."""
        self._hidden: list[dict[str, Symbol | None]] = []
        """For each open scope, the names that it declares and what they meant outside it."""

    @property
    def is_outermost(self) -> bool:
        return not self._hidden

    def __enter__(self) -> None:
        self._hidden.append({})

    def __exit__(self, *_: object) -> None:
        for name, outer in self._hidden.pop().items():
            if outer is None:
                del self.visible[name]
            else:
                self.visible[name] = outer

    def record(self, binding: Binding) -> None:
        """Note a variable, without making it visible here."""
        self.bindings.append(binding)
        self._session.bindings[binding.variable] = binding
        self._session.index.variables.append(binding.variable)

    def hide(self, name: str) -> None:
        """Until the scope ends, the name stands for what is in error."""
        self._hidden[-1].setdefault(name, self.visible.get(name))
        self.visible[name] = ERROR

    def declare(self, binding: Binding) -> None:
        variable = binding.variable
        self.record(binding)
        outer = self.visible.get(variable.name)
        if variable.name not in self._hidden[-1]:
            self._hidden[-1][variable.name] = outer
        elif isinstance(outer, Binding):
            self._session.declared_twice(
                ast.Name(variable.span, variable.name), outer.variable.span
            )
        self.visible[variable.name] = self.latest[variable.name] = binding
