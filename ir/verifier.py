"""Checks that a module is well-formed, which every later stage takes for granted.

It does not check that guards hold (that an index is in range, say): the interpreter does.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Sequence

from toyc.ir import foreign
from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import phis, predecessors
from toyc.ir.assignment import unassigned_uses
from toyc.ir.errors import TacError
from toyc.ir.floats import to_f32
from toyc.ir.module import ENTRY_NAME, Block, Extern, Function, Global, Instr, Linkage, Module
from toyc.ir.type_graph import faults_of, types_within
from toyc.ir.types import (
    BOOL,
    F32,
    FLOAT,
    PTR,
    STRING,
    U64,
    UNIT,
    FunctionType,
    IntType,
    NamedType,
    RecordType,
    Type,
)
from toyc.ir.values import Const, Var

_Declared = Function | Extern | Global


def verify(module: Module, ssa: bool = False) -> None:
    """Raise a `TacError` for the first fault. With `ssa`, a variable has one definition."""
    declared: list[_Declared] = [*module.externs, *module.globals, *module.functions]
    _check_unique((each.name for each in declared), "declarations")
    _check_unique((each.name for each in module.types), "types")
    for _, fault in faults_of_types(module.types):
        raise TacError(fault)
    for extern in module.externs:
        _check_extern(extern)
    symbols: set[str] = set()
    for function in module.functions:
        if function.c_type:
            _check_export(function, function.c_type, symbols)

    known = set(declared)
    types: list[Type] = [*module.types, *module.c_signatures]
    types += (each.type for each in module.globals)
    for function in module.functions:
        try:
            types += _check_function(function, known, ssa)
        except TacError as error:
            raise error.within(function) from None
    _check_declared(types, module)
    _check_entry(module)


def _check_unique(names: Iterable[str], things: str) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise TacError(f"two {things} are called `{name}`")
        seen.add(name)


# ---- Declarations


def faults_of_types(declared: Sequence[NamedType]) -> Iterator[tuple[NamedType, str]]:
    yield from faults_of(declared)
    for each in declared:
        if isinstance(each, RecordType):
            yield from ((each, fault) for fault in foreign.faults_of_record(each))


def _check_extern(extern: Extern) -> None:
    def refuse(why: str) -> TacError:
        return TacError(f"extern @{extern.name} {why}", extern.position)

    for fault in foreign.faults_of_signature(extern.type):
        raise refuse(fault)
    if not extern.symbol.isprintable():
        raise refuse("has a symbol that is not printable")
    if not extern.symbol and (extern.type.parameters[:1] != (PTR,) or extern.fixed is not None):
        raise refuse("is indirect, so it takes a ptr first, and has no `...`")
    if extern.fixed == 0:
        raise refuse("needs a parameter before its `...`")
    for type in () if extern.fixed is None else extern.type.parameters[extern.fixed :]:
        if foreign.promoted(type) != type:
            raise refuse(f"must pass {foreign.promoted(type)} after `...`, and not {type}")


def _check_export(function: Function, c_type: FunctionType, symbols: set[str]) -> None:
    def refuse(why: str) -> TacError:
        return TacError(f"{function} {why}", function.position)

    for fault in foreign.faults_of_signature(c_type):
        raise refuse(fault)
    own = [*(param.type for param in function.params), function.result]
    if own != [*map(foreign.seen, (*c_type.parameters, c_type.result))]:
        raise refuse(f"does not match its signature for C, {c_type}")
    if function.linkage is Linkage.EXTERNAL:
        if not re.fullmatch(r"[A-Za-z_]\w*", name := function.source_name, re.ASCII):
            raise refuse("needs a name that C can write")
        if name in symbols:
            raise refuse(f"is the second function that is exported as `{name}`")
        symbols.add(name)


def _check_declared(types: Iterable[Type], module: Module) -> None:
    declared = set(module.types)
    for each in types_within(types):
        if isinstance(each, NamedType) and each not in declared:
            raise TacError(f"the type {each} is used but not declared")


def _check_entry(module: Module) -> None:
    if not any(each.name == ENTRY_NAME for each in module.functions):
        raise TacError(f"there is no function @{ENTRY_NAME}, where a program begins")
    if module.entry.params or module.entry.result != UNIT:
        raise TacError(f"@{ENTRY_NAME} must take and give nothing", module.entry.position)


# ---- Functions


def _check_function(function: Function, known: set[_Declared], ssa: bool) -> Iterable[Type]:
    """Gives the types that the function uses."""
    _check_blocks(function)
    _check_edges(function)
    types = [function.result, *(param.type for param in function.params)]
    for instr in function.instructions():
        types.append(_check_instruction(instr, known))
        if instr.op is op.RETURN:
            _check_return(instr, function.result)
    _check_definitions(function, ssa)
    for variable, instr in unassigned_uses(function):
        raise TacError(f"`{variable}` may be read before it is assigned", instr.position)
    return {each.name: each for each in types}.values()


def _check_blocks(function: Function) -> None:
    if not function.blocks:
        raise TacError("there are no blocks")
    _check_unique((block.label for block in function.blocks), "blocks")
    own = set(function.blocks)
    for block in function.blocks:
        if not block.instrs or not block.terminator.op.ends_block:
            position = block.terminator.position if block.instrs else None
            raise TacError(f"block `{block}` does not end in a terminator", position)
        opening = len(phis(block))
        for instr in block.instrs[opening:-1]:
            if instr.op is op.PHI:
                raise TacError("a phi must come before all else in its block", instr.position)
            if instr.op.ends_block:
                raise TacError(f"`{instr.op}` must come last in its block", instr.position)
            if instr.blocks:
                raise TacError(f"`{instr.op}` cannot name a block", instr.position)
        _check_terminator(block.terminator, own, function.blocks[0])


def _check_terminator(instr: Instr, own: set[Block], entry: Block) -> None:
    def refuse(why: str) -> TacError:
        return TacError(f"`{instr.op}` {why}", instr.position)

    if instr.dest:
        raise refuse("gives no result")
    if len(instr.blocks) != instr.op.targets:
        raise refuse(f"must name {instr.op.targets} blocks, not {len(instr.blocks)}")
    if len(set(instr.blocks)) < len(instr.blocks):
        raise refuse("names the same block twice")
    for target in instr.blocks:
        if target not in own:
            raise refuse(f"goes to `{target}`, which is not in the function")
        if target is entry:
            raise refuse("goes to the entry block")


def _check_edges(function: Function) -> None:
    for block, sources in predecessors(function).items():
        for phi in phis(block):
            if len(phi.blocks) != len(sources) or set(phi.blocks) != set(sources):
                wanted = ", ".join(each.label for each in sources) or "it has none"
                message = f"a phi needs one entry for each predecessor of `{block}` ({wanted})"
                raise TacError(message, phi.position)


def _check_instruction(instr: Instr, known: set[_Declared]) -> Type:
    subject = instr.subject
    if isinstance(subject, _Declared) and subject not in known:
        raise TacError(f"@{subject.name} is not in the module", instr.position)
    for value in instr.args:
        if isinstance(value, Const) and not _is_of_its_type(value):
            raise TacError(f"{value.value!r} is not a value of type {value.type}", instr.position)
    result = instr.op.rule(instr)
    if (dest := instr.dest) and dest.type is not result and dest.type != result:
        message = f"`{instr.op}` gives {result}, but `{dest}` has type {dest.type}"
        raise TacError(message, instr.position)
    return result


def _is_of_its_type(constant: Const) -> bool:
    type = constant.type
    match value := constant.value:
        case None:
            return True
        case bool():
            return type == BOOL
        case int():
            limits = type if isinstance(type, IntType) else U64 if type == PTR else None
            return limits is not None and limits.least <= value <= limits.greatest
        case float():
            return type == FLOAT or (type == F32 and (to_f32(value) == value or math.isnan(value)))
        case bytes():
            return type == STRING
    return value == () and type == UNIT


def _check_return(instr: Instr, result: Type) -> None:
    given = [value.type for value in instr.args]
    if result == UNIT and given:
        raise TacError("`return` takes no operand in a function without a result", instr.position)
    if result != UNIT and given != [result]:
        raise TacError(f"`return` must give one value of type {result}", instr.position)


def _check_definitions(function: Function, ssa: bool) -> None:
    _check_unique((param.name for param in function.params), "parameters")
    defined: dict[str, Var] = {param.name: param for param in function.params}
    for instr in function.instructions():
        if (dest := instr.dest) is None:
            continue
        if dest.name not in defined:
            defined[dest.name] = dest
        elif defined[dest.name] is not dest:
            raise TacError(f"two variables are called `{dest}`", instr.position)
        elif ssa:
            raise TacError(f"`{dest}` is defined twice, which SSA form forbids", instr.position)
