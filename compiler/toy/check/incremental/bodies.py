"""Leaving out the check of a body that has passed before, in the same surroundings.

Only a body without any diagnostic gets a record, so each error and warning is found afresh. The
record holds the little that checking a body does to the rest of the program.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from toyc.compiler.database import digest
from toyc.compiler.toy.check.incremental.catalogue import Catalogue
from toyc.compiler.toy.check.incremental.signatures import mentions
from toyc.compiler.toy.check.infer.limits import TypeTooLargeError
from toyc.compiler.toy.check.infer.unification import resolve
from toyc.compiler.toy.check.resolve.namespace import Binding, Namespace
from toyc.compiler.toy.check.session import Session
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed.declarations import Function

_Marks = Sequence[bool]
"""What bodies have done to a top-level variable: made it global, assigned it, and read it."""


class _Surroundings(NamedTuple):
    fingerprint: str
    visible: list[Binding]
    """The top-level variables that it may use."""
    below: list[str]
    """The names of those that it may mention, but are declared further down."""


def check_unless_known(session: Session, namespace: Namespace, function: Function) -> None:
    """Give a function its body, or else leave `make_body` fit to be called later."""
    check, catalogue = function.make_body, session.catalogue
    assert check is not None
    node = namespace.definitions.get(function)
    if not (catalogue and node and (known := _surroundings(catalogue, namespace, function, node))):
        function.body = check()
        return
    function.fingerprint = known.fingerprint
    main = namespace.symbols.get("main")
    if record := catalogue.database.get(known.fingerprint):
        function.make_body = partial(namespace.without, known.below, check)
    else:
        diagnostics, mentioned = len(session.report.diagnostics), session.mentioned
        before = [_exchange_marks(each, (False, False, False)) for each in known.visible]
        session.mentioned = set()
        function.body = check()
        record = main in session.mentioned, [*map(_exchange_marks, known.visible, before)]
        session.mentioned = mentioned
        if len(session.report.diagnostics) == diagnostics:
            catalogue.database.put(known.fingerprint, record)

    mentions_main, marks = record
    if mentions_main and isinstance(main, Function):
        session.mentioned.add(main)
    for binding, (is_global, is_assigned, is_read) in zip(known.visible, marks, strict=True):
        binding.variable.is_global |= is_global
        binding.variable.is_assigned |= is_assigned
        binding.is_read |= is_read


def _exchange_marks(binding: Binding, marks: _Marks) -> _Marks:
    variable = binding.variable
    old = variable.is_global, variable.is_assigned, binding.is_read
    variable.is_global, variable.is_assigned, binding.is_read = marks
    return old


def _surroundings(
    catalogue: Catalogue, namespace: Namespace, function: Function, node: ast.Function
) -> _Surroundings | None:
    """None if it has a syntax error, or may use a variable whose type is still being inferred."""
    source, start, end = node.span
    if any(start < each.end and each.start < end for each in namespace.file.broken):
        return None
    items, variables, imports = mentions(namespace, node.span.text)
    facts: list[object] = [source.name, source.locate(start)[1], node.span.text, imports]
    facts += map(catalogue.signatures.digest, items)
    if function.owner:
        facts += function.owner.name, catalogue.digests_of(function.owner)
    visible: dict[Binding, None] = {}
    below = []
    for module, name in variables:
        if not isinstance(binding := module.symbols.get(name), Binding):
            facts.append(name)
            below += [name] if module is namespace else []
            continue
        try:
            type = resolve(binding.variable.type)
        except TypeTooLargeError:
            return None
        if type.is_open:
            return None
        traits = name in module.public, binding.variable.is_mutable, binding.has_initialiser
        facts += module.module.source.name, name, traits, catalogue.described([type], function)
        visible[binding] = None
    return _Surroundings(digest(facts), [*visible], below)
