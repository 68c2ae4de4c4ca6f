"""The Python statements for each instruction that neither jumps, returns nor is a phi."""

from __future__ import annotations

from collections.abc import Callable, Set
from functools import partial
from typing import Final, NamedTuple

from toyc.ir import floats, strings
from toyc.ir import opcodes as op
from toyc.ir.arithmetic import evaluator
from toyc.ir.interpreter import values
from toyc.ir.interpreter.namespace import Namespace
from toyc.ir.interpreter.shortcuts import shortcut
from toyc.ir.interpreter.system import System
from toyc.ir.module import Function, Global, Instr
from toyc.ir.opcodes import Opcode
from toyc.ir.system import SystemFunction
from toyc.ir.types import STRING, UNIT, IntType, Path, Type, Variant
from toyc.ir.values import Const, Value, Var

_HUGE_FUNCTION: Final = 5000
"""Beyond so many instructions, the shortcuts for integers cost more to compile than they save."""


class _Code(NamedTuple):
    """Statements to run, then an expression for the result."""

    result: str = "()"
    statements: tuple[str, ...] = ()


_ON_VALUES: Final[dict[Opcode, Callable[..., object]]] = {
    op.RESERVE: values.reserve,
    op.FILL: values.fill,
    op.CONCAT: values.concat,
    op.SUBSTRING: values.substring,
    op.FIND: values.find,
    op.WORD: strings.word,
    op.EQ_SLICE: strings.eq_slice,
    op.MIX: values.mix,
    op.MIX_SLICE: values.mix_slice,
}


class Operations:
    """Translates the instructions of one function, whose variables become Python's locals."""

    def __init__(
        self,
        function: Function,
        namespace: Namespace,
        system: System,
        frameless: Set[Function],
        shown_to_c: Set[Type],
    ) -> None:
        self._shown_to_c = shown_to_c
        self._namespace = namespace
        self._system = system
        self._frameless = frameless
        self._is_huge = sum(len(block.instrs) for block in function.blocks) > _HUGE_FUNCTION
        self._locals: dict[Var, str] = {}
        self.assigned_globals: dict[str, None] = {}

    def operand(self, value: Value) -> str:
        if isinstance(value, Const):
            return "undef" if value.value is None else f"({value.value!r})"
        if value not in self._locals:
            self._locals[value] = f"v{len(self._locals)}"
        return self._locals[value]

    def statements(self, instr: Instr) -> list[str]:
        result, statements = self._code(instr, [self.operand(each) for each in instr.args])
        if instr.op in op.OBJECT_MAKERS and instr.dest and instr.dest.type in self._shown_to_c:
            memory, type = self._system.c_memory, instr.dest.type
            make: Callable[..., object] = (
                memory.new_object if instr.op is op.NEW else memory.new_array
            )
            result = f"{self._namespace.define((make, type), partial(make, type))}({result})"
        if instr.dest:
            return [*statements, f"{self.operand(instr.dest)} = {result}"]
        return [*statements, result]

    def _code(self, instr: Instr, args: list[str]) -> _Code:
        path, listed = instr.path, "".join(f"{each}, " for each in args)
        if isinstance(instr.subject, Variant):
            return _on_enums(instr.op, instr.subject, args, path)
        if isinstance(instr.subject, Global):
            return self._on_globals(instr.op, instr.subject, args, path)
        match instr.op:
            case op.COPY:
                return _Code(args[0])
            case op.TUPLE | op.STRUCT:
                return _Code(f"({listed})")
            case op.NEW | op.ARRAY:
                return _Code(f"[{listed}]")
            case op.GET | op.LOAD_FIELD:
                return _Code(_part(args[0], path))
            case op.WITH:
                return _Code(f"replaced({args[0]}, {path}, {args[1]})")
            case op.STORE_FIELD:
                return _does(_store(_part(args[0], path[:1]), path[1:], args[1]))
            case op.CALL:
                call = f"{self._namespace[instr.subject]}({listed})"
                if instr.subject in self._frameless:
                    return _Code(call)
                return _Code("returned", (f"yield {call}",))
            case op.CLOSURE:
                return _Code(f"({self._namespace[instr.subject]}, ({listed}))")
            case op.APPLY:
                call = f"outcome = {args[0]}[0](*{args[0]}[1], {', '.join(args[1:])})"
                finish = "if type(outcome) is Frame: yield outcome; outcome = returned"
                return _Code("outcome", (call, finish))
            case op.CALL_C:
                return _Code(f"{self._namespace[instr.subject]}({_plain(instr, args)})")
            case op.C_POINTER:
                return _Code(self._namespace[instr.op, instr.subject])
            case op.C_OFFSET:
                offset = self._namespace.define(instr.op, self._system.c_memory.offset)
                return _Code(f"{offset}({listed})")
            case op.C_READ | op.C_WRITE | op.C_SIZE_OF | op.CHECK_C:
                type = instr.subject or instr.args[-1].type
                method = partial(getattr(self._system, instr.op.name), type)
                call = f"{self._namespace.define((instr.op, type), method)}({listed})"
                return _does(call) if instr.op.rule(instr) == UNIT else _Code(call)
            case op.KEEP:
                return _Code()
            case op.UNREACHABLE:
                return _does('raise BrokenGuard("it was reached")')
        if instr.op.interacts or instr.op is op.PANIC:
            return self._on_the_world(instr, args)
        return _on_arrays(instr.op, args, path) or self._computed(instr, args)

    def _on_globals(self, opcode: Opcode, variable: Global, args: list[str], path: Path) -> _Code:
        name = self._namespace.define(variable, None)
        if opcode is op.CHECK_INIT:
            message = f"{variable.source_name} used before it is initialised"
            return _does(f"if {name} is None: raise Panic({message!r})")
        guard = _guard(f"{name} is not None", "the global has no value yet")
        if opcode is op.LOAD_GLOBAL:
            return _Code(_part(name, path), (guard,))
        self.assigned_globals[name] = None
        store = _store(name, path, args[0])
        return _does(store) if opcode is op.INIT_GLOBAL else _does(guard, store)

    def _on_the_world(self, instr: Instr, args: list[str]) -> _Code:
        if instr.op in (op.PRINT, op.EPRINT, op.WRITE):
            listed = ", ".join(
                f"{self._namespace.define(value.type, strings.text_of(value.type))}({arg})"
                for value, arg in zip(instr.args, args, strict=True)
            )
        else:
            listed = _plain(instr, args)
        row = instr.subject if isinstance(instr.subject, SystemFunction) else instr.op
        method = self._namespace.define(row, getattr(self._system, row.name))
        call = f"{method}({listed})"
        return _does(call) if instr.op.rule(instr) == UNIT else _Code(call)

    def _computed(self, instr: Instr, args: list[str]) -> _Code:
        if function := _ON_VALUES.get(instr.op):
            return _Code(f"{self._namespace.define(instr.op, function)}({', '.join(args)})")
        function = floats.C_MATH.get(instr.op.name) or evaluator(instr)
        name = self._namespace.define((instr.op, instr.args[0].type, instr.subject), function)
        call = f"{name}({_plain(instr, args)})"
        if self._is_huge and isinstance(instr.args[0].type, IntType):
            return _Code(call)
        return _Code(shortcut(instr, args, call) or call)


def _on_enums(opcode: Opcode, variant: Variant, args: list[str], path: Path) -> _Code:
    if opcode is op.VARIANT:
        return _Code(f"({variant.tag}, {', '.join(args)})")
    test = f"{args[0]}[0] == {variant.tag}"
    if opcode is op.IS:
        return _Code(test)
    return _Code(f"{args[0]}[{path[0] + 1}]", (_guard(test, f"the value is no {variant.name}"),))


def _on_arrays(opcode: Opcode, args: list[str], path: Path) -> _Code | None:
    match opcode, args:
        case op.LENGTH, [array]:
            return _Code(f"len({array})")
        case op.LOAD, [array, index]:
            return _Code(_part(f"{array}[{index}]", path), (_index_guard(array, index),))
        case op.STORE, [array, index, value]:
            return _does(_index_guard(array, index), _store(f"{array}[{index}]", path, value))
        case op.PUSH, [array, value]:
            return _does(f"{array}.append({value})")
        case op.SLICE, [array, start, end]:
            guard = _guard(f"0 <= {start} <= {end} <= len({array})", "the range is out of bounds")
            return _Code(f"{array}[{start}:{end}]", (guard,))
        case op.MOVE, [array, to, start, count]:
            fits = (
                f"0 <= min({to}, {start}, {count}) and max({to}, {start}) + {count} <= len({array})"
            )
            moved = f"{array}[{to}:{to} + {count}] = {array}[{start}:{start} + {count}]"
            return _does(_guard(fits, "the range is out of bounds"), moved)
        case op.TRUNCATE, [array, length]:
            guard = _guard(f"0 <= {length} <= len({array})", "the length is out of bounds")
            return _does(guard, f"del {array}[{length}:]")
        case op.FROM_BYTES, [array]:
            return _Code(f"bytes({array})")
        case op.APPEND_BYTES, [array, text]:
            return _does(f"{array}.extend({text})")
    return None


def _does(*statements: str) -> _Code:
    return _Code(statements=statements)


def _guard(condition: str, otherwise: str) -> str:
    return f"if not ({condition}): raise BrokenGuard({otherwise!r})"


def _index_guard(array: str, index: str) -> str:
    return _guard(f"0 <= {index} < len({array})", "the index is out of bounds")


def _part(whole: str, path: Path) -> str:
    return whole + "".join(f"[{index}]" for index in path)


def _store(place: str, path: Path, value: str) -> str:
    return f"{place} = replaced({place}, {path}, {value})" if path else f"{place} = {value}"


def _plain(instr: Instr, args: list[str]) -> str:
    """The operands, for a function that takes every string as `bytes`."""
    return ", ".join(
        f"bytes({arg})" if value.type == STRING else arg
        for value, arg in zip(instr.args, args, strict=True)
    )
