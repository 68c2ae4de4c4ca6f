"""Lowers variables, fields and elements: finds where a value is, then loads or stores it.

TAC has no addresses, so a place is a root and a path of fields inside what the root holds:
`points[i].at.x` is the element `points[i]` with the path `at.x`, and is one `load` or `store`.
"""

from __future__ import annotations

from typing import NamedTuple

from toyc.compiler.parsing.fields import Fields
from toyc.compiler.source import Span
from toyc.compiler.toy.lower import arithmetic, c_ranges, expressions, library
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.typed import declarations as source
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed import types as toy
from toyc.compiler.toy.typed.types import is_class
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.module import Global
from toyc.ir.values import Value, Var


class InValue(Fields):
    """A local variable, or any other value that is at hand."""

    value: Value


class InObject(Fields):
    owner: Value


class InGlobal(Fields):
    variable: Global
    is_checked: bool


class InSequence(Fields):
    """An element of an array, or a byte of a string."""

    sequence: Value
    at: Value
    is_checked: bool


class InMap(Fields):
    type: toy.MapType
    table: Value
    key: Value


class InSlot(Fields):
    """An entry of a map that has been looked up."""

    type: toy.MapType
    table: Value
    slot: Value


Root = InValue | InObject | InGlobal | InSequence | InMap | InSlot


class Place(NamedTuple):
    root: Root
    span: Span
    path: tac.Path = ()

    @property
    def variable(self) -> Var | None:
        """The TAC variable that is the whole place, if there is one."""
        if isinstance(self.root, InValue) and not self.path and isinstance(self.root.value, Var):
            return self.root.value
        return None


# ---- Declaring


def plain_home(fb: FunctionBuilder, variable: source.Variable, scope: Span) -> Var | None:
    """The TAC variable into which a new variable's first value may be computed."""
    if variable.is_global or fb.has_cell(variable):
        return None
    home = fb.declare(variable, scope)
    return None if home.type == tac.UNIT else home


def define(fb: FunctionBuilder, variable: source.Variable, value: Value, scope: Span) -> None:
    """Give a new variable its first value."""
    builder = fb.at(variable.span)
    if variable.is_global and variable not in fb.homes:
        builder.emit(op.INIT_GLOBAL, value, subject=fb.unit.global_(variable))
        return
    home = fb.declare(variable, scope)
    if fb.has_cell(variable):
        builder.emit(op.NEW, value, subject=home.type, into=home)
    elif value is not home:
        builder.assign(home, value)


# ---- Finding


def locate(
    fb: FunctionBuilder, node: tree.Expression, before: tree.Expression | None = None
) -> Place:
    """Evaluate the parts of a place. They keep their values while `before` runs."""
    match node:
        case tree.Read(variable) if variable.is_global:
            is_checked = not may_be_unset(fb, variable)
            return Place(InGlobal(fb.unit.global_(variable), is_checked), node.span)
        case tree.Read(variable) if fb.has_cell(variable):
            return Place(InObject(fb.homes[variable]), node.span, (0,))
        case tree.Read(variable):
            return Place(InValue(fb.homes[variable]), node.span)
        case tree.Member(container, index) if is_class(container.type):
            owner = expressions.held(fb, expressions.value(fb, container), before)
            return Place(InObject(owner), node.span, (index,))
        case tree.Member(container, index):
            root, span, path = locate(fb, container, before)
            return Place(root, span, (*path, index))
        case tree.Index(container, index):
            whole, at = expressions.values(fb, (container, index), before)
            type = fb.concrete(container.type)
            if isinstance(type, toy.MapType):
                return Place(InMap(type, whole, at), node.span)
            return Place(InSequence(whole, at, is_checked=False), node.span)
    return Place(InValue(expressions.value(fb, node)), node.span)


def may_be_unset(fb: FunctionBuilder, variable: source.Variable) -> bool:
    """Only a function of a global's own module can run before its initialiser and see it."""
    module, user = variable.module, fb.enclosing
    if not (variable.is_global and module and user):
        return False
    return user.module is module and user is not module.top_level


def checked(fb: FunctionBuilder, place: Place) -> Place:
    """Panic unless the place exists. The result is good until other code runs."""
    match place.root:
        case InGlobal(variable, is_checked=False):
            fb.at(place.span).emit(op.CHECK_INIT, subject=variable)
            return place._replace(root=InGlobal(variable, is_checked=True))
        case InSequence(sequence, at, is_checked=False):
            builder = fb.at(place.span)
            builder.emit(op.CHECK_INDEX, at, length(fb, sequence))
            at = arithmetic.convert(builder, at, tac.INT)
            return place._replace(root=InSequence(sequence, at, is_checked=True))
        case InMap(type, table, key):
            fb.at(place.span)
            slot = library.table(fb, type, "slot_of", table, key)
            return place._replace(root=InSlot(type, table, slot))
    return place


def length(fb: FunctionBuilder, sequence: Value) -> Value:
    return fb.builder.emit(op.SIZE if sequence.type == tac.STRING else op.LENGTH, sequence)


# ---- Loading and storing


def load(fb: FunctionBuilder, place: Place, into: Var | None = None) -> Value:
    if isinstance(place.root, InValue) and not place.path:
        return place.root.value
    root, span, path = checked(fb, place)
    builder = fb.at(span)
    match root:
        case InValue(value):
            return builder.emit(op.GET, value, path=path, into=into)
        case InObject(owner):
            return builder.emit(op.LOAD_FIELD, owner, path=path, into=into)
        case InGlobal(variable):
            return builder.emit(op.LOAD_GLOBAL, subject=variable, path=path, into=into)
        case InSequence(sequence, at):
            opcode = op.BYTE if sequence.type == tac.STRING else op.LOAD
            return builder.emit(opcode, sequence, at, path=path, into=into)
        case InSlot(type, table, slot):
            whole = library.table(fb, type, "value_at", table, slot, into=None if path else into)
            return builder.emit(op.GET, whole, path=path, into=into) if path else whole
    raise NotImplementedError(root)


def store(fb: FunctionBuilder, place: Place, value: Value) -> None:
    # Only a whole value can be stored under a key that is not there yet.
    inserts = isinstance(place.root, InMap) and not place.path
    root, span, path = place if inserts else checked(fb, place)
    builder = fb.at(span)
    if path:
        c_ranges.check_part(builder, _whole_type(fb, root), path, value)
    match root:
        case InValue(Var() as variable):
            if path:
                builder.emit(op.WITH, variable, value, path=path, into=variable)
            elif value is not variable:
                builder.assign(variable, value)
        case InObject(owner):
            builder.emit(op.STORE_FIELD, owner, value, path=path)
        case InGlobal(variable):
            builder.emit(op.STORE_GLOBAL, value, subject=variable, path=path)
        case InSequence(array, at):
            builder.emit(op.STORE, array, at, value, path=path)
        case InMap(type, table, key):
            library.table(fb, type, "put", table, key, value)
        case InSlot(type, table, slot):
            if path:
                whole = library.table(fb, type, "value_at", table, slot)
                value = builder.emit(op.WITH, whole, value, path=path)
            library.table(fb, type, "set_at", table, slot, value)
        case _:
            raise NotImplementedError(root)


def _whole_type(fb: FunctionBuilder, root: Root) -> tac.Type:
    """That of what a place's path leads into."""
    match root:
        case InValue(whole) | InObject(whole):
            return whole.type
        case InGlobal(variable):
            return variable.type
        case InSequence(array):
            assert isinstance(array.type, tac.ArrayType)
            return array.type.element
    return fb.lower(root.type.value)
