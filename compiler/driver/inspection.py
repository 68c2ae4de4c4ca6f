"""What one function of a module becomes at a stage, for tools that show less than a dump."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from toyc.backend.plan.symbols import function_symbols
from toyc.compiler.driver import api
from toyc.compiler.driver.compilation import Text
from toyc.compiler.driver.options import Options
from toyc.compiler.driver.registry import Registry
from toyc.ir.module import Function, Linkage, Module
from toyc.ir.text.printer import print_function

ShownStage = Literal["tac", "tac-opt", "llvm-opt", "asm"]


def run_stages(module: Module, last: ShownStage, options: Options) -> str:
    """Take a module that is already lowered as far as a stage, in place, and give that dump."""
    registry = Registry()
    registry.add_front_end(".module", lambda _, __: module)
    return api.dump(Text("", "given.module"), last, replace(options, registry=registry))[last]


def show_functions(
    module: Module, functions: Sequence[Function], stage: ShownStage, options: Options
) -> str:
    """With their lambdas and parts. They are compiled for any arguments, whoever calls them."""
    for function in functions:
        function.linkage = Linkage.KEPT
    dump, stems = run_stages(module, stage, options), tuple(f"{f.name}." for f in functions)
    inner = (each for each in module.functions if each.name.startswith(stems) and not each.is_open)
    shown = [*functions, *inner]
    if stage in ("tac", "tac-opt"):
        return "\n".join(map(print_function, shown))
    symbols = function_symbols(module)
    found = (re.search(_definition(symbols[each], stage), dump) for each in shown)
    return "\n".join(each[0] for each in found if each)


def _definition(symbol: str, stage: ShownStage) -> str:
    name = re.escape(symbol)
    if stage == "llvm-opt":
        return rf'(?m)^define .*@"?{name}"?\(.*\n(?:.*\n)*?\}}\n'
    return rf'(?m)^"?_?{name}"?:.*\n(?:.*\n)*?(?=.*(?:func_end|End function|\.globl|\.def)|\Z)'
