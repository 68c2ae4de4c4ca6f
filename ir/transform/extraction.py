"""Moving regions of a function into functions of their own, which it calls.

A part takes the variables that it reads, and gives those that are read elsewhere, with a number
for the way out if it has several. Every instruction runs as before, with the same position.
"""

from __future__ import annotations

from collections.abc import Sequence

from toyc.ir import opcodes as op
from toyc.ir.analysis.invariance import possibly_undefined
from toyc.ir.analysis.regions import Region
from toyc.ir.module import Block, Function, Instr, Module
from toyc.ir.passes.editing import gather_edges, jump
from toyc.ir.passes.ssa import restore_ssa
from toyc.ir.position import GENERATED, Position
from toyc.ir.transform.cloning import clone_body
from toyc.ir.types import BOOL, INT, UNIT, TupleType
from toyc.ir.values import Value, Var, integer


def extract_regions(
    module: Module, function: Function, regions: Sequence[Region]
) -> list[Function]:
    """Give the new functions. A region stays if an undefined value could cross its edge."""
    exits = {region: _separate_exits(function, region) for region in regions}
    homes = {block: region for region in regions for block in region.blocks}
    defined_in = {
        instr.dest: region
        for block, region in homes.items()
        for instr in block.instrs
        if instr.dest
    }
    inputs: dict[Region, dict[Var, None]] = {region: {} for region in regions}
    outputs: dict[Region, dict[Var, None]] = {region: {} for region in regions}
    for block in function.blocks:
        reader = homes.get(block)
        for value in (value for instr in block.instrs for value in instr.args):
            if isinstance(value, Var) and (writer := defined_in.get(value)) is not reader:
                if reader:
                    inputs[reader][value] = None
                if writer:
                    outputs[writer][value] = None

    # Other passes take a parameter or a call's result to be defined, and may look at it early.
    undefined = possibly_undefined(function)
    parts, moved = [], set()
    for region in regions:
        if undefined.isdisjoint([*inputs[region], *outputs[region]]):
            crossing = [*inputs[region]], [*outputs[region]]
            parts.append(_replace_with_call(module, function, region, exits[region], *crossing))
            moved.update(region.blocks[1:])
    function.blocks = [block for block in function.blocks if block not in moved]
    return parts


def _separate_exits(function: Function, region: Region) -> list[Block]:
    """Lead each way out through a block of the region's, which is given, and then an empty one.

    The first has the phis that tell the region's edges apart. The second will stay behind.
    """
    inner = set(region.blocks[1:])
    sources: dict[Block, list[Block]] = {}
    for block in region.blocks:
        for target in block.successors:
            if target not in inner:
                sources.setdefault(target, []).append(block)
    exits = []
    for target, blocks in sources.items():
        exits.append(gather_edges(function, blocks, target, "leave"))
        function.blocks += exits[-1], gather_edges(function, exits[-1:], target, "left")
    region.blocks += exits
    return exits


def _replace_with_call(
    module: Module,
    function: Function,
    region: Region,
    exits: Sequence[Block],
    inputs: list[Var],
    outputs: list[Var],
) -> Function:
    first = region.blocks[0]
    position = first.instrs[0].position.plain
    targets = [block.successors[0] for block in exits]
    way = function.new_var(INT, "way")
    if len(exits) > 1:
        outputs = [*outputs, way]
    is_tuple = len(outputs) > 1
    results = (
        [function.new_var(TupleType([each.type for each in outputs]))] if is_tuple else outputs
    )

    end = function.new_block("return")
    for block in exits:
        block.instrs[-1] = jump(end, position)
    if len(exits) > 1:
        numbers: list[Value] = [*map(integer, range(len(exits)))]
        end.instrs.append(Instr(op.PHI, way, numbers, position, blocks=exits))
    if is_tuple:
        end.instrs.append(Instr(op.TUPLE, results[0], [*outputs], position))
    end.instrs.append(Instr(op.RETURN, None, [r for r in results if r.type != UNIT], position))
    part = _new_function(module, function, inputs, [*region.blocks, end], results)

    # The call is in no source, so it is neither blamed for a panic nor listed in a backtrace.
    first.instrs = [Instr(op.CALL, results[0] if results else None, [*inputs], GENERATED, part)]
    for index, variable in enumerate(outputs if is_tuple else ()):
        first.instrs.append(Instr(op.GET, variable, [*results], position, path=(index,)))
    _go_on(function, first, way, targets, position)
    return part


def _new_function(
    module: Module, whole: Function, inputs: list[Var], blocks: list[Block], results: list[Var]
) -> Function:
    """A function with a copy of these blocks, in variables of its own."""
    result = results[0].type if results else UNIT
    model = Function(whole.name, result, whole.position, whole.source_name)
    model.params, model.blocks = inputs, blocks
    part = module.add_function(f"{whole.name}.part", result, whole.position, whole.source_name)
    part.params = [*map(part.new_var_like, inputs)]
    part.blocks = clone_body(model, part, part.params)
    restore_ssa(part)  # An output has no value on the ways out that do not need it.
    return part


def _go_on(
    function: Function, block: Block, way: Var, targets: Sequence[Block], position: Position
) -> None:
    """End the block of a call, by going to the target with the number that it gave."""
    for number, target in enumerate(targets[:-1]):
        taken, otherwise = function.new_var(BOOL), function.new_block("otherwise")
        block.instrs.append(Instr(op.EQ, taken, [way, integer(number)], position))
        block.instrs.append(Instr(op.BRANCH, None, [taken], position, blocks=[target, otherwise]))
        function.blocks.append(block := otherwise)
    last = jump(targets[-1], position) if targets else Instr(op.UNREACHABLE, None, [], position)
    block.instrs.append(last)
