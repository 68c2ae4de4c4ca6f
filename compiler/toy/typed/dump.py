"""The typed tree as text: one node a line, with its type and its place."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from toyc.compiler.parsing.tokens import printable
from toyc.compiler.source import Span
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import (
    Enum,
    Function,
    Interface,
    Program,
    Record,
    Variable,
)
from toyc.compiler.toy.typed.types import Type, TypeParameter
from toyc.compiler.toy.typed.walk import Node, children

_ESCAPES = {b"\\": rb"\\", b'"': rb"\"", b"\n": rb"\n", b"\t": rb"\t", b"\r": rb"\r"}
_NEEDS_ESCAPE = re.compile(b"|".join(map(re.escape, _ESCAPES)))


def dump_typed(program: Program) -> str:
    """The user's modules, in the order in which they run."""
    dump = _Dump()
    for module in program.modules:
        dump.lines.append(f"module {module.name}  @{module.top_level.span.source.name}:1:1")
        for alias in module.aliases:
            heading = alias.name + _generics(alias.type_parameters)
            dump.line(1, f"type {heading} := {alias.type}", alias.span)
        for declaration in module.types:
            dump.type(declaration)
        for function in module.functions:
            dump.function(function, 1)
        for name, panics, function in module.tests:
            outcome = "" if panics is None else f" panics {_constant(panics)}"
            dump.line(1, f"test {_constant(name)}{outcome}", function.span)
            dump.nodes(children(function.body), 2)
        dump.line(1, "top level", module.top_level.span)
        dump.nodes(children(module.top_level.body), 2)
    if program.main:
        dump.nodes([program.main], 2)
    return "".join(f"{line}\n" for line in dump.lines)


class _Dump:
    def __init__(self) -> None:
        self.lines: list[str] = []

    def line(self, depth: int, text: str, span: Span) -> None:
        line, column = span.source.locate(span.start)
        self.lines.append(f"{'  ' * depth}{text}  @{line}:{column}")

    def type(self, declaration: Record | Enum | Interface) -> None:
        heading = declaration.name + _generics(declaration.type_parameters)
        if declaration.interfaces:
            heading += f": {_listed(interface.name for interface in declaration.interfaces)}"
        match declaration:
            case Record():
                keyword = "class" if declaration.is_class else "struct"
                keyword = f"extern {keyword}" if declaration.is_extern else keyword
                self.line(1, f"{keyword} {heading}", declaration.span)
                for field in declaration.fields:
                    self.line(2, f"{field.name}: {field.c_type}", field.span)
                    self.nodes(children(field.default.body) if field.default else [], 3)
            case Enum():
                self.line(1, f"enum {heading}", declaration.span)
                for variant in declaration.variants:
                    self.line(2, _applied(variant.name, variant.payload), variant.span)
            case Interface():
                self.line(1, f"interface {heading}", declaration.span)
        for function in declaration.functions.values():
            self.function(function, 2)

    def function(self, function: Function, depth: int) -> None:
        inherited = len(function.owner.type_parameters) if function.owner else 0
        marker = "extern " if function.is_extern else "export " if function.c_type else ""
        parameters = [*map(_variable, function.parameters), *["..."] * function.is_variadic]
        heading = (
            f"{marker}def {function.name}"
            f"{_generics(function.type_parameters[inherited:])}"
            f"({_listed(parameters)}) -> {function.result}"
        )
        self.line(depth, heading, function.span)
        if function.make_body:
            self.nodes(children(function.body), depth + 1)

    def nodes(self, nodes: Sequence[Node], depth: int) -> None:
        for node in nodes:
            if isinstance(node, tree.Evaluate):
                node = node.value
            type = f" : {node.type}" if isinstance(node, tree.Expression) else ""
            self.line(
                depth, f"{node.__class__.__name__} {_detail(node)}".rstrip() + type, node.span
            )
            self._parts(node, depth + 1)

    def _parts(self, node: Node, depth: int) -> None:
        match node:
            case tree.Arithmetic():
                self.nodes([node.first], depth)
                for step in node.steps:
                    self.line(depth, step.operator, step.span)
                    self.nodes([step.operand], depth + 1)
            case tree.Match():
                self.nodes([node.subject], depth)
                for pattern, guard, body in node.arms:
                    self.line(depth, f"{_pattern(pattern)} {'if' if guard else '=>'}", pattern.span)
                    self.nodes([guard, body] if guard else [body], depth + 1)
            case _:
                self.nodes(children(node), depth)


def _detail(node: Node) -> str:
    """What a node says besides its kind, its type and its children."""
    match node:
        case tree.Constant():
            return _constant(node.value)
        case tree.Read():
            return node.variable.name
        case tree.Call() | tree.FunctionValue():
            arguments = f"[{_listed(node.type_arguments)}]" if node.type_arguments else ""
            return node.function.full_name + arguments
        case tree.InterfaceCall():
            return node.method.full_name
        case tree.BuiltinCall():
            return node.name
        case tree.Lambda():
            captures = (
                f" captures {_listed(v.name for v in node.captures)}" if node.captures else ""
            )
            return f"({_listed(map(_variable, node.parameters))}){captures}"
        case tree.Format():
            return " ".join(_constant(p) if isinstance(p, bytes) else _hole(p) for p in node.parts)
        case tree.MakeRecord():
            return " ".join(f".{index}" for index, _ in node.fields)
        case tree.MakeVariant():
            return node.variant.name
        case tree.Unary() | tree.Compare() | tree.Logical():
            return node.operator
        case tree.Member():
            return f".{node.index}"
        case tree.Slice():
            return f"{'start' if node.start else ''}..{'end' if node.end else ''}"
        case tree.Block() | tree.While() if node.diverges:
            return "(diverges)"
        case tree.Matches() | tree.LetElse():
            return _pattern(node.pattern)
        case tree.Declare():
            return _pattern(node.binder)
        case tree.Assign() if not isinstance(node.target, tree.Expression):
            return _target(node.target)
        case tree.Update():
            return f"{node.step.operator}="
        case tree.ForRange():
            return f"{_pattern(node.binder)} in {'..=' if node.inclusive else '..'}"
        case tree.ForEach():
            return _listed(_pattern(p) if p else "_" for p in (node.key, node.value))
    return ""


def _pattern(pattern: tree.Pattern) -> str:
    match pattern:
        case tree.Bind(variable):
            return _variable(variable)
        case tree.Equals(value):
            return _constant(value)
        case tree.InRange(low, high):
            return f"{low}..={high}"
        case tree.TuplePattern(elements):
            return f"({_listed(map(_pattern, elements))})"
        case tree.VariantPattern(variant, payload):
            return _applied(variant.name, [_pattern(part) for part in payload])
        case tree.Alternatives(options):
            return " | ".join([_pattern(option) for option in options])
    return "_"


def _target(target: tree.Target) -> str:
    if isinstance(target, list):
        return f"({_listed(map(_target, target))})"
    return "place" if target else "_"


def _variable(variable: Variable) -> str:
    storage = "global " if variable.is_global else "captured " if variable.is_captured else ""
    return f"{storage}{'var ' if variable.is_mutable else ''}{variable.name}: {variable.type}"


def _constant(value: bool | int | float | bytes) -> str:
    if isinstance(value, bytes):
        text = _NEEDS_ESCAPE.sub(lambda found: _ESCAPES[found[0]], value)
        return f'"{printable(text.decode(errors="backslashreplace"))}"'
    return str(value).lower()


def _hole(hole: tree.Hole) -> str:
    """Its value, width and precision are its node's children."""
    width, precision = "{}" if hole.width else "", ".{}" if hole.precision else ""
    spec = f"{hole.align or ''}{'0' * hole.zero}{width}{',' * hole.grouped}{precision}"
    spec += hole.style or ""
    return f"{{:{spec}}}" if spec else "{}"


def _generics(parameters: Sequence[TypeParameter]) -> str:
    written = []
    for parameter in parameters:
        bounds = " + ".join(b if isinstance(b, str) else b.name for b in parameter.bounds)
        written.append(f"{parameter}: {bounds}" if bounds else parameter.name)
    return f"[{_listed(written)}]" if written else ""


def _applied(name: str, parts: Sequence[Type | str]) -> str:
    return f"{name}({_listed(parts)})" if parts else name


def _listed(parts: Iterable[Type | str]) -> str:
    return ", ".join([str(part) for part in parts])
