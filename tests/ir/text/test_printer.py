"""What is printed parses back to the same module."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.tac import TAC_CASES, program, verified

from toyc.ir import opcodes as op
from toyc.ir import types
from toyc.ir.builder import Builder
from toyc.ir.module import Instr, Module
from toyc.ir.position import Position
from toyc.ir.text.parser import parse_module
from toyc.ir.text.printer import print_module
from toyc.ir.type_graph import parts_of
from toyc.ir.types import ArrayType, ClassType, EnumType, Field, FunctionType, StructType, TupleType
from toyc.ir.values import NOTHING, TRUE, Const, Var, undefined

HERE = Path(__file__).parent

KEYWORDS = [*op.BY_NAME, "check", "func", "as", "fn", "undef", "nan", "inf", "int", "t0", "0", "}"]
NAMES = st.one_of(
    st.sampled_from(KEYWORDS),
    st.text('aé_1.[](), :;`\\"@\n\udc80', min_size=1, max_size=6),
    st.text(min_size=1, max_size=4),
)
TYPE_NAMES = NAMES.map(lambda name: name.replace(",", "").lstrip("[(") or "T")
POSITIONS = st.builds(Position, NAMES, st.integers(0, 10**6), st.integers(0, 500), st.just(()))


def constants_of(type, values):
    return values.map(lambda value: Const(type, value))


CONSTANTS = st.one_of(
    *(
        constants_of(type, st.integers(type.least, type.greatest))
        for type in types.PRIMITIVE_TYPES.values()
        if isinstance(type, types.IntType)
    ),
    constants_of(types.FLOAT, st.floats()),
    constants_of(types.F32, st.floats(width=32)),
    constants_of(types.BOOL, st.booleans()),
    constants_of(types.STRING, st.binary() | st.text().map(str.encode)),
    constants_of(types.PTR, st.integers(0, 2**64 - 1)),
    st.just(NOTHING),
)


@st.composite
def modules(draw):
    """One instruction of each form, with odd names and constants, in blocks of any order."""
    module, constant = Module(), draw(CONSTANTS)
    struct, owner, enum = (
        module.add_type(kind, draw(TYPE_NAMES)) for kind in (StructType, ClassType, EnumType)
    )
    pair = TupleType([constant.type, FunctionType([owner], ArrayType(struct))])
    struct.fields = (Field(draw(NAMES), pair),)
    owner.fields = (Field(draw(NAMES), struct),)
    variant = enum.add_variant(draw(NAMES), [enum, constant.type])
    variable = module.add_global(draw(NAMES), struct, draw(POSITIONS), draw(NAMES))
    extern = module.add_extern(draw(NAMES), [], types.PTR, draw(POSITIONS), draw(NAMES))
    name = draw(NAMES)
    module.add_function(name, types.UNIT, draw(POSITIONS))
    function = module.add_function(name, constant.type, draw(POSITIONS))
    param = function.add_param(owner, draw(NAMES))
    build = Builder(function)

    def emit(opcode, *args, **how):
        result = opcode.rule(Instr(opcode, None, list(args), function.position, **how))
        into = function.new_var(result, draw(NAMES)) if result != types.UNIT else None
        position = draw(st.just(function.position) | POSITIONS)
        return build.emit(opcode, *args, into=into, at=position, **how)

    record = emit(op.LOAD_FIELD, param, path=(0,))
    first, second = function.new_block(draw(NAMES)), function.new_block(draw(NAMES))
    build.enter(first)
    array = emit(op.ARRAY, record, undefined(struct), subject=struct)
    held = emit(op.LOAD, array, Const(types.INT, 0), path=(0, 0))
    emit(op.STORE_GLOBAL, emit(op.COPY, held), subject=variable, path=(0, 0))
    emit(op.WITH, undefined(struct), constant, path=(0, 0))
    made = emit(op.VARIANT, undefined(enum), constant, subject=variant)
    build.branch(TRUE, first, second)
    build.enter(second)
    merged = function.new_var(enum, draw(NAMES))
    second.instrs.append(Instr(op.PHI, merged, [made], draw(POSITIONS), blocks=[first]))
    emit(op.IS, merged, subject=variant)
    emit(op.PAYLOAD, merged, subject=variant, path=(1,))
    emit(op.COPY, draw(CONSTANTS))
    emit(op.CLOSURE, param, subject=function)
    emit(op.CALL_C, subject=extern)
    build.emit_return(held)
    function.blocks[1:] = draw(st.permutations(function.blocks[1:]))
    return module


def shape(module):
    """All that a module holds, found without the printer."""

    def value(each):
        return (each.name, each.type) if isinstance(each, Var) else each

    def instruction(each):
        subject = type(each.subject), getattr(each.subject, "name", None)
        values = [value(operand) for operand in (each.dest, *each.args)]
        return each.op, subject, values, each.path, repr(each.blocks), each.position

    def members(each):
        return [m.name for m in (each.variants if isinstance(each, EnumType) else each.fields)]

    return (
        [(type(each), each.name, members(each), parts_of(each)) for each in module.types],
        [(each.name, each.type, each.position, each.source_name) for each in module.globals],
        [(each.name, each.type, each.position, each.symbol) for each in module.externs],
        [
            (each.name, each.source_name, each.position, each.result, [*map(value, each.params)])
            for each in module.functions
        ],
        [
            [(block.label, [*map(instruction, block.instrs)]) for block in each.blocks]
            for each in module.functions
        ],
    )


def assert_round_trip(module):
    text = print_module(module).encode().decode()  # It must survive being a UTF-8 file.
    assert shape(parse_module(text, "other.tac")) == shape(module)


@settings(max_examples=60)
@given(modules())
def test_any_names_and_constants_round_trip(module):
    assert_round_trip(module)


@pytest.mark.parametrize("path", TAC_CASES, ids=lambda path: path.stem)
def test_every_opcode_round_trips(path):
    assert_round_trip(verified(path.read_text(encoding="utf-8")))


def test_a_circle_of_definitions_in_dead_code_round_trips():
    assert_round_trip(verified(program("return", "dead:", "x: u8 = phi dead: x", "jump dead")))


def test_a_dump_is_laid_out_as_the_sample_is():
    text = (HERE / "sample.tac").read_text(encoding="utf-8")
    assert print_module(verified(text)) == text


def test_without_the_library_or_positions(snapshot):
    module = verified((HERE / "sample.tac").read_text(encoding="utf-8"))
    text = print_module(module, with_library=False, positions=False)
    snapshot(HERE / "sample.expected", text)
