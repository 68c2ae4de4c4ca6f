"""The forms of a TAC dump. Each takes a module, whether to show the library, and notes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from toyc.ir.module import Module
from toyc.ir.text.dot import print_dot
from toyc.ir.text.json_form import print_json
from toyc.ir.text.notes import Notes
from toyc.ir.text.printer import print_module

FORMATS: Final[dict[str, Callable[[Module, bool, Notes], str]]] = {
    "text": lambda module, with_library, notes: print_module(module, with_library, notes=notes),
    "json": print_json,
    "dot": print_dot,
}
