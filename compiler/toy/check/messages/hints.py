"""Help for names that do not exist here: habits from other languages, and near misses."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from itertools import chain

from toyc.compiler.diagnostics import Edit, Fix, before, write
from toyc.compiler.source import Span
from toyc.compiler.suggest import nearest
from toyc.compiler.toy.check.resolve.library import PUBLIC_MODULES
from toyc.compiler.toy.check.resolve.namespace import Namespace
from toyc.compiler.toy.check.session import Session
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed.declarations import Module, Variable
from toyc.compiler.toy.typed.types import (
    STRING,
    EnumType,
    FloatType,
    InterfaceType,
    RecordType,
    Type,
)

_HEADING = re.compile(r"(?:#!.*\n)?(?:(?://.*\n)*\n+)?")


def _table(*rows: tuple[str, str]) -> dict[str, str]:
    return {name: help for names, help in rows for name in names.split()}


_VALUE_HABITS = _table(
    ("len length size strlen", "the length is a method: write `a.len()`"),
    ("range", "count with a range in the loop itself: `for i in 0..n { ... }`"),
    ("null nil NULL nullptr undefined", "there is no null: use an `Option`, with `None` for none"),
    ("not", write("!")),
    ("elif", "write `else if`"),
    ("True", write("true")),
    ("False", write("false")),
    ("this", Fix("a method's receiver is `self`", Edit("self"))),
    ("println puts echo", Fix("write `print(...)`", Edit("print"))),
    ("printf console", "write `print(...)`"),
    ("input", "write `use io;` at the top, and call `io.read_line()`"),
    ("enumerate", "a loop can give the index too: `for i, x in a { ... }`"),
    ("sum", "it is a method: write `a.sum()`"),
    ("sorted", "`a.sort()` sorts an array in place"),
    ("Math", "write `use math;` at the top of the file, and `math` here"),
    ("defer", "before `(`, `[` or `-` it is a name, so write a block: `defer { ... }`"),
    ("pass", "a block may be empty: `{ }`"),
)

_TYPE_HABITS = _table(
    ("String Str str", write("string")),
    ("double Float Double number real", write("float")),
    ("long Int integer usize isize size_t", write("int")),
    ("boolean Bool Boolean", write("bool")),
    ("byte", write("u8")),
    ("char", "an ASCII character is a `u8`, and any other a `string`"),
    ("uint unsigned", "write `u64`, `u32`, `u16` or `u8`"),
    ("void", "write `()`, or leave out a function's `->`"),
    ("List list Array Vec vector", "an array of `T` is written `[T]`"),
    ("Map map Dict dict HashMap", "a map from `K` to `V` is written `[K: V]`"),
    ("set Set HashSet", "write `use collections.{Set};` at the top, and `Set[T]` here"),
    ("Optional Maybe", Fix("write `Option[T]`", Edit("Option"))),
    ("Self", "write the type's own name"),
)

_METHOD_HABITS = _table(
    ("append add push_back", "push"),
    ("length size count", "len"),
    ("contains contains_key has_key", "has"),
    ("includes", "contains"),
    ("index index_of indexOf", "find"),
    ("strip", "trim"),
    ("upper to_upper to_uppercase", "ascii_upper"),
    ("lower to_lower to_lowercase", "ascii_lower"),
    ("clone", "copy"),
    ("reduce", "fold"),
    ("lstrip trim_left trimStart", "trim_start"),
    ("rstrip trim_right trimEnd", "trim_end"),
    ("rindex lastIndexOf", "rfind"),
    ("partition cut", "split_once"),
    ("removeprefix", "strip_prefix"),
    ("removesuffix", "strip_suffix"),
    ("setdefault entry", "get_or_insert"),
    ("flat_map flatMap", "and_then"),
    ("insert", "add"),
)
_MISSING_METHODS = _table(
    ("to_string toString", "`str(x)` gives the text of any value"),
    ("format", 'an f-string puts values into text: `f"a {b}"`'),
    ("join", "it is a method of an array of strings: `parts.join(separator)`"),
    ("abs", "it is a function of the prelude: write `abs(x)`"),
    ("min", "`min(a, b)` is a function of the prelude, and takes two values"),
    ("max", "`max(a, b)` is a function of the prelude, and takes two values"),
)


def for_value_name(
    session: Session, namespace: Namespace, name: str, others: Iterable[str]
) -> str | None:
    return _VALUE_HABITS.get(name) or _for_any_name(session, namespace, name, others)


def for_type_name(
    session: Session, namespace: Namespace, name: str, others: Iterable[str]
) -> str | None:
    return _TYPE_HABITS.get(name) or _for_any_name(session, namespace, name, others)


def for_misused_name(name: str) -> str | None:
    """For a name that exists here, but is a type only in other languages."""
    return _TYPE_HABITS.get(name)


def for_member(session: Session, type: Type, name: str, members: list[str]) -> str | None:
    if (ours := _METHOD_HABITS.get(name)) in members:
        return Fix(f"here it is called `{ours}`", Edit(str(ours)))
    if isinstance(type, FloatType) and name in session.library.namespace("math").public:
        return f"it is in the module `math`: write `math.{name}(x)`"
    if type is STRING and name in ("push", "append"):
        return "a string cannot be changed: write `text += more`"
    is_declared = isinstance(type, (RecordType, EnumType, InterfaceType))
    if is_declared and (guess := session.guess(name, members)):
        return guess
    if advice := _MISSING_METHODS.get(name) or session.guess(name, members):
        return advice
    habit = nearest(name, [theirs for theirs, ours in _METHOD_HABITS.items() if ours in members])
    return habit and Fix(f"did you mean `{_METHOD_HABITS[habit]}`?", Edit(_METHOD_HABITS[habit]))


def for_module_member(session: Session, module: Namespace, name: str) -> str | None:
    if module.module.is_library and name in session.library.prelude().public:
        return f"it needs no module: write `{name}` alone"
    return for_hiding(module.module) or session.guess(name, module.public)


def for_hiding(module: Module) -> str | None:
    """A file beside the program comes before the library's module of the same name."""
    if module.is_library or module.name not in PUBLIC_MODULES:
        return None
    return (
        f"{module.source.path} hides the library's `{module.name}`: rename it, if that is not meant"
    )


def for_unused(variable: Variable, is_pattern: bool, uses: Iterable[Span]) -> str:
    """A name in a pattern fits anything, also where it was meant to fit one variant."""
    name = variable.name
    if is_pattern and isinstance(variable.type, EnumType):
        for variant in variable.type.declaration.variants:
            if variant.name.lower() == ("none" if name in ("null", "nil") else name):
                help = f"this name fits any value; the variant is written `{variant.name}`"
                return Fix(help, Edit(variant.name))
    renamed = (Edit(f"_{name}", span) for span in (variable.span, *uses))
    return Fix(f"if that is meant, call it `_{name}`", *renamed)


def for_unused_module(namespace: Namespace, name: str) -> Fix:
    return Fix(f"write `use {name};` at the top of the file", _new_use(namespace, name))


def _new_use(namespace: Namespace, name: str) -> Edit:
    """It goes above the first there is, or else below any comment that heads the file."""
    source = namespace.module.source
    if first := next((item for item in namespace.file.items if isinstance(item, ast.Use)), None):
        return before(first.span, f"use {name};\n")
    heading = _HEADING.match(source.text)
    start = heading.end() if heading else 0
    return before(Span(source, start, start), f"use {name};\n\n")


def _for_any_name(
    session: Session, namespace: Namespace, name: str, others: Iterable[str]
) -> str | None:
    beside = namespace.folder / f"{name}.toy"
    is_library = name in PUBLIC_MODULES and name != "c"  # Alone, that is likelier a variable.
    if is_library or (name != namespace.module.name and os.path.isfile(beside)):
        return for_unused_module(namespace, name)
    for alias in namespace.imported:
        module = namespace.own(alias)
        if isinstance(module, Namespace) and name in module.public:
            return write(f"{alias}.{name}")
    if guess := session.guess(name, chain(others, namespace.visible_names())):
        return guess
    for library in PUBLIC_MODULES:
        if len(name) > 1 and name in session.library.namespace(library).public:
            help = f"write `use {library};` at the top of the file, and `{library}.{name}` here"
            return Fix(help, _new_use(namespace, library), Edit(f"{library}.{name}"))
    return None
