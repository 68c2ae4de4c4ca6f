"""Help for names that do not exist here: habits from other languages, and near misses."""

from __future__ import annotations

import os
from collections.abc import Iterable
from itertools import chain

from toyc.compiler.toy.check.library import PUBLIC_MODULES
from toyc.compiler.toy.check.namespace import Namespace
from toyc.compiler.toy.check.session import Session


def _table(*rows: tuple[str, str]) -> dict[str, str]:
    return {name: help for names, help in rows for name in names.split()}


_VALUE_HABITS = _table(
    ("len", "the length is a method: write `a.len()`"),
    ("range", "count with a range in the loop itself: `for i in 0..n { ... }`"),
    ("null nil NULL nullptr undefined", "there is no null: use an `Option`, with `None` for none"),
    ("not", "write `!`"),
    ("elif", "write `else if`"),
    ("True", "write `true`"),
    ("False", "write `false`"),
    ("this", "a method's receiver is `self`"),
    ("println printf puts console echo", "write `print(...)`"),
    ("input", "write `use io;` at the top, and call `io.read_line()`"),
    ("enumerate", "a loop can give the index too: `for i, x in a { ... }`"),
    ("sum", "it is a method: write `a.sum()`"),
    ("sorted", "`a.sort()` sorts an array in place"),
    ("pass", "a block may be empty: `{ }`"),
)

_TYPE_HABITS = _table(
    ("String Str", "write `string`"),
    ("double Float Double", "write `float`"),
    ("long Int usize isize size_t", "write `int`"),
    ("boolean Bool Boolean", "write `bool`"),
    ("byte", "write `u8`"),
    ("void", "write `()`, or leave out a function's `->`"),
    ("List list Array Vec vector", "an array of `T` is written `[T]`"),
    ("Map map Dict dict HashMap", "a map from `K` to `V` is written `[K: V]`"),
    ("Optional Maybe", "write `Option[T]`"),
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
)


def for_value_name(
    session: Session, namespace: Namespace, name: str, others: Iterable[str]
) -> str | None:
    return _VALUE_HABITS.get(name) or _for_any_name(session, namespace, name, others)


def for_type_name(
    session: Session, namespace: Namespace, name: str, others: Iterable[str]
) -> str | None:
    return _TYPE_HABITS.get(name) or _for_any_name(session, namespace, name, others)


def for_member(session: Session, name: str, members: list[str]) -> str | None:
    if (ours := _METHOD_HABITS.get(name)) in members:
        return f"here it is called `{ours}`"
    if name in ("to_string", "toString"):
        return "`str(x)` gives the text of any value"
    return session.guess(name, members)


def _for_any_name(
    session: Session, namespace: Namespace, name: str, others: Iterable[str]
) -> str | None:
    beside = namespace.folder / f"{name}.toy"
    if name in PUBLIC_MODULES or (name != namespace.module.name and os.path.isfile(beside)):
        return f"write `use {name};` at the top of the file"
    for alias in namespace.imported:
        module = namespace.own(alias)
        if isinstance(module, Namespace) and name in module.public:
            return f"write `{alias}.{name}`"
    if guess := session.guess(name, chain(others, namespace.visible_names())):
        return guess
    for library in PUBLIC_MODULES:
        if len(name) > 1 and name in session.library.namespace(library).public:
            return f"write `use {library};` at the top of the file, and `{library}.{name}` here"
    return None
