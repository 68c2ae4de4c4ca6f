"""Making a failing program as small as it can be while it still fails."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from fuzz.generator.expressions import plainest
from fuzz.model import tree
from toyc.compiler.reducer import search

_Node = TypeVar("_Node", bound=tree.Node)


def shrink(program: tree.Program, still_fails: Callable[[tree.Program], bool]) -> tree.Program:
    """Many of the programs that `still_fails` is given are not valid."""
    return search.shrink(program, _smaller, lambda each: each if still_fails(each) else None)


def _smaller(node: _Node) -> Iterator[_Node]:
    """The node with one change somewhere inside it, the boldest changes first."""
    for name, held in vars(node).items():
        for changed in _changes(held):
            yield replace(node, **{name: changed})


def _changes(held: Any) -> Iterator[Any]:
    if type(held) is tuple:
        for run in search.runs(len(held)):
            if not any(isinstance(each, str | int | tree.Pattern) for each in held[run]):
                yield (*held[: run.start], *held[run.stop :])
        for index in reversed(range(len(held))):
            for parts in _stand_ins(held[index]):
                yield (*held[:index], *parts, *held[index + 1 :])
        for index in reversed(range(len(held))):
            for changed in _changes(held[index]):
                yield (*held[:index], changed, *held[index + 1 :])
    elif isinstance(held, tree.Node):
        if isinstance(held, tree.Expr):
            yield from _simpler(held)
        yield from _smaller(held)


def _stand_ins(item: object) -> Iterator[tuple[Any, ...]]:
    """What might take the place of an item in a list."""
    match item:
        case tree.If(_, body, otherwise):
            yield from (body, otherwise)
        case tree.Block(body) | tree.While(_, body) | tree.Defer(body):
            yield body
        case tree.Do(tree.Match(_, _, arms)):
            yield from (arm.body for arm in arms)


def _simpler(expr: tree.Expr) -> Iterator[tree.Expr]:
    inside = list(expr.walk())[1:]
    if (plain := plainest(expr.type)) and sum(1 for _ in plain.walk()) <= len(inside):
        yield plain
    yield from (each for each in inside if isinstance(each, tree.Expr) and each.type == expr.type)
