"""Writes TAC as text. Each piece can be printed alone, for graphs and other views."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Final, cast

from toyc.ir import opcodes as op
from toyc.ir.floats import f32_text
from toyc.ir.foreign import written_fields
from toyc.ir.module import Block, Extern, Function, Global, Instr, Module, Subject
from toyc.ir.position import Position
from toyc.ir.system import SystemFunction
from toyc.ir.text import spelling
from toyc.ir.text.forms import CHECK, FORM_OF, FUNCTION_KEYWORDS, SHORT_FORMS, Form
from toyc.ir.text.notes import NO_NOTES, Noted, Notes, note_lines
from toyc.ir.text.selection import select
from toyc.ir.types import (
    F32,
    INT,
    PTR,
    UNIT,
    ArrayType,
    EnumType,
    FunctionType,
    NamedType,
    Path,
    RecordType,
    StructType,
    TupleType,
    Type,
    Variant,
)
from toyc.ir.values import Const, Value, Var

_INDENT: Final = "    "
POSITION_COLUMN: Final = 48


def print_module(
    module: Module, with_library: bool = True, positions: bool = True, notes: Notes = NO_NOTES
) -> str:
    """The whole text. With the library, `parse_module` takes it back."""
    shown = select(module, with_library)

    def line(text: str, position: Position) -> str:
        return _placed(text, position) + "\n" if positions else text + "\n"

    paragraphs = [
        "".join(print_type_declaration(each) + "\n" for each in shown.types),
        "".join(line(print_extern(each), each.position) for each in shown.externs),
        "".join(line(print_global(each), each.position) for each in shown.globals),
        *(print_function(each, positions, notes) for each in shown.functions),
    ]
    return "\n".join(filter(None, paragraphs))


def print_function(function: Function, positions: bool = True, notes: Notes = NO_NOTES) -> str:
    """Each note is a comment under what it is about."""
    lines = []
    for owner, text in function_lines(function, print_instruction):
        if positions and isinstance(owner, Function | Instr):
            text = _placed(text, owner.position, None if owner is function else function.position)
        lines.append(text)
        if owner and owner in notes:
            indent = _INDENT * 2 if isinstance(owner, Instr) else _INDENT
            lines += [f"{indent}// {line}" for line in note_lines(notes[owner])]
    return "\n".join(lines) + "\n"


def function_lines(
    function: Function, spell: Callable[[Instr, bool], str]
) -> Iterator[tuple[Noted | None, str]]:
    """Each line without its position, after what it stands for."""
    yield function, f"{print_signature(function)} {{"
    reachable = _reachable_blocks(function)
    for block in function.blocks:
        yield block, f"{print_label(block)}:"
        for instr in block.instrs:
            # Where nothing runs, definitions may go round in a circle and give no type away.
            yield instr, _INDENT + spell(instr, block not in reachable)
    yield None, "}"


def _reachable_blocks(function: Function) -> set[Block]:
    """It assumes nothing, since a dump is most wanted when the function is ill-formed."""
    pending = function.blocks[:1]
    found = set(pending)
    while pending:
        for last in pending.pop().instrs[-1:]:
            pending += [block for block in last.blocks if block not in found]
            found.update(last.blocks)
    return found


def _placed(text: str, position: Position, context: Position | None = None) -> str:
    return f"{text:<{POSITION_COLUMN - 1}} ; {print_position(position, context)}"


def print_position(position: Position, context: Position | None = None) -> str:
    """Without the file, where that is the context's."""

    def spelt(at: Position) -> str:
        file = "" if context and context.file == at.file else f"{spelling.file(at.file)}:"
        return f"{file}{at.line}:{at.column}"

    calls = (f" in {spelling.dotted(name)} from {spelt(at)}" for name, at in position.inlined)
    return spelt(position) + "".join(calls)


# ---- Declarations


def print_type_declaration(declared: NamedType) -> str:
    if isinstance(declared, EnumType):
        keyword = "enum"
        members = [
            spelling.segment(each.name) + (f"({_types(each.payload)})" if each.payload else "")
            for each in declared.variants
        ]
    else:
        keyword = "struct" if isinstance(declared, StructType) else "class"
        keyword = f"extern {keyword}" if declared.c_fields else keyword
        fields = written_fields(declared)
        members = [f"{spelling.segment(name)}: {print_type(of)}" for name, of in fields]
    body = f"{{ {', '.join(members)} }}" if members else "{}"
    return f"{keyword} {print_type(declared)} {body}"


def print_extern(extern: Extern) -> str:
    parameters = [*map(print_type, extern.type.parameters)]
    if extern.fixed is not None:
        parameters.insert(extern.fixed, "...")
    symbol = _alias(extern.name, extern.symbol) if extern.symbol else " indirect"
    signature = f"({', '.join(parameters)}){_result(extern.type.result)}"
    return f"extern {_subject(extern)}{signature}{symbol}"


def print_global(variable: Global) -> str:
    alias = _alias(variable.name, variable.source_name)
    return f"global {_subject(variable)}: {print_type(variable.type)}{alias}"


def print_signature(function: Function) -> str:
    types = function.c_type or FunctionType((p.type for p in function.params), function.result)
    pairs = zip(function.params, types.parameters, strict=False)
    params = ", ".join(f"{print_value(param)}: {print_type(type)}" for param, type in pairs)
    keyword, alias = (
        FUNCTION_KEYWORDS[function.linkage],
        _alias(function.name, function.source_name),
    )
    return f"{keyword} {_subject(function)}({params}){_result(types.result)}{alias}"


def _result(result: Type) -> str:
    return "" if result == UNIT else f" -> {print_type(result)}"


def _alias(name: str, outside_name: str) -> str:
    return "" if name == outside_name else f" as {spelling.dotted(outside_name)}"


def _typed(variable: Var) -> str:
    return f"{print_value(variable)}: {print_type(variable.type)}"


# ---- Instructions


def print_instruction(instr: Instr, with_type: bool = False) -> str:
    """One instruction, without indentation or position."""
    operands = ", ".join(_operands(instr))
    text = f"{instr.op.name} {operands}" if operands else instr.op.name
    if instr.dest is None:
        return f"{CHECK} {text}" if instr.op.overflows and instr.can_panic else text
    if instr.op is op.COPY and operands not in op.BY_NAME and operands not in SHORT_FORMS:
        text = operands
    return f"{_typed(instr.dest) if with_type else print_value(instr.dest)} = {text}"


def _operands(instr: Instr) -> list[str]:
    values = [print_value(each) for each in instr.args]
    match FORM_OF[instr.op]:
        case Form.OPERANDS:
            return values
        case Form.JUMP | Form.BRANCH:
            return [*values, *map(print_label, instr.blocks)]
        case Form.PHI:
            entries = zip(instr.blocks, values, strict=False)
            return [f"{print_label(block)}: {value}" for block, value in entries]
        case Form.FIELD_PLACE:
            whole = instr.args[0]
            return [_container(whole) + _fields(whole.type, instr.path), *values[1:]]
        case Form.ELEMENT_PLACE:
            array = instr.args[0]
            fields = _fields(cast(ArrayType, array.type).element, instr.path)
            return [f"{_container(array)}[{values[1]}]{fields}", *values[2:]]
        case Form.GLOBAL_PLACE:
            variable = cast(Global, instr.subject)
            return [_subject(variable) + _fields(variable.type, instr.path), *values]
        case Form.VARIANT_TEST:
            return [*values, _subject(instr.subject)]
        case Form.PAYLOAD:
            return [*values, f"{_subject(instr.subject)}.{instr.path[0]}"]
    return [_subject(instr.subject), *values]


def _subject(subject: Subject) -> str:
    match subject:
        case SystemFunction():
            return subject.name
        case Function() | Extern():
            return f"@{spelling.dotted(subject.name)}"
        case Global():
            return f"@{spelling.segment(subject.name)}"
        case Variant():
            return f"{print_type(subject.enum)}.{spelling.segment(subject.name)}"
    return print_type(cast(Type, subject))


def _container(value: Value) -> str:
    return print_value(value) if isinstance(value, Var) else f"({print_value(value)})"


def _fields(whole: Type, path: Path) -> str:
    text = ""
    for index in path:
        name, whole = cast(RecordType, whole).fields[index]
        text += f".{spelling.segment(name)}"
    return text


def print_label(block: Block) -> str:
    return spelling.dotted(block.label)


# ---- Values and types


def print_value(value: Value) -> str:
    return spelling.variable(value.name) if isinstance(value, Var) else _constant(value)


def _constant(constant: Const) -> str:
    match value := constant.value:
        case None:
            return f"undef {print_type(constant.type)}"
        case bool():
            return "true" if value else "false"
        case int() if constant.type == PTR:
            return f"{value}ptr" if value else "null"
        case int():
            return str(value) if constant.type == INT else f"{value}{constant.type}"
        case float() if constant.type == F32:
            return f"{f32_text(value)}f32" if math.isfinite(value) else f"{value}.f32"
        case bytes():
            return spelling.string(value)
    return repr(value)


def print_type(type: Type) -> str:
    match type:
        case ArrayType():
            return f"[{print_type(type.element)}]"
        case TupleType():
            return f"({_types(field.type for field in type.fields)})"
        case FunctionType():
            return f"fn({_types(type.parameters)}) -> {print_type(type.result)}"
    return spelling.dotted(type.name)


def _types(types: Iterable[Type]) -> str:
    return ", ".join([print_type(each) for each in types])
