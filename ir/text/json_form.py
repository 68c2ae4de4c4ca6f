"""Writes TAC as JSON, for other tools. `docs/explorer.md` lists the fields.

Types and constants are strings, spelled as in the text form: JSON's numbers cannot hold every
64-bit integer or NaN, nor its strings every byte.
"""

from __future__ import annotations

import json

from toyc.ir.foreign import written_fields
from toyc.ir.module import Block, Extern, Function, Global, Instr, Module, Subject
from toyc.ir.position import Position
from toyc.ir.system import SystemFunction
from toyc.ir.text.notes import NO_NOTES, Noted, Notes
from toyc.ir.text.outline import Outline, outline
from toyc.ir.text.printer import print_instruction, print_type, print_value
from toyc.ir.text.selection import select
from toyc.ir.types import EnumType, NamedType, StructType, Variant
from toyc.ir.values import Value, Var

_Object = dict[str, object]


def print_json(module: Module, with_library: bool = True, notes: Notes = NO_NOTES) -> str:
    shown = select(module, with_library)
    described = {
        "types": [_type(each) for each in shown.types],
        "externs": [_extern(each) for each in shown.externs],
        "globals": [_declared(each) for each in shown.globals],
        "functions": [_function(each, notes) for each in shown.functions],
    }
    return json.dumps(described, indent=2) + "\n"


def _type(declared: NamedType) -> _Object:
    if isinstance(declared, EnumType):
        variants = [
            {"name": each.name, "payload": [*map(print_type, each.payload)]}
            for each in declared.variants
        ]
        return {"name": print_type(declared), "kind": "enum", "variants": variants}
    return {
        "name": print_type(declared),
        "kind": "struct" if isinstance(declared, StructType) else "class",
        "fields": [{"name": name, "type": print_type(of)} for name, of in written_fields(declared)],
    } | ({"extern": True} if declared.c_fields else {})


def _extern(extern: Extern) -> _Object:
    variadic = {} if extern.fixed is None else {"fixed": extern.fixed}
    return _declared(extern) | {"symbol": extern.symbol} | variadic


def _declared(declared: Extern | Global) -> _Object:
    return {
        "name": declared.name,
        "type": print_type(declared.type),
        "position": _position(declared.position),
    }


def _function(function: Function, notes: Notes) -> _Object:
    loops = outline(function)
    return {
        "name": function.name,
        "linkage": function.linkage.value,
        "parameters": [_value(each) for each in function.params],
        "result": print_type(function.result),
        "position": _position(function.position),
        "blocks": [_block(each, loops, notes) for each in function.blocks],
        "loops": [
            {"header": header.label, "outer": _label(outer)}
            for header, outer in loops.outer.items()
        ],
    } | _analyses(function, notes)


def _block(block: Block, loops: Outline, notes: Notes) -> _Object:
    return {
        "label": block.label,
        "loop": _label(loops.loop_of.get(block)),
        "successors": [each.label for each in block.successors],
        "instructions": [_instruction(each) | _analyses(each, notes) for each in block.instrs],
    } | _analyses(block, notes)


def _analyses(noted: Noted, notes: Notes) -> _Object:
    return {"analyses": notes[noted]} if noted in notes else {}


def _instruction(instr: Instr) -> _Object:
    return {
        "text": print_instruction(instr),
        "op": instr.op.name,
        "dest": _value(instr.dest) if instr.dest else None,
        "args": [_value(each) for each in instr.args],
        "subject": _subject(instr.subject),
        "path": instr.path,
        "blocks": [each.label for each in instr.blocks],
        "position": _position(instr.position),
    }


def _position(position: Position) -> _Object:
    return {"file": position.file, "line": position.line, "column": position.column}


def _value(value: Value) -> _Object:
    if isinstance(value, Var):
        return {"name": value.name, "type": print_type(value.type)}
    return {"constant": print_value(value), "type": print_type(value.type)}


def _subject(subject: Subject) -> _Object | None:
    match subject:
        case None:
            return None
        case Function():
            return {"function": subject.name}
        case SystemFunction():
            return {"system": subject.name}
        case Extern():
            return {"extern": subject.name}
        case Global():
            return {"global": subject.name}
        case Variant():
            return {"type": print_type(subject.enum), "variant": subject.name}
    return {"type": print_type(subject)}


def _label(block: Block | None) -> str | None:
    return block.label if block else None
