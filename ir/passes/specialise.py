"""Specialisation: a function that is passed a known closure gets a copy that calls it directly.

    f = closure @scale, k                       call @map.scale, items, k
    call @map, items, f
                                        =>
    func @map(items, f) {                       func @map.scale(items, factor) {
        ... apply f, x ...                          ... call @scale, factor, x ...

The copy takes what the closure had captured and makes the same closure again, so it means what
the original did; `fold` does the rest. Closures have no identity that could tell the two apart.
A copy is never copied in turn, so even a function that wraps its closure and recurses is safe.
"""

from __future__ import annotations

from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import size_of
from toyc.ir.module import Function, Instr, Module
from toyc.ir.passes.context import Context
from toyc.ir.passes.tidy import tidy
from toyc.ir.transform.cloning import clone_body
from toyc.ir.transform.identities import can_call_directly
from toyc.ir.types import FunctionType
from toyc.ir.values import Value

# Sizes, in instructions.
_LARGEST: Final = 400
_LEAST_BUDGET: Final = 4000

Shape = tuple[tuple[Function, int] | None, ...]
"""For each argument that is a known closure: its function, and how many values it captured."""


def specialise_calls(module: Module, context: Context) -> None:
    specialiser = _Specialiser(module, context)
    for function in context.visit(module.functions):  # and so the copies, as they are added
        instrs = [each for block in function.blocks for each in block.instrs if each.subject]
        closures: dict[Value, Instr] = {
            instr.dest: instr
            for instr in instrs
            if instr.op is op.CLOSURE and instr.dest and can_call_directly(instr)
        }
        if closures:
            for instr in instrs:
                if instr.op is op.CALL and not closures.keys().isdisjoint(instr.args):
                    specialiser.redirect(instr, closures)


class _Specialiser:
    def __init__(self, module: Module, context: Context) -> None:
        self._module = module
        self._context = context
        self._sizes = {function: size_of(function) for function in module.functions}
        self._budget = max(_LEAST_BUDGET, sum(self._sizes.values()) // 4)
        self._copies: dict[tuple[Function, Shape], Function] = {}

    def redirect(self, call: Instr, closures: dict[Value, Instr]) -> None:
        callee = call.subject
        assert isinstance(callee, Function)
        if callee not in self._sizes or self._sizes[callee] > _LARGEST:
            return
        called = _called_or_passed_on(callee)
        makers = [
            closures.get(argument) if param in called else None
            for argument, param in zip(call.args, callee.params, strict=True)
        ]
        shape = tuple(
            (maker.subject, len(maker.args))
            if maker and isinstance(maker.subject, Function)
            else None
            for maker in makers
        )
        if (callee, shape) not in self._copies:
            if not any(shape) or self._sizes[callee] > self._budget:
                return
            self._budget -= self._sizes[callee]
            self._copies[callee, shape] = self._copy(callee, shape)
        call.subject = self._copies[callee, shape]
        call.args = [
            value
            for argument, maker in zip(call.args, makers, strict=True)
            for value in (maker.args if maker else [argument])
        ]
        self._context.remark(call, f"specialised `{callee.source_name}` for its closure")

    def _copy(self, model: Function, shape: Shape) -> Function:
        name = ".".join([model.name, *(known[0].name for known in shape if known)])
        copy = self._module.add_function(name, model.result, model.position, model.source_name)
        arguments = [copy.new_var_like(param) for param in model.params]
        makers = []
        for argument, known in zip(arguments, shape, strict=True):
            if known:
                target, count = known
                captured = [copy.new_var_like(param) for param in target.params[:count]]
                makers.append(Instr(op.CLOSURE, argument, [*captured], model.position, target))
                copy.params += captured
            else:
                copy.params.append(argument)
        copy.blocks = clone_body(model, copy, arguments)
        copy.blocks[0].instrs[:0] = makers
        tidy(copy, self._context)
        return copy


def _called_or_passed_on(function: Function) -> set[Value]:
    """The closures of which it would help to know more."""
    return {
        value
        for instr in function.instructions()
        if instr.op is op.APPLY or instr.op is op.CALL
        for value in instr.args
        if isinstance(value.type, FunctionType)
    }
