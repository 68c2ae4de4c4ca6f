"""Reads one instruction into a draft, in which variables, fields and blocks are still names."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final, NamedTuple, TypeVar

from toyc.ir import opcodes as op
from toyc.ir.errors import TacError
from toyc.ir.module import Extern, Function, Global, Subject
from toyc.ir.opcodes import Opcode
from toyc.ir.position import Position
from toyc.ir.system import SYSTEM_FUNCTIONS
from toyc.ir.text.forms import CHECK, FORM_OF, SHORT_FORMS, WHOLE_ALONE, Form
from toyc.ir.text.line import Line
from toyc.ir.text.terms import CONSTANT_WORDS, Types, named_type, read_constant, read_type
from toyc.ir.types import C_INTEGERS, EnumType, Type, Variant
from toyc.ir.values import Const

Declared = Function | Extern | Global

_Declared = TypeVar("_Declared", bound=Declared)

_KINDS: Final = {Function: "function", Extern: "extern", Global: "global"}


class Scope(NamedTuple):
    """What a module declares."""

    types: Types
    names: Mapping[str, Declared]
    variants: Mapping[tuple[str, str], Variant]
    """By the names of the enum and of the variant."""


class Name(NamedTuple):
    text: str
    written_at: Position


class Draft:
    __slots__ = (
        "dest",
        "dest_type",
        "fields",
        "labels",
        "op",
        "operands",
        "position",
        "subject",
        "written_at",
    )

    def __init__(self, written_at: Position) -> None:
        self.written_at: Final = written_at
        self.position = written_at
        """Where the instruction says that it came from."""
        self.op: Opcode = op.COPY
        self.dest: str | None = None
        self.dest_type: Type | None = None
        self.subject: Subject = None
        self.operands: list[Name | Const] = []
        self.fields: list[str] = []
        self.labels: list[Name] = []


def read_variable_name(line: Line, what: str) -> str:
    """The name of a variable where it is defined."""
    start = line.here
    if (name := line.variable(what)) in CONSTANT_WORDS:
        raise TacError(f"`{name}` is a constant, so it cannot name a variable", start)
    return name


def read_instruction(line: Line, scope: Scope, function: Function) -> Draft:
    draft = _Reader(line, scope).read()
    draft.position = line.finish(draft.written_at, function.position.file)
    return draft


class _Reader:
    def __init__(self, line: Line, scope: Scope) -> None:
        self._line = line
        self._scope = scope
        self._draft = Draft(line.here)

    def read(self) -> Draft:
        line, draft = self._line, self._draft
        self._destination()
        if draft.dest is not None and not self._sees_instruction():
            self._copied_operand()
            return draft
        form = None
        if line.peek_word() in SHORT_FORMS:
            draft.op, form = op.SYSTEM, Form.OPERANDS
            self._system_function()
        elif draft.dest is None and line.accept_word(CHECK):
            if not self._opcode().overflows:
                raise TacError(f"`{draft.op}` cannot overflow", draft.written_at)
        else:
            self._opcode()
        self._leading_operands(form or FORM_OF[draft.op])
        while line.accept(","):
            self._operand()
        return draft

    def _destination(self) -> None:
        line, start = self._line, self._line.offset
        line.variable("an instruction")
        assigns = line.sees("=") or line.sees(":")
        line.offset = start
        if assigns:
            self._draft.dest = read_variable_name(line, "a variable")
            if line.accept(":"):
                self._draft.dest_type = read_type(line, self._scope.types)
            line.expect("=")

    def _sees_instruction(self) -> bool:
        line, start = self._line, self._line.offset
        word = line.peek_word()
        if word not in op.BY_NAME or word in WHOLE_ALONE:
            return word in WHOLE_ALONE
        line.variable("an instruction")
        has_operands, line.offset = not line.at_end, start
        return has_operands

    def _system_function(self) -> None:
        start = self._line.here
        if (name := self._line.variable("a system function")) not in SYSTEM_FUNCTIONS:
            raise TacError(f"there is no system function `{name}`", start)
        self._draft.subject = SYSTEM_FUNCTIONS[name]

    def _copied_operand(self) -> None:
        copied = self._operand()
        if isinstance(copied, Name) and not self._line.at_end:
            raise TacError(f"there is no instruction `{copied.text}`", copied.written_at)

    def _opcode(self) -> Opcode:
        start = self._line.here
        if (name := self._line.variable("an instruction")) not in op.BY_NAME:
            raise TacError(f"there is no instruction `{name}`", start)
        self._draft.op = op.BY_NAME[name]
        return self._draft.op

    def _leading_operands(self, form: Form) -> None:
        """All that comes before the plain operands, if any, that end an instruction."""
        line, draft = self._line, self._draft
        match form:
            case Form.OPERANDS:
                if not line.at_end:
                    self._operand()
            case Form.TYPE:
                draft.subject = read_type(line, self._scope.types)
            case Form.C_INTEGER:
                draft.subject = read_type(line, C_INTEGERS)
            case Form.FUNCTION:
                draft.subject = self._declared(Function)
            case Form.EXTERN:
                draft.subject = self._declared(Extern)
            case Form.SYSTEM:
                self._system_function()
            case Form.GLOBAL:
                draft.subject = self._declared(Global)
            case Form.GLOBAL_PLACE:
                draft.subject = self._declared(Global)
                draft.fields = line.fields()
            case Form.FIELD_PLACE:
                self._container()
                draft.fields = line.fields()
            case Form.ELEMENT_PLACE:
                self._container()
                line.expect("[")
                self._operand()
                line.expect("]")
                draft.fields = line.fields()
            case Form.VARIANT:
                self._variant(with_number=False)
            case Form.VARIANT_TEST | Form.PAYLOAD:
                self._operand()
                line.expect(",")
                self._variant(with_number=form is Form.PAYLOAD)
            case Form.PHI:
                self._phi_entry()
                while line.accept(","):
                    self._phi_entry()
            case Form.JUMP:
                self._label()
            case Form.BRANCH:
                self._operand()
                for _ in range(draft.op.targets):
                    line.expect(",")
                    self._label()

    def _operand(self) -> Name | Const:
        line, word = self._line, self._line.peek_word()
        operand: Name | Const
        if (word and word not in CONSTANT_WORDS) or line.sees("`"):
            start = line.here
            operand = Name(line.variable("an operand"), start)
        else:
            operand = read_constant(line, self._scope.types)
        self._draft.operands.append(operand)
        return operand

    def _container(self) -> None:
        """A constant is in parentheses here, or the `.x` would belong to `undef Point`."""
        parenthesised = self._line.accept("(")
        self._operand()
        if parenthesised:
            self._line.expect(")")

    def _label(self) -> None:
        start = self._line.here
        self._draft.labels.append(Name(self._line.dotted("a label"), start))

    def _phi_entry(self) -> None:
        self._label()
        self._line.expect(":")
        self._operand()

    def _declared(self, kind: type[_Declared]) -> _Declared:
        line, start = self._line, self._line.here
        line.expect("@")
        name = line.segment("a name") if kind is Global else line.dotted("a name")
        if not isinstance(found := self._scope.names.get(name), kind):
            raise TacError(f"there is no {_KINDS[kind]} `@{name}`", start)
        return found

    def _variant(self, with_number: bool) -> None:
        start = self._line.here
        segments = self._line.segments("a variant")
        if with_number:
            self._draft.fields = [segments.pop()]
        if len(segments) < 2:
            example = FORM_OF[self._draft.op].value
            raise TacError(f"expected a variant and its enum, as in `{example}`", start)
        enum = named_type(".".join(segments[:-1]), self._scope.types, start)
        if not isinstance(enum, EnumType):
            raise TacError(f"{enum} is not an enum", start)
        if (enum.name, segments[-1]) not in self._scope.variants:
            raise TacError(f"{enum} has no variant `{segments[-1]}`", start)
        self._draft.subject = self._scope.variants[enum.name, segments[-1]]
