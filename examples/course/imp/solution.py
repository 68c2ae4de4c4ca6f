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
from toyc.ir.values import Value, Var, integer

KEYWORDS = ("print", "while", "if", "else")
LEVELS = ({"+": op.ADD, "-": op.SUB}, {"*": op.MUL})
RELATIONS = {"<": op.LT, "==": op.EQ}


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
        names = (word.text for word in reversed(self.words) if word.text.isidentifier())
        self.variables: dict[str, Var] = {}
        for name in names:
            if name not in KEYWORDS and name not in self.variables:
                self.variables[name] = self.function.new_var(INT, name)
                self.builder.assign(self.variables[name], integer(0))
        while self.next.text:
            self.statement()
        self.builder.emit(op.RETURN)
        return self.module

    def statement(self) -> None:
        builder, new_block = self.builder, self.function.new_block
        builder.position = self.next.position
        if self.accept("print"):
            builder.emit(op.PRINT, self.expression())
        elif self.accept("while"):
            test, done = new_block("while"), new_block("done")
            builder.enter(test)
            builder.go_on_if(self.condition(), "body", done)
            self.block()
            builder.jump(test)
            builder.enter(done)
        elif self.accept("if"):
            otherwise = done = new_block("otherwise")
            builder.go_on_if(self.condition(), "then", otherwise)
            self.block()
            if self.accept("else"):
                builder.jump(done := new_block("done"))
                builder.enter(otherwise)
                self.block()
            builder.enter(done)
        elif variable := self.variables.get(self.next.text):
            self.take()
            self.expect("=")
            if (value := self.expression(into=variable)) is not variable:
                builder.assign(variable, value)
        else:
            self.fail("a statement")

    def block(self) -> None:
        self.expect("{")
        while not self.accept("}"):
            self.statement()

    def condition(self) -> Value:
        left = self.expression()
        if self.next.text not in RELATIONS:
            self.fail("`<` or `==`")
        return self.builder.emit(RELATIONS[self.take().text], left, self.expression())

    def expression(self, level: int = 0, into: Var | None = None) -> Value:
        """Only the last instruction may write `into`, since the others may still read it."""
        if level == len(LEVELS):
            return self.factor()
        value = self.expression(level + 1, into)
        while self.next.text in LEVELS[level]:
            sign, right = self.take(), self.expression(level + 1)
            is_last = not any(self.next.text in signs for signs in LEVELS)
            opcode, result = LEVELS[level][sign.text], into if is_last else None
            value = self.builder.emit(opcode, value, right, into=result, at=sign.position)
        return value

    def factor(self) -> Value:
        if self.accept("("):
            value = self.expression()
            self.expect(")")
            return value
        return (
            self.variables[self.take().text] if self.next.text in self.variables else self.number()
        )


def lower(source: Source, context: Context) -> Module:
    return Translator(source).program()


def register(registry: Registry) -> None:
    registry.add_front_end(".imp", lower)
