"""Changes to a TAC program. Each reads the text afresh, edits the module and prints it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Final

from toyc.compiler.reducer.search import runs
from toyc.compiler.reducer.text import Change, without_lines, without_words
from toyc.ir import opcodes as op
from toyc.ir.errors import TacError
from toyc.ir.module import ENTRY_NAME, Block, Function, Instr, Module
from toyc.ir.passes.editing import add_edge_like, remove_unreachable_blocks, rewrite, settle_branch
from toyc.ir.passes.pipeline import PASSES, run_passes
from toyc.ir.passes.ssa import construct_ssa
from toyc.ir.text.parser import parse_verified
from toyc.ir.text.printer import print_module
from toyc.ir.types import BOOL, STRING, UNIT, FloatType, IntType, Type
from toyc.ir.values import NOTHING, Const, string

_TIDYING: Final = (("prune",), ("simplify",), ("copies",), ("dce",), ("inline", "prune"), ("fold",))


def changes(text: str) -> Iterator[Change]:
    try:
        module = _read(text)
    except TacError:
        yield from without_lines(text)
        yield from without_words(text)
        return
    has_positions = bool(re.search(r"(?m); .*\d:\d+$", text))

    def change(edit: Callable[..., None], *how: object) -> Change:
        def make() -> str | None:
            edit(fresh := _read(text), *how)
            return print_module(fresh, positions=has_positions)

        return make

    yield partial(print_module, module, positions=False)
    yield change(_run, _TIDYING[0])
    yield from (change(_remove_functions, run) for run in runs(len(module.functions)))
    for number, function in enumerate(module.functions):
        for index, block in enumerate(function.blocks):
            for way in range(2) if block.terminator.op is op.BRANCH else ():
                yield change(_settle, number, index, way)
            for way in range(2) if _jumps_to_a_test(block) else ():
                yield change(_go_past_test, number, index, way)
        for run, value in product(runs(len(_removable(function))), (0, 1)):
            yield change(_remove_instrs, number, run, value)
        for index, value in product(range(len(function.params)), (0, 1)):
            yield change(_remove_parameter, number, index, value)
        yield change(_make_entry, number)
    yield from (change(_run, names) for names in _TIDYING)
    yield from without_lines(text)


def _read(text: str) -> Module:
    return parse_verified(text, "reduced.tac", needs_entry=False)


def _run(module: Module, names: tuple[str, ...]) -> None:
    if names != ("prune",):
        construct_ssa(module)
    run_passes(module, [PASSES[name] for name in names])


def _remove_functions(module: Module, run: slice) -> None:
    doomed = {each for each in module.functions[run] if each.name != ENTRY_NAME}
    module.functions = [each for each in module.functions if each not in doomed]
    for function in module.functions:
        _remove(function, {instr for instr in function.instructions() if instr.subject in doomed})


def _settle(module: Module, number: int, index: int, way: int) -> None:
    branch = module.functions[number].blocks[index].terminator
    settle_branch(branch, branch.blocks[way])
    remove_unreachable_blocks(module.functions[number])


def _jumps_to_a_test(block: Block) -> bool:
    return block.terminator.op is op.JUMP and block.successors[0].terminator.op is op.BRANCH


def _go_past_test(module: Module, number: int, index: int, way: int) -> None:
    """At the end of a loop's body, this leaves it just one turn."""
    block = module.functions[number].blocks[index]
    [test] = block.successors
    block.terminator.blocks = [test.successors[way]]
    add_edge_like(test.successors[way], test, block)
    settle_branch(test.terminator, test.successors[1 - way])
    remove_unreachable_blocks(module.functions[number])


def _remove_parameter(module: Module, number: int, index: int, value: int) -> None:
    function = module.functions[number]
    param = function.params.pop(index)
    function.blocks[0].instrs.insert(0, given := Instr(op.COPY, param, [], function.position))
    _remove(function, {given}, value)
    for caller in module.functions:
        for instr in caller.instructions():
            if instr.subject is function:
                del instr.args[index : index + 1]


def _make_entry(module: Module, number: int) -> None:
    """The entry does what a function did, and prints the result."""
    function = module.functions[number]
    if function is not module.entry and not function.params:
        module.entry.blocks = module.functions.pop(number).blocks
        for block in function.blocks:
            if (last := block.terminator).op is op.RETURN and last.args:
                block.instrs.insert(-1, Instr(op.PRINT, None, last.args, last.position))
                last.args = []


def _removable(function: Function) -> list[Instr]:
    return [instr for block in function.blocks for instr in block.instrs[:-1]]


def _remove_instrs(module: Module, number: int, run: slice, value: int) -> None:
    function = module.functions[number]
    _remove(function, set(_removable(function)[run]), value)


def _remove(function: Function, doomed: set[Instr], value: int = 0) -> None:
    """A result that is still read becomes a constant, if its type has one."""
    read = {arg for instr in function.instructions() if instr not in doomed for arg in instr.args}
    for block in function.blocks:
        kept = []
        for instr in block.instrs:
            if instr in doomed:
                if not (
                    instr.dest and instr.dest in read and (plain := _plain(instr.dest.type, value))
                ):
                    continue
                rewrite(instr, op.COPY, plain)
                instr.blocks = []
            kept.append(instr)
        block.instrs = sorted(kept, key=lambda instr: instr.op is not op.PHI)


def _plain(type: Type, value: int) -> Const | None:
    """Like 0 or 1."""
    if isinstance(type, IntType | FloatType):
        return Const(type, float(value) if isinstance(type, FloatType) else value)
    return {BOOL: Const(BOOL, bool(value)), STRING: string("a" * value), UNIT: NOTHING}.get(type)
