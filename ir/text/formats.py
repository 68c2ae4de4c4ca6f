"""The forms in which TAC can be dumped. Each takes a module, and whether to show the library."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from toyc.ir.module import Module
from toyc.ir.text.dot import print_dot
from toyc.ir.text.json_form import print_json
from toyc.ir.text.printer import print_module

FORMATS: Final[dict[str, Callable[[Module, bool], str]]] = {
    "text": print_module,
    "json": print_json,
    "dot": print_dot,
}
