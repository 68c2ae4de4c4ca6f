"""What functions and globals are called in LLVM IR, assembly and object files."""

from __future__ import annotations

import re

from toyc.ir.module import Function, Global, Linkage, Module
from toyc.ir.names import NameTable

_LONGEST_NAME = 120


def plain_name(name: str) -> str:
    """A name that every assembler and object format can carry. It need not be unique."""
    return re.sub(r"[^\w.,:()\[\]]+", "_", name.replace(", ", ","), flags=re.ASCII)[:_LONGEST_NAME]


def c_identifier(name: str) -> str:
    """One like the name, which may yet be a keyword."""
    return re.sub(r"\W|^(?=\d)", "_", name, flags=re.ASCII)


def function_symbols(module: Module) -> dict[Function, str]:
    names = NameTable(extern.symbol for extern in module.externs)
    return {each: names.claim(f"toy.{plain_name(each.name)}") for each in module.functions}


def entry_symbol(function: Function, symbol: str) -> str:
    """That of the code through which C calls a function. No other symbol has a `$`."""
    return function.source_name if function.linkage is Linkage.EXTERNAL else f"{symbol}$c"


def global_symbols(module: Module) -> dict[Global, str]:
    names = NameTable(extern.symbol for extern in module.externs)
    return {each: names.claim(f"global.{plain_name(each.name)}") for each in module.globals}
