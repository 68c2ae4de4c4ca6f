"""How large a program's types and patterns may grow, so that checking always ends soon."""

from __future__ import annotations

from typing import NoReturn

from toyc.compiler.diagnostics import CompileError, Reporter
from toyc.compiler.source import Span
from toyc.compiler.toy.typed.types import Type

TYPE_SIZE = 10_000
"""Parts of one type, written out."""
TYPE_DEPTH = 500
VALUE_SIZE = 100_000
"""Numbers and references that one value holds directly, in its tuples, structs and enums."""
INSTANCES = 100_000
"""Generic functions and types, counted once for each set of type arguments."""
INSTANCE_PARTS = 10_000_000
"""Parts of the types in all those instances and their bodies together."""
MATCH_STEPS = 2_000_000
"""Patterns looked at to find whether one `match` covers every value."""


class TypeTooLargeError(Exception):
    """Raised where no span is at hand. Whoever has one catches it and calls `give_up`."""


def check_size(type: Type) -> Type:
    if type.size > TYPE_SIZE or type.depth > TYPE_DEPTH:
        raise TypeTooLargeError
    return type


def give_up(report: Reporter, span: Span) -> NoReturn:
    """End the check, since whatever comes next would meet the same type."""
    report.error(
        span,
        "a type here is too large",
        help=f"a type may have {TYPE_SIZE:,} parts and be nested {TYPE_DEPTH} deep",
    )
    raise CompileError(report.diagnostics)
