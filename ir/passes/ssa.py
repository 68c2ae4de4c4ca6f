"""Static single assignment form: each variable is assigned once, above all of its uses.

    entry:                          entry:
        x = 1                           x = 1
        branch c, then, done            branch c, then, done
    then:                           then:
        x = 2                  =>       x_1 = 2
        jump done                       jump done
    done:                           done:
        return x                        x_2 = phi [entry: x], [then: x_1]
                                        return x_2

Phis go on the iterated dominance frontiers of a variable's assignments (Cytron and others), and
those that nothing reads are dropped. Variables that already obey the rule are left alone, so a
pass may copy code without renaming anything and then call `restore_ssa`.
"""

from __future__ import annotations

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import phis
from toyc.ir.analysis.dominators import Dominators
from toyc.ir.analysis.scopes import ScopedTable
from toyc.ir.module import Block, Function, Instr, Module
from toyc.ir.passes.editing import remove_unreachable_blocks
from toyc.ir.values import Value, Var, undefined


def construct_ssa(module: Module) -> None:
    """Put every function into SSA form, without its unreachable blocks."""
    for function in module.functions:
        if not function.packed:
            restore_ssa(function)


def restore_ssa(function: Function) -> None:
    remove_unreachable_blocks(function)
    dominators = Dominators(function)
    assignments, crossing = _find_offenders(function, dominators)
    if not assignments:
        return
    renamer = _Renamer(function, dominators, assignments)
    for variable, blocks in assignments.items():
        if variable in crossing:
            renamer.propose_phis(variable, blocks)
    renamer.rename()
    renamer.insert_needed_phis()
    renamer.name_versions()


def _find_offenders(
    function: Function, dominators: Dominators
) -> tuple[dict[Var, list[Block]], set[Var]]:
    """The variables that break the rule, with the blocks that assign them; and the variables
    whose value passes from one block to another."""
    entry = function.blocks[0]
    home = dict.fromkeys(function.params, entry)  # the latest assignment so far
    offenders: dict[Var, list[Block]] = {}
    outside_uses: list[tuple[Var, Block]] = []
    for block in function.blocks:
        for instr in block.instrs:
            if instr.op is op.PHI:
                for value, source in zip(instr.args, instr.blocks, strict=True):
                    if isinstance(value, Var):
                        outside_uses.append((value, source))
            else:
                for value in instr.args:
                    if isinstance(value, Var) and home.get(value) is not block:
                        # The value must be there before this block starts.
                        outside_uses.append((value, dominators.parent.get(block, block)))
                        if block is entry:
                            offenders.setdefault(value, [])
            if (dest := instr.dest) is not None:
                if dest in offenders:
                    offenders[dest].append(block)
                elif dest in home:
                    offenders[dest] = [home[dest], block]
                home[dest] = block

    for variable, block in outside_uses:
        if variable not in home:
            offenders.setdefault(variable, [])
        elif variable not in offenders and not dominators.dominates(home[variable], block):
            offenders[variable] = [home[variable]]
    return offenders, {variable for variable, _ in outside_uses}


class _Renamer:
    """Gives each assignment of an offending variable a version of its own."""

    def __init__(
        self, function: Function, dominators: Dominators, offenders: dict[Var, list[Block]]
    ) -> None:
        self.function = function
        self.dominators = dominators
        self.current: ScopedTable[Value, Value] = ScopedTable()
        for each in offenders:
            self.current[each] = each if each in function.params else undefined(each.type)
        self.original: dict[Var, Var] = {}
        """The variable that each version stands for."""
        self.proposed: dict[Block, list[tuple[Var, Instr]]] = {}
        self.read: set[Value] = set()
        """The versions that the function's own instructions read."""

    def propose_phis(self, variable: Var, assigning: list[Block]) -> None:
        frontiers = self.dominators.frontiers
        joins: set[Block] = set()
        pending = list(assigning)
        while pending:
            for join in frontiers[pending.pop()]:
                if join not in joins:
                    joins.add(join)
                    pending.append(join)
                    phi = Instr(op.PHI, variable, [], join.instrs[0].position)
                    self.proposed.setdefault(join, []).append((variable, phi))

    def rename(self) -> None:
        """Walk the dominator tree, keeping in `current` the version that reaches each point."""
        current, read = self.current, self.read
        phi_operands = self._phi_operands()
        for block in current.walk(self.dominators):
            for instr in (*(phi for _, phi in self.proposed.get(block, ())), *block.instrs):
                if instr.op is not op.PHI:
                    for index, value in enumerate(instr.args):
                        if isinstance(value, Var) and value in current:
                            instr.args[index] = current[value]
                            read.add(current[value])
                if (dest := instr.dest) is not None and dest in current:
                    instr.dest = Var(dest.name, dest.type, dest.stem, dest.origin)
                    current.bind(dest, instr.dest)
                    self.original[instr.dest] = dest

            for phi, index in phi_operands.get(block, ()):
                phi.args[index] = current[phi.args[index]]
                read.add(phi.args[index])
            for successor in block.successors:
                for variable, phi in self.proposed.get(successor, ()):
                    phi.args.append(current[variable])
                    phi.blocks.append(block)

    def _phi_operands(self) -> dict[Block, list[tuple[Instr, int]]]:
        """The operands to rename in phis that were there already, by the block they come from."""
        operands: dict[Block, list[tuple[Instr, int]]] = {}
        for block in self.function.blocks:
            for phi in phis(block):
                for index, value in enumerate(phi.args):
                    if value in self.current:
                        operands.setdefault(phi.blocks[index], []).append((phi, index))
        return operands

    def insert_needed_phis(self) -> None:
        unneeded = {phi.dest: phi for group in self.proposed.values() for _, phi in group}
        pending = list(self.read)
        while pending:
            value = pending.pop()
            if isinstance(value, Var) and value in unneeded:
                pending += unneeded.pop(value).args
        for block, group in self.proposed.items():
            block.instrs[:0] = [phi for _, phi in group if phi.dest not in unneeded]

    def name_versions(self) -> None:
        """Number the versions as they are read down the page. The first keeps the plain name."""
        named = set(self.function.params)
        for block in self.function.blocks:
            for instr in block.instrs:
                if instr.dest is not None and (variable := self.original.get(instr.dest)):
                    if variable in named:
                        instr.dest.name = self.function.new_var_like(variable).name
                    named.add(variable)
