"""Making sure that the program needs only so many instances of its generics.

A generic is compiled once for each set of type arguments, so `def f[T](x: T) { f([x]); }` would
be compiled for ever. This follows every instance as lowering will, until none is new or one is
too large. Only types are handled, and each body is looked at once, so it costs little.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from toyc.compiler.diagnostics import Reporter
from toyc.compiler.parsing.fields import Fields
from toyc.compiler.source import Span
from toyc.compiler.toy.check.infer import limits
from toyc.compiler.toy.check.messages.wording import quote
from toyc.compiler.toy.check.rules.containment import ValueSizes
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import (
    Catalogue,
    Enum,
    Function,
    Interface,
    Program,
    Record,
    type_of,
)
from toyc.compiler.toy.typed.types import (
    BasicType,
    EnumType,
    InterfaceType,
    RecordType,
    Type,
    bind,
    contents,
    is_class,
    substitute,
)
from toyc.compiler.toy.typed.walk import bound_by, walk


class _Need(NamedTuple):
    """A function with its type arguments; an interface's method with the type of its receiver;
    or the layout or the printing of one type."""

    what: Function | Literal["layout", "printing"]
    types: tuple[Type, ...]

    @property
    def size(self) -> int:
        return sum(type.size for type in self.types)

    @property
    def generic(self) -> Function | Record | Enum | None:
        """The function or the declared type that this is an instance of, if any."""
        if isinstance(self.what, Function):
            return self.what
        type = self.types[0]
        return type.declaration if isinstance(type, (RecordType, EnumType)) else None


class _Step(Fields):
    need: _Need
    span: Span
    """The last place in the user's code on the way here."""
    cause: _Step | None


def check_instances(report: Reporter, program: Program) -> None:
    """Start from all that is not generic. The program must be free of other errors."""
    types = [declaration for module in program.modules for declaration in module.types]
    functions = [f for m in program.modules for f in (m.top_level, *m.all_functions)]
    functions = [f for f in functions if f.make_body or not isinstance(f.owner, Interface)]
    plain_types = [t for t in types if not t.type_parameters]
    roots = [_Step(_Need("layout", (type_of(t, ()),)), t.span, None) for t in plain_types]
    if len(plain_types) < len(types) or any(f.type_parameters for f in functions):
        roots += [_Step(_Need(f, ()), f.span, None) for f in functions if not f.type_parameters]
        if main := program.main:
            roots += [_Step(need, main.span, None) for need in _needs_of_expression(main)]
    _Search(report, program.catalogue).run(roots)


class _Search:
    def __init__(self, report: Reporter, catalogue: Catalogue | None) -> None:
        self._report = report
        self._catalogue = catalogue
        self._needs_of_body: dict[Function, dict[_Need, Span]] = {}

    def run(self, roots: list[_Step]) -> None:
        seen: dict[_Need, Span] = {}
        waiting = roots[::-1]
        parts = 0
        while waiting:
            step = waiting.pop()
            if step.need in seen:
                continue
            seen[step.need] = step.span
            try:
                for type in step.need.types:
                    limits.check_size(type)
            except limits.TypeTooLargeError:
                self._report_growth(step)
                return
            for need, span in reversed(self._following(step.need)):
                parts += need.size
                waiting.append(_Step(need, span or step.span, step))
            if len(seen) > limits.INSTANCES + len(roots) or parts > limits.INSTANCE_PARTS:
                self._report.error(
                    step.span,
                    "the program needs too many instances of its generics",
                    f"there may be {limits.INSTANCES:,}, "
                    f"whose types have {limits.INSTANCE_PARTS:,} parts in all",
                )
                return
        sizes = ValueSizes(self._report)
        for need, span in seen.items():
            if need.what == "layout":
                sizes.check(need.types[0], span)

    def _following(self, need: _Need) -> list[tuple[_Need, Span | None]]:
        what, types = need
        if not isinstance(what, Function):
            return [(inner, None) for inner in _needs_of_type(what, types[0])]
        if isinstance(what.owner, Interface) and types:
            receiver = types[0]
            if isinstance(receiver, (RecordType, EnumType)):
                return [
                    (_Need(receiver.declaration.functions[what.name], receiver.arguments), None)
                ]
            return []
        if what.is_extern:
            # The primitive `show` is how the library prints a value of the user's.
            return [(_Need("printing", types), None)] if types and what.name == "show" else []
        if what not in self._needs_of_body:
            self._needs_of_body[what] = self._known_needs_of_body(what)
        given = bind(what.type_parameters, types)
        return [
            (
                _Need(inner.what, tuple([substitute(type, given) for type in inner.types])),
                None if what.module.is_library else span,
            )
            for inner, span in self._needs_of_body[what].items()
        ]

    def _known_needs_of_body(self, function: Function) -> dict[_Need, Span]:
        catalogue = self._catalogue
        if not (catalogue and (key := catalogue.key("needs", function))):
            return _needs_of_body(function)
        source, at, _ = function.span
        if (record := catalogue.database.get(key)) is None:
            needs = _needs_of_body(function).items()
            rows = [(*need, span.start - at, span.end - at) for need, span in needs]
            catalogue.database.put(key, record := catalogue.encode(rows, function))
        return {
            _Need(what, types): Span(source, at + start, at + end)
            for what, types, start, end in catalogue.decode(record, function)
        }

    def _report_growth(self, last: _Step) -> None:
        chain = [last]
        while cause := chain[-1].cause:
            chain.append(cause)
        chain.reverse()
        turns: dict[object, list[int]] = {}
        for index, step in enumerate(chain):
            if step.need.generic:
                turns.setdefault(step.need.generic, []).append(index)
        indices = max(turns.values(), key=len, default=[])
        if len(indices) < 3 or chain[indices[1]].need.size >= chain[indices[2]].need.size:
            limits.give_up(self._report, last.span)
        turn = chain[indices[1] : indices[2] + 1]
        grown = next(
            after for before, after in pairwise(turn) if after.need.size > before.need.size
        )
        examples = ", ".join(_spell(chain[index].need) for index in indices[:3])
        generic = turn[0].need.generic
        is_type_alone = not any(isinstance(step.need.what, Function) for step in turn)
        self._report.error(
            generic.span if generic and is_type_alone else grown.span,
            f"instantiation never ends: it needs {examples} and so on",
            "a generic is compiled once for each set of type arguments, "
            "so it cannot use itself with larger ones",
        )


def _spell(need: _Need) -> str:
    if isinstance(need.what, Function):
        return quote(f"{need.what.full_name}[{', '.join(map(str, need.types))}]")
    return quote(need.types[0])


def _needs_of_type(what: Literal["layout", "printing"], type: Type) -> list[_Need]:
    if what == "printing":
        if isinstance(type, (RecordType, EnumType)) and type.declaration.to_string:
            return [_Need(type.declaration.to_string, type.arguments)]
        parts = () if is_class(type) else contents(type)
    else:
        parts = (*type.arguments, *contents(type))
    return [_Need(what, (part,)) for part in parts if not isinstance(part, BasicType)]


def _needs_of_body(function: Function) -> dict[_Need, Span]:
    needs: dict[_Need, Span] = {}
    for node in walk(function.body):
        if isinstance(node, tree.Expression):
            for need in _needs_of_expression(node):
                needs.setdefault(need, node.span)
        elif isinstance(node, tree.Declare) and node.value is None:
            for variable in bound_by(node.binder):
                needs.setdefault(_Need("layout", (variable.type,)), node.span)
    return needs


def _needs_of_expression(node: tree.Expression) -> Iterator[_Need]:
    printed: list[tree.Expression] = []
    match node:
        case tree.Call() | tree.FunctionValue() if node.type_arguments:
            yield _Need(node.function, node.type_arguments)
        case tree.InterfaceCall():
            yield _Need(node.method, (node.arguments[0].type,))
        case tree.ToInterface(type=InterfaceType(interface)):
            yield from (_Need(m, (node.operand.type,)) for m in interface.functions.values())
            printed = [node.operand]
        case tree.BuiltinCall() if compared := tree.shown_comparison(node):
            printed = [compared.left]
        case tree.BuiltinCall():
            printed = node.arguments
        case tree.Format():
            printed = [part.value for part in node.parts if isinstance(part, tree.Hole)]
        case tree.Try(returns=None):
            printed = [node.operand]
    yield from (_Need("printing", (value.type,)) for value in printed)
    if node.type.arguments:
        yield _Need("layout", (node.type,))
