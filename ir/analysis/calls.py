"""The call graph: which functions each function may call."""

from __future__ import annotations

from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.analysis.graphs import cyclic_nodes, strongly_connected
from toyc.ir.module import Function, Module
from toyc.ir.types import Type

Callee = Function | Type
"""A function, or a closure's type, which stands for every function made into such a closure."""

CallGraph = dict[Callee, list[Callee]]

OUTSIDE: Final = Type("<outside>")
"""Stands for all C code, which may call any function that the module exports."""


def call_graph(module: Module) -> CallGraph:
    """A function leads to what it calls and to the types that it applies; a type to its functions.

    Going through the type keeps the graph as small as the program.
    """
    edges: dict[Callee, dict[Callee, None]] = {function: {} for function in module.functions}
    edges[OUTSIDE] = dict.fromkeys(module.exports)
    for function in module.functions:
        callees = edges[function]
        for block in function.blocks:
            for instr in block.instrs:
                if instr.op is op.APPLY:
                    callees[instr.args[0].type] = None
                    edges.setdefault(instr.args[0].type, {})
                elif instr.op is op.CALL_C:
                    callees[OUTSIDE] = None
                elif isinstance(instr.subject, Function):
                    if instr.op is op.CALL:
                        callees[instr.subject] = None
                    elif instr.op is op.CLOSURE and instr.dest:
                        edges.setdefault(instr.dest.type, {})[instr.subject] = None
    return {caller: list(callees) for caller, callees in edges.items()}


def named_functions(function: Function) -> list[Function]:
    """The subject of each `call` and `closure`, with repeats."""
    return [
        instr.subject
        for block in function.blocks
        for instr in block.instrs
        if isinstance(instr.subject, Function)
    ]


def direct_callees(function: Function) -> list[Function]:
    """The subject of each `call`, with repeats."""
    return [
        instr.subject
        for block in function.blocks
        for instr in block.instrs
        if instr.op is op.CALL and isinstance(instr.subject, Function)
    ]


def callees_first(graph: CallGraph) -> list[list[Callee]]:
    """Groups that call each other, each after every group that it calls."""
    return strongly_connected(graph, graph.__getitem__)


def recursive_functions(module: Module) -> set[Function]:
    """The functions that may be entered again before they have returned."""
    graph = call_graph(module)
    return {each for each in cyclic_nodes(graph, graph.__getitem__) if isinstance(each, Function)}
