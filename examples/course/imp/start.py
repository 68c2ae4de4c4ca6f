"""A front end for IMP. It parses by recursive descent, and writes TAC as it goes."""

import re
from typing import NoReturn

from toyc import CompileError, Diagnostic, Registry
from toyc.compiler.driver.context import Context
from toyc.compiler.source import Source, Span
from toyc.ir import opcodes as op
from toyc.ir.builder import Builder
from toyc.ir.module import ENTRY_NAME, Module
from toyc.ir.types import INT, UNIT
from toyc.ir.values import Value, integer


class Translator:
    def __init__(self, source: Source) -> None:
        found = re.finditer(r"\w+|==|\S|\Z", source.text)
        self.words = [Span(source, *each.span()) for each in found][::-1]
        """Those that are left, the next one last. An empty one ends the file."""
        self.module = Module()
        self.function = self.module.add_function(ENTRY_NAME, UNIT, self.next.position)
        self.builder = Builder(self.function)

    # ---- Words

    @property
    def next(self) -> Span:
        return self.words[-1]

    def take(self) -> Span:
        return self.words.pop()

    def accept(self, text: str) -> bool:
        return self.next.text == text and bool(self.take())

    def expect(self, text: str) -> None:
        if not self.accept(text):
            self.fail(f"`{text}`")

    def fail(self, wanted: str) -> NoReturn:
        raise CompileError([Diagnostic("error", f"expected {wanted}", self.next)])

    def number(self) -> Value:
        if not re.fullmatch("[0-9]{1,19}", self.next.text) or int(self.next.text) > INT.greatest:
            self.fail("a value")
        return integer(int(self.take().text))

    # ---- The grammar

    def program(self) -> Module:
        while self.next.text:
            self.statement()
        self.builder.emit(op.RETURN)
        return self.module

    def statement(self) -> None:
        self.builder.position = self.next.position
        self.expect("print")
        self.builder.emit(op.PRINT, self.number())


def lower(source: Source, context: Context) -> Module:
    return Translator(source).program()


def register(registry: Registry) -> None:
    registry.add_front_end(".imp", lower)
