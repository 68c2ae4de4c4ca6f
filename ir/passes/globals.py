"""Makes top-level variables as cheap as local ones.

    func @start() {                         func @start() {
        init_global @size, 8                    size = 8
        init_global @sum, 0                     sum = 0
        t0 = call @area                         t0 = call @area
        store_global @sum, t0       =>          sum_1 = t0
    func @area() -> int {                   func @area() -> int {
        check_init @size                        t0 = 8
        t0 = load_global @size

- A `check_init` goes if the global is sure to have a value. None ever loses its value, so it is
  enough that an `init_global` dominates the check, or every place that names the function.
- If a global is only ever written with one constant, that is what each load gives.
- The entry runs once. If nothing else writes a global, the entry keeps its own copy in a variable.
- If nothing is left that reads a global, its stores go, unless C may need what it holds.
"""

from __future__ import annotations

from itertools import chain

from toyc.ir import opcodes as op
from toyc.ir.analysis.initialisation import needless_init_checks
from toyc.ir.analysis.retention import globals_held_for_c
from toyc.ir.module import Function, Global, Instr, Module
from toyc.ir.passes.context import Context
from toyc.ir.passes.editing import assignment, read_part, remove_instructions
from toyc.ir.passes.ssa import restore_ssa
from toyc.ir.values import Const, Var

Accesses = list[tuple[Function, Instr]]


def optimise_globals(module: Module, context: Context) -> None:
    if not module.globals:
        return
    entry = module.entry
    accesses: dict[Global, Accesses] = {each: [] for each in module.globals}
    entry_runs_once = entry not in module.exports
    for function in module.functions:
        for block in function.blocks:
            for instr in block.instrs:
                if isinstance(instr.subject, Global):
                    accesses[instr.subject].append((function, instr))
                elif instr.subject is entry:
                    entry_runs_once = False

    removed: dict[Instr, Function] = {}
    if any(instr.op is op.CHECK_INIT for listed in accesses.values() for _, instr in listed):
        removed = needless_init_checks(module)
        for check, context.current in removed.items():
            context.remark(check, "removed the initialisation check")
        for context.current, instr in chain.from_iterable(accesses.values()):
            if instr.op is op.CHECK_INIT and instr not in removed:
                context.keep(instr, "nothing shows that the declaration has run")
        context.current = None

    mirrored: dict[Global, Var] = {}
    for variable, listed in accesses.items():
        _propagate_constant(listed)
        if entry_runs_once and _is_worth_mirroring(listed, entry):
            mirrored[variable] = entry.new_var(variable.type, variable.source_name)
    if mirrored:
        _mirror(entry, mirrored)

    held_for_c = globals_held_for_c(module)
    for variable, listed in accesses.items():
        left = {instr: owner for owner, instr in listed if instr.subject and instr not in removed}
        if all(instr.op.writes for instr in left) and variable not in held_for_c:
            removed |= left
    for function in dict.fromkeys(removed.values()):
        remove_instructions(function, removed)
    if mirrored:
        restore_ssa(entry)


def _propagate_constant(accesses: Accesses) -> None:
    writes = [instr for _, instr in accesses if instr.op.writes]
    if len(writes) == 1 and not writes[0].path and isinstance(value := writes[0].args[0], Const):
        for _, instr in accesses:
            if instr.op is op.LOAD_GLOBAL:
                read_part(instr, value, instr.path)


def _is_worth_mirroring(accesses: Accesses, entry: Function) -> bool:
    writers = {function for function, instr in accesses if instr.op.writes}
    readers = {function for function, instr in accesses if instr.op is op.LOAD_GLOBAL}
    return writers == {entry} and entry in readers


def _mirror(entry: Function, mirrored: dict[Global, Var]) -> None:
    """Assign the variable along with each store, and read it in place of each load."""
    for block in entry.blocks:
        instrs, block.instrs = block.instrs, []
        for instr in instrs:
            block.instrs.append(instr)
            if not (isinstance(instr.subject, Global) and (local := mirrored.get(instr.subject))):
                continue
            if instr.op is op.LOAD_GLOBAL:
                read_part(instr, local, instr.path)
            elif instr.op.writes:
                block.instrs.append(assignment(local, instr.path, instr.args[0], instr.position))
