"""Constant folding and propagation, through branches and around loops.

    entry:                              entry:
        t0 = mul 4, 2                       jump then
        t1 = gt t0, 3                   then:
        branch t1, then, done    =>         jump done
    then:                               done:
        jump done                           print 2
    done:
        x = phi [entry: 5], [then: 2]
        print x

This is Wegman and Zadeck's sparse conditional constant propagation. A block is taken to be dead
until an edge is found to lead there, and a variable to be constant until it is found to vary. The
arithmetic is the interpreter's own, and an operation that panics is left to do so when it runs.
"""

from __future__ import annotations

from collections import deque

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import phis
from toyc.ir.module import Block, Function, Instr
from toyc.ir.passes.context import Context
from toyc.ir.passes.editing import remove_unreachable_blocks, rewrite, settle_branch
from toyc.ir.remarks import CHECK_NAMES
from toyc.ir.transform.constants import evaluate
from toyc.ir.transform.identities import ALGEBRAIC, THROUGH_MAKERS, Makers, algebraic_result
from toyc.ir.values import Const, Value, Var


def fold_constants(function: Function, context: Context) -> None:
    solver = _Solver(function)
    lost_edges = False
    for block in function.blocks:
        if block not in solver.reached:
            continue
        block.instrs = [each for each in block.instrs if _simplify(each, solver.known, context)]
        branch = block.terminator
        if branch.op is op.BRANCH and (condition := solver.constant(branch.args[0])):
            context.remark(branch, "this branch always goes the same way")
            settle_branch(branch, branch.blocks[not condition.value])
            lost_edges = True
    if lost_edges:
        remove_unreachable_blocks(function)


def _simplify(instr: Instr, known: dict[Var, Const], context: Context) -> bool:
    """Put in what is known, and say whether the instruction is still needed."""
    if instr.dest in known:
        if context.takes_remarks and instr.op is not op.COPY and instr.op is not op.PHI:
            from toyc.ir.text.printer import print_value

            result = print_value(known[instr.dest])
            context.remark(instr, f"folded `{instr.op.name}` to {result}")
        return False
    varies = False
    for index, value in enumerate(instr.args):
        if isinstance(value, Var):
            if value in known:
                instr.args[index] = known[value]
            else:
                varies = True
    if not varies and instr.op in CHECK_NAMES and evaluate(instr, instr.args):
        if instr.dest is None:
            context.remark(instr, f"removed the {CHECK_NAMES[instr.op]} of a constant")
            return False
    elif instr.op in ALGEBRAIC and (same := algebraic_result(instr)):
        rewrite(instr, op.COPY, same)
    return True


class _Solver:
    """Finds the blocks that may run, and the variables that have one value whenever they do.

    Each instruction is evaluated once. A result that rests on a variable is noted as its
    dependant, and is withdrawn if that variable turns out to vary.
    """

    def __init__(self, function: Function) -> None:
        self.known: dict[Var, Const] = {}
        self.reached: set[Block] = set()
        self._makers: Makers = {}
        self._dependants: dict[Var, list[Var]] = {}
        self._edges_held_back: dict[Var, list[tuple[Block, Block]]] = {}
        self._phi_operands: dict[Instr, dict[Block, Value]] = {}
        self._edges: deque[tuple[Block, Block]] = deque()

        self._visit(function.blocks[0])
        while self._edges:
            source, target = self._edges.popleft()
            for phi in phis(target):
                self._merge(phi, source, is_first=target not in self.reached)
            if target not in self.reached:
                self._visit(target)

    def constant(self, value: Value) -> Const | None:
        if isinstance(value, Var):
            return self.known.get(value)
        return None if value.value is None else value

    def _visit(self, block: Block) -> None:
        self.reached.add(block)
        known, makers = self.known, self._makers
        for instr in block.instrs:
            if instr.op in THROUGH_MAKERS:
                THROUGH_MAKERS[instr.op](instr, makers)
            if instr.dest is None or instr.op is op.PHI:
                continue
            makers[instr.dest] = makers.get(instr.args[0], instr) if instr.op is op.COPY else instr
            for value in instr.args:
                if isinstance(value, Var) and value not in known:
                    break
            else:
                operands = [known[each] if isinstance(each, Var) else each for each in instr.args]
                if (result := evaluate(instr, operands)) and result.value is not None:
                    self._assume(instr.dest, result, instr.args)
        self._leave(block)

    def _leave(self, block: Block) -> None:
        last = block.terminator
        if last.op is op.BRANCH and (condition := self.constant(last.args[0])):
            taken, other = last.blocks if condition.value else reversed(last.blocks)
            self._edges.append((block, taken))
            if isinstance(last.args[0], Var):
                self._edges_held_back.setdefault(last.args[0], []).append((block, other))
        else:
            self._edges.extend((block, target) for target in last.blocks)

    def _merge(self, phi: Instr, source: Block, is_first: bool) -> None:
        if phi.dest is None or not (is_first or phi.dest in self.known):
            return
        if is_first:
            self._phi_operands[phi] = dict(zip(phi.blocks, phi.args, strict=True))
        operand = self._phi_operands[phi][source]
        value = self.constant(operand)
        if value and (is_first or value == self.known[phi.dest]):
            self._assume(phi.dest, value, [operand])
        else:
            self._withdraw(phi.dest)

    def _assume(self, variable: Var, value: Const, grounds: list[Value]) -> None:
        self.known[variable] = value
        for ground in grounds:
            if isinstance(ground, Var):
                self._dependants.setdefault(ground, []).append(variable)

    def _withdraw(self, variable: Var) -> None:
        pending = [variable]
        while pending:
            if self.known.pop(variable := pending.pop(), None):
                pending += self._dependants.pop(variable, ())
                self._edges += self._edges_held_back.pop(variable, ())
