"""The call graph: which functions each function may call."""

from __future__ import annotations

from toyc.ir import opcodes as op
from toyc.ir.analysis.graphs import strongly_connected
from toyc.ir.module import Function, Module
from toyc.ir.types import Type

Callee = Function | Type
"""A function, or a closure's type, which stands for every function made into such a closure."""

CallGraph = dict[Callee, list[Callee]]


def call_graph(module: Module) -> CallGraph:
    """A function leads to what it calls and to the types that it applies; a type to its functions.

    Going through the type keeps the graph as small as the program.
    """
    edges: dict[Callee, dict[Callee, None]] = {function: {} for function in module.functions}
    for function in module.functions:
        callees = edges[function]
        for block in function.blocks:
            for instr in block.instrs:
                if instr.op is op.APPLY:
                    callees[instr.args[0].type] = None
                    edges.setdefault(instr.args[0].type, {})
                elif isinstance(instr.subject, Function):
                    if instr.op is op.CALL:
                        callees[instr.subject] = None
                    elif instr.dest:
                        edges.setdefault(instr.dest.type, {})[instr.subject] = None
    return {caller: list(callees) for caller, callees in edges.items()}


def callees_first(graph: CallGraph) -> list[list[Callee]]:
    """Groups that call each other, each after every group that it calls."""
    return strongly_connected(graph, graph.__getitem__)


def is_cycle(group: list[Callee], graph: CallGraph) -> bool:
    """Whether the members of a group from `callees_first` may call themselves."""
    return len(group) > 1 or group[0] in graph[group[0]]


def recursive_functions(module: Module) -> set[Function]:
    """The functions that may be entered again before they have returned."""
    graph = call_graph(module)
    cycles = (group for group in callees_first(graph) if is_cycle(group, graph))
    return {member for group in cycles for member in group if isinstance(member, Function)}
