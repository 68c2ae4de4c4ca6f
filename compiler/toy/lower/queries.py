"""How the lowering of one function asks for what the whole program shares.

A query makes its answer once, when it is first asked. Its arguments are things of the source, which
the database can name. So the queries that a function asked, put again in the same order, leave the
module just as lowering that function would.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

if TYPE_CHECKING:
    from toyc.compiler.toy.lower.unit import Unit

Question = tuple[str, tuple[Any, ...]]
"""The name of a query, and its arguments."""

QUERIES: dict[str, Callable[..., Any]] = {}

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")


def query(
    make: Callable[Concatenate[Unit, _Arguments], _Answer],
) -> Callable[Concatenate[Unit, _Arguments], _Answer]:
    name = make.__name__
    assert name not in QUERIES

    def ask(unit: Unit, /, *arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Answer:
        question, log = (name, arguments), unit.log
        log[question] = None
        answer: _Answer | None = unit.answers.get(question)
        if answer is None:
            unit.log = {}  # What it asks in turn may differ another time, and will be asked anew.
            answer = unit.answers[question] = make(unit, *arguments, **named)
            unit.log = log
        return answer

    QUERIES[name] = ask
    return ask
