"""Taking in a module that other people's code has made or changed.

The verifier takes for granted that each Python object is of the class that its place calls for.
"""

from __future__ import annotations

from collections import Counter
from typing import Final

from toyc.ir.errors import TacError
from toyc.ir.module import Block, Extern, Function, Global, Instr, Module
from toyc.ir.opcodes import Opcode
from toyc.ir.position import Position
from toyc.ir.text.forms import FORM_OF, Form
from toyc.ir.types import Type
from toyc.ir.values import Const, Var
from toyc.ir.verifier import verify

_WITH_PATH: Final = (Form.GLOBAL_PLACE, Form.FIELD_PLACE, Form.ELEMENT_PLACE, Form.PAYLOAD)
_WITHOUT_SUBJECT: Final = (
    *(Form.OPERANDS, Form.FIELD_PLACE, Form.ELEMENT_PLACE),
    *(Form.PHI, Form.JUMP, Form.BRANCH),
)


def adopt(module: Module, ssa: bool) -> None:
    """Raise `TacError` unless it is well-formed. Then nothing that made it can trip toyc later."""
    _check_list(module.types, Type, "`module.types`")
    _check_list(module.globals, Global, "`module.globals`")
    _check_list(module.externs, Extern, "`module.externs`")
    _check_list(module.functions, Function, "`module.functions`")
    seen: set[Instr] = set()
    for function in module.functions:
        try:
            _check_function(function, seen)
        except TacError as error:
            raise error.within(function) from None
    verify(module, ssa)
    module.reserve_names()


def _check_function(function: Function, seen: set[Instr]) -> None:
    _check_list(function.params, Var, "`function.params`")
    _check_list(function.blocks, Block, "`function.blocks`")
    for block, count in Counter(function.blocks).items():
        if count > 1:
            raise TacError(f"the block `{block}` is in `function.blocks` twice")
        _check_list(block.instrs, Instr, f"`instrs` of the block `{block}`")
        for instr in block.instrs:
            _check(instr.position, Position, f"the `position` of `{instr.op}`")
            try:
                _check_instruction(instr)
            except TacError as error:
                raise TacError(error.message, instr.position) from None
            if instr in seen:
                message = f"one `{instr.op}` stands in two places: remove it from one, or copy it"
                raise TacError(message, instr.position)
            seen.add(instr)
        for instr in block.instrs[:-1]:
            if instr.op.ends_block:
                message = f"something follows the `{instr.op}` that ends the block `{block}`"
                raise TacError(f"{message}: add to a block with `insert(-1, ...)`", instr.position)


def _check_instruction(instr: Instr) -> None:
    _check(instr.op, Opcode, "an instruction's `op`")
    name = f"`{instr.op}`"
    if instr.op not in FORM_OF:
        raise TacError(f"{name} is not one of `op`'s own opcodes, which must not be copied")
    # Passes change these in place, so no two instructions may share one.
    for field in ("args", "blocks"):
        if isinstance(held := getattr(instr, field), list | tuple):
            setattr(instr, field, list(held))
    _check_list(instr.args, (Var, Const), f"`args` of {name}")
    _check_list(instr.blocks, Block, f"`blocks` of {name}")
    _check(instr.dest, (Var, type(None)), f"`dest` of {name}")
    _check(instr.path, tuple, f"`path` of {name}")
    for value in (*instr.args, *filter(None, [instr.dest])):
        _check(value.type, Type, f"the type of a value in {name}")
        _check(getattr(value, "name", ""), str, f"the name of a variable in {name}")
    form = FORM_OF[instr.op]
    if instr.subject is not None and form in _WITHOUT_SUBJECT:
        raise TacError(f"{name} takes no `subject`, but has {instr.subject}: `rewrite` resets it")
    if instr.path and form not in _WITH_PATH:
        raise TacError(f"{name} takes no `path`, but has {instr.path}: `rewrite` resets it")


def _check_list(held: object, classes: type | tuple[type, ...], what: str) -> None:
    _check(held, list, what)
    assert isinstance(held, list)
    for each in held:
        _check(each, classes, f"each of {what}")


def _check(held: object, classes: type | tuple[type, ...], what: str) -> None:
    if not isinstance(held, classes):
        listed = classes if isinstance(classes, tuple) else (classes,)
        wanted = " or ".join(
            f"`{each.__name__.removesuffix('NoneType') or None}`" for each in listed
        )
        found = "None" if held is None else f"the `{type(held).__name__}` {held!r:.60}"
        raise TacError(f"{what} must be of the class {wanted}, and not {found}")
