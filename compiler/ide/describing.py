"""A definition in words: how it would be declared, and the comment above it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from toyc.compiler.comments import comment_above
from toyc.compiler.toy.check.infer.bounds import bound_name
from toyc.compiler.toy.typed.declarations import (
    Alias,
    Enum,
    Field,
    Function,
    Module,
    Record,
    TypeDeclaration,
    Variable,
    Variant,
)
from toyc.compiler.toy.typed.index import Definition
from toyc.compiler.toy.typed.types import UNIT, FunctionType, TypeParameter

Kind = Literal[
    "variable", "constant", "function", "method", "field", "variant", "struct", "class", "enum",
    "interface", "type", "module", "keyword",
]  # fmt: skip

_DECLARING_WORDS = re.compile(
    r"(?:\s|(?:pub|export|extern|def|let|var|struct|class|enum|interface|type)\b)*"
)
_HEADING = re.compile(r"(?:#!.*\n)?(?://.*\n)+(?=\n)")
_MOST_MEMBERS = 12


class Signature(NamedTuple):
    """Of anything that can be called."""

    head: str
    parameters: Sequence[str]
    tail: str = ""

    def __str__(self) -> str:
        return f"{self.head}({', '.join(self.parameters)}){self.tail}"


BUILT_INS = {
    "print": (Signature("def print", ["values..."]), "Writes a line, with spaces between values."),
    "eprint": (Signature("def eprint", ["values..."]), "As `print`, but to standard error."),
    "write": (Signature("def write", ["values..."]), "Writes the values, and nothing else."),
    "str": (Signature("def str", ["value"], " -> string"), "The text that `print` would write."),
    "panic": (Signature("def panic", ["message: string"]), "Ends the program with status 101."),
    "exit": (Signature("def exit", ["status: int"]), "Ends the program."),
    "assert": (
        Signature("def assert", ["condition: bool", "message: string"]),
        "Panics unless the condition holds. The message may be left out.",
    ),
}


def kind_of(definition: Definition) -> Kind:
    match definition:
        case Variable():
            return "variable"
        case Function(is_expression=True):
            return "constant"
        case Function():
            return "method" if definition.is_method else "function"
        case Field():
            return "field"
        case Variant():
            return "variant"
        case Record():
            return "class" if definition.is_class else "struct"
        case TypeDeclaration():
            return "enum" if isinstance(definition, Enum) else "interface"
    return "module" if isinstance(definition, Module) else "type"


def signature_of(definition: Definition) -> Signature | None:
    match definition:
        case Function(is_expression=False, owner=owner):
            own = definition.type_parameters[len(owner.type_parameters) if owner else 0 :]
            parameters = [
                p.name if p.name == "self" and owner else f"{p.name}: {p.type}"
                for p in definition.parameters
            ]
            result = "" if definition.result == UNIT else f" -> {definition.result}"
            head = f"def {definition.full_name}{_generics(own)}"
            return Signature(head, parameters + ["..."] * definition.is_variadic, result)
        case Record():
            return Signature(definition.name, [*map(declaration_of, definition.fields)])
        case Variant(payload=[_, *_]):
            return Signature(definition.name, [*map(str, definition.payload)])
        case Variable(type=FunctionType(parameters_, result_)):
            tail = "" if result_ == UNIT else f" -> {result_}"
            return Signature(definition.name, [*map(str, parameters_)], tail)
    return None


def declaration_of(definition: Definition) -> str:
    name = definition.name
    match definition:
        case Variable():
            return f"{'var' if definition.is_mutable else 'let'} {name}: {definition.type}"
        case Function(is_expression=True):
            return f"let {name}: {definition.body.type}"
        case Function():
            return str(signature_of(definition))
        case Field():
            return f"{name}: {definition.type}"
        case Variant():
            return f"{definition.enum.name}.{signature_of(definition) or name}"
        case TypeDeclaration():
            head = f"{kind_of(definition)} {name}{_generics(definition.type_parameters)}"
            return f"{head} {{ {_members(definition)} }}"
        case Alias():
            return f"type {name}{_generics(definition.type_parameters)} := {definition.type}"
        case TypeParameter():
            return _generics([definition])[1:-1]
    return f"use {name}"


def comment_of(definition: Definition) -> str:
    source, start, _ = definition.span
    if isinstance(definition, Module):
        heading = _HEADING.match(source.text)
        lines = heading[0].split("\n") if heading else []
        return comment_above(lines, len(lines))
    line, column = source.locate(start)
    is_first = _DECLARING_WORDS.fullmatch(source.text, start - column + 1, start)
    return comment_above(source.lines, line) if is_first else ""


def _generics(parameters: Sequence[TypeParameter]) -> str:
    bounded = (
        ": ".join(filter(None, (p.name, " + ".join(map(bound_name, p.bounds))))) for p in parameters
    )
    return f"[{', '.join(bounded)}]" if parameters else ""


def _members(declaration: TypeDeclaration) -> str:
    if isinstance(declaration, Record):
        members = [*map(declaration_of, declaration.fields)]
    elif isinstance(declaration, Enum):
        members = [str(signature_of(each) or each.name) for each in declaration.variants]
    else:
        members = [*declaration.functions]
    return ", ".join(members[:_MOST_MEMBERS] + ["..."] * (len(members) > _MOST_MEMBERS))
