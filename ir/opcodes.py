"""The table of opcodes: what each takes and gives, and what else it may do.

Import the module, as `op`, and match on `op.ADD`: each is its name in capitals. `docs/tac.md` says
what each one means.
"""

from __future__ import annotations

from enum import Flag, auto
from typing import Final

from toyc.ir import rules
from toyc.ir.rules import (
    ANY,
    BITS,
    COMPARABLE,
    FLOATING,
    INTEGER,
    NUMBER,
    NUMBER_OR_BOOL,
    SCALAR,
    Rule,
    binary,
    takes,
    takes_many,
    unary,
)
from toyc.ir.types import BOOL, BYTES, FLOAT, INT, PTR, STRING, U8, U64, UNIT, ClassType, StructType


class Effect(Flag):
    PURE = 0
    PANICS = auto()
    OVERFLOWS = auto()
    """It panics, but only if its operands are signed integers."""
    GUARDED = auto()
    """It relies on an earlier check or branch: it may be deleted, but not moved above that."""
    READS = auto()
    """It looks at an array, an object or a global."""
    WRITES = auto()
    ALLOCATES = auto()
    """The collector may run."""
    FRESH = auto()
    """Each run gives a reference unlike any other, so two runs cannot be merged."""
    INTERACTS = auto()
    """It touches the world outside the program."""
    ENDS_BLOCK = auto()


PURE, PANICS, OVERFLOWS = Effect.PURE, Effect.PANICS, Effect.OVERFLOWS
GUARDED, READS, WRITES = Effect.GUARDED, Effect.READS, Effect.WRITES
ALLOCATES, INTERACTS, ENDS_BLOCK = Effect.ALLOCATES, Effect.INTERACTS, Effect.ENDS_BLOCK
CREATES = ALLOCATES | Effect.FRESH
ANYTHING = PANICS | GUARDED | READS | WRITES | CREATES | INTERACTS


class Opcode:
    """One row of the table. The effects are spread into attributes, which passes read often."""

    def __init__(self, name: str, rule: Rule, effects: Effect = ANYTHING, targets: int = 0) -> None:
        self.name: Final = name
        self.rule: Final = rule
        self.targets: Final = targets
        """How many blocks a terminator names."""
        self.panics: Final = PANICS in effects
        self.overflows: Final = OVERFLOWS in effects
        self.guarded: Final = GUARDED in effects
        self.reads: Final = READS in effects
        self.writes: Final = WRITES in effects
        self.allocates: Final = ALLOCATES in effects
        self.fresh: Final = Effect.FRESH in effects
        self.interacts: Final = INTERACTS in effects
        self.ends_block: Final = ENDS_BLOCK in effects

    def __repr__(self) -> str:
        return self.name


# ---- Moving values
COPY = Opcode("copy", unary(ANY), PURE)
PHI = Opcode("phi", rules.phi, PURE)
LIKELY = Opcode("likely", takes(BOOL, gives=BOOL), PURE)  # a copy that is nearly always true

# ---- Arithmetic. Signed integers panic on overflow, unsigned ones wrap, and floats follow IEEE.
ADD = Opcode("add", binary(NUMBER), OVERFLOWS)
SUB = Opcode("sub", binary(NUMBER), OVERFLOWS)
MUL = Opcode("mul", binary(NUMBER), OVERFLOWS)
DIV = Opcode("div", binary(NUMBER), OVERFLOWS | GUARDED)
NEG = Opcode("neg", unary(NUMBER), OVERFLOWS)
REM = Opcode("rem", binary(NUMBER), GUARDED)

# The same, where it is known that the result fits.
ADD_UNCHECKED = Opcode("add_unchecked", binary(INTEGER), GUARDED)
SUB_UNCHECKED = Opcode("sub_unchecked", binary(INTEGER), GUARDED)
MUL_UNCHECKED = Opcode("mul_unchecked", binary(INTEGER), GUARDED)
DIV_UNCHECKED = Opcode("div_unchecked", binary(INTEGER), GUARDED)

# The same, keeping the low bits of the result.
ADD_WRAPPING = Opcode("add_wrapping", binary(INTEGER), PURE)
SUB_WRAPPING = Opcode("sub_wrapping", binary(INTEGER), PURE)
MUL_WRAPPING = Opcode("mul_wrapping", binary(INTEGER), PURE)

# Whether the true result would not fit.
ADD_OVERFLOWS = Opcode("add_overflows", binary(INTEGER, gives=BOOL), PURE)
SUB_OVERFLOWS = Opcode("sub_overflows", binary(INTEGER, gives=BOOL), PURE)
MUL_OVERFLOWS = Opcode("mul_overflows", binary(INTEGER, gives=BOOL), PURE)

AND = Opcode("and", binary(BITS), PURE)
OR = Opcode("or", binary(BITS), PURE)
XOR = Opcode("xor", binary(BITS), PURE)
NOT = Opcode("not", unary(BITS), PURE)
SHL = Opcode("shl", unary(INTEGER, INTEGER), GUARDED)
SHR = Opcode("shr", unary(INTEGER, INTEGER), GUARDED)
COUNT_ONES = Opcode("count_ones", takes(INTEGER, gives=INT), PURE)
LEADING_ZEROS = Opcode("leading_zeros", takes(INTEGER, gives=INT), PURE)
TRAILING_ZEROS = Opcode("trailing_zeros", takes(INTEGER, gives=INT), PURE)

EQ = Opcode("eq", binary(COMPARABLE, gives=BOOL), PURE)
NE = Opcode("ne", binary(COMPARABLE, gives=BOOL), PURE)
LT = Opcode("lt", binary(SCALAR, gives=BOOL), PURE)
LE = Opcode("le", binary(SCALAR, gives=BOOL), PURE)
GT = Opcode("gt", binary(SCALAR, gives=BOOL), PURE)
GE = Opcode("ge", binary(SCALAR, gives=BOOL), PURE)

CONVERT = Opcode("convert", rules.convert, PURE)
BIT_CAST = Opcode("bit_cast", rules.bit_cast, PURE)
TO_INTEGER = Opcode("to_integer", rules.conversion(FLOATING, INTEGER), GUARDED)

ABS = Opcode("abs", unary(FLOATING), PURE)
SQRT = Opcode("sqrt", takes(FLOAT, gives=FLOAT), PURE)
FLOOR = Opcode("floor", takes(FLOAT, gives=FLOAT), PURE)
CEIL = Opcode("ceil", takes(FLOAT, gives=FLOAT), PURE)
ROUND = Opcode("round", takes(FLOAT, gives=FLOAT), PURE)

# The last digit of these depends on the target's C library, so they are never folded.
SIN = Opcode("sin", takes(FLOAT, gives=FLOAT), PURE)
COS = Opcode("cos", takes(FLOAT, gives=FLOAT), PURE)
TAN = Opcode("tan", takes(FLOAT, gives=FLOAT), PURE)
ASIN = Opcode("asin", takes(FLOAT, gives=FLOAT), PURE)
ACOS = Opcode("acos", takes(FLOAT, gives=FLOAT), PURE)
ATAN = Opcode("atan", takes(FLOAT, gives=FLOAT), PURE)
EXP = Opcode("exp", takes(FLOAT, gives=FLOAT), PURE)
LOG = Opcode("log", takes(FLOAT, gives=FLOAT), PURE)
LOG2 = Opcode("log2", takes(FLOAT, gives=FLOAT), PURE)
LOG10 = Opcode("log10", takes(FLOAT, gives=FLOAT), PURE)
ATAN2 = Opcode("atan2", takes(FLOAT, FLOAT, gives=FLOAT), PURE)
POW = Opcode("pow", takes(FLOAT, FLOAT, gives=FLOAT), PURE)
HYPOT = Opcode("hypot", takes(FLOAT, FLOAT, gives=FLOAT), PURE)
C_MATH: Final = (SIN, COS, TAN, ASIN, ACOS, ATAN, EXP, LOG, LOG2, LOG10, ATAN2, POW, HYPOT)

# ---- Checks, each of which guards later instructions
CHECK_DIVISOR = Opcode("check_divisor", takes(INTEGER), PANICS)
CHECK_SHIFT = Opcode("check_shift", takes(INTEGER, INT), PANICS)  # count, width
CHECK_FITS = Opcode("check_fits", rules.conversion(FLOATING, INTEGER, gives=UNIT), PANICS)
CHECK_INDEX = Opcode("check_index", takes(INTEGER, INT), PANICS)  # index, length
CHECK_SLICE = Opcode("check_slice", takes(INT, INT, INT), PANICS)  # start, end, length
CHECK_INIT = Opcode("check_init", rules.check_init, PANICS | READS)

# ---- Tuples, structs and enums: values that never change
TUPLE = Opcode("tuple", rules.make_tuple, PURE)
STRUCT = Opcode("struct", rules.construction(StructType, "a struct"), PURE)
GET = Opcode("get", rules.load(rules.in_value), PURE)
WITH = Opcode("with", rules.replace_field, PURE)
VARIANT = Opcode("variant", rules.make_variant, ALLOCATES)
IS = Opcode("is", rules.is_variant, PURE)
PAYLOAD = Opcode("payload", rules.payload, GUARDED)

# ---- Objects and globals
NEW = Opcode("new", rules.construction(ClassType, "a class"), CREATES)
LOAD_FIELD = Opcode("load_field", rules.load(rules.in_object), READS)
STORE_FIELD = Opcode("store_field", rules.store(rules.in_object), WRITES)
INIT_GLOBAL = Opcode("init_global", rules.init_global, WRITES)
LOAD_GLOBAL = Opcode("load_global", rules.load(rules.in_global), READS | GUARDED)
STORE_GLOBAL = Opcode("store_global", rules.store(rules.in_global), WRITES | GUARDED)

# ---- Arrays
ARRAY = Opcode("array", rules.make_array, CREATES)
RESERVE = Opcode("reserve", rules.reserve, CREATES | GUARDED)  # capacity
FILL = Opcode("fill", rules.fill, CREATES | GUARDED)  # length, element
SLICE = Opcode("slice", unary(rules.ARRAY, INT, INT), CREATES | READS | GUARDED)
LENGTH = Opcode("length", takes(rules.ARRAY, gives=INT), READS)
LOAD = Opcode("load", rules.load(rules.in_array), READS | GUARDED)
STORE = Opcode("store", rules.store(rules.in_array), WRITES | GUARDED)
PUSH = Opcode("push", rules.push, READS | WRITES | ALLOCATES)
MOVE = Opcode("move", takes(rules.ARRAY, INT, INT, INT), READS | WRITES | GUARDED)  # to, from, n
TRUNCATE = Opcode("truncate", takes(rules.ARRAY, INT), WRITES | GUARDED)

# ---- Strings
SIZE = Opcode("size", takes(STRING, gives=INT), PURE)
BYTE = Opcode("byte", takes(STRING, INT, gives=U8), GUARDED)
SUBSTRING = Opcode("substring", takes(STRING, INT, INT, gives=STRING), ALLOCATES | GUARDED)
CONCAT = Opcode("concat", takes_many(STRING, gives=STRING), ALLOCATES)
FIND = Opcode("find", takes(STRING, STRING, INT, gives=INT), GUARDED)  # text, part, start
WORD = Opcode("word", takes(STRING, INT, INT, gives=U64), GUARDED)
EQ_SLICE = Opcode("eq_slice", takes(STRING, INT, INT, STRING, gives=BOOL), GUARDED)
HASH = Opcode("hash", takes(STRING, gives=U64), PURE)
FROM_BYTES = Opcode("from_bytes", takes(BYTES, gives=STRING), READS | ALLOCATES)
APPEND_BYTES = Opcode("append_bytes", takes(BYTES, STRING), READS | WRITES | ALLOCATES)
TEXT = Opcode("text", takes(NUMBER_OR_BOOL, gives=STRING), ALLOCATES)
TEXT_FIXED = Opcode("text_fixed", takes(FLOAT, INT, gives=STRING), ALLOCATES | GUARDED)
TEXT_EXPONENT = Opcode("text_exponent", takes(FLOAT, INT, gives=STRING), ALLOCATES | GUARDED)
PARSE_FLOAT = Opcode("parse_float", takes(STRING, gives=FLOAT), GUARDED)

# ---- Hashing for maps, with a key that each process picks afresh. So they are never folded.
MIX = Opcode("mix", takes(U64, U64, gives=U64), PURE)  # state, word
MIX_SLICE = Opcode("mix_slice", takes(STRING, INT, INT, U64, gives=U64), GUARDED)

# ---- Calls
CALL = Opcode("call", rules.call)
CLOSURE = Opcode("closure", rules.closure, ALLOCATES)
APPLY = Opcode("apply", rules.apply)

# ---- C
CALL_C = Opcode("call_c", rules.call_c)
C_POINTER = Opcode("c_pointer", rules.c_pointer, PURE)
C_READ = Opcode("c_read", rules.c_read, INTERACTS | GUARDED)  # address, index
C_WRITE = Opcode("c_write", rules.c_write, INTERACTS | WRITES | GUARDED)  # address, index, value
C_OFFSET = Opcode("c_offset", takes(PTR, INT, gives=PTR), PURE)
C_SIZE_OF = Opcode("c_size_of", rules.c_size_of, PURE)
CHECK_C = Opcode("check_c", rules.check_c, PANICS)
KEEP = Opcode("keep", takes_many(ANY), INTERACTS)  # Its operands live at least until here.

# ---- The world
PRINT = Opcode("print", takes_many(SCALAR), INTERACTS)
EPRINT = Opcode("eprint", takes_many(SCALAR), INTERACTS)
WRITE = Opcode("write", takes_many(SCALAR), INTERACTS)
SYSTEM = Opcode("system", rules.system, INTERACTS | ALLOCATES | GUARDED)

# ---- Terminators
JUMP = Opcode("jump", takes(), ENDS_BLOCK, targets=1)
BRANCH = Opcode("branch", takes(BOOL), ENDS_BLOCK, targets=2)
RETURN = Opcode("return", takes_many(ANY), ENDS_BLOCK)  # the result, unless that is ()
PANIC = Opcode("panic", takes(STRING), ENDS_BLOCK | PANICS)
EXIT = Opcode("exit", takes(INT), ENDS_BLOCK | INTERACTS)
UNREACHABLE = Opcode("unreachable", takes(), ENDS_BLOCK)

BY_NAME: Final = {row.name: row for row in globals().values() if isinstance(row, Opcode)}

UNCHECKED: Final = {ADD: ADD_UNCHECKED, SUB: SUB_UNCHECKED, MUL: MUL_UNCHECKED, DIV: DIV_UNCHECKED}
WRAPPING: Final = {ADD: ADD_WRAPPING, SUB: SUB_WRAPPING, MUL: MUL_WRAPPING}
OVERFLOW_TESTS: Final = {ADD: ADD_OVERFLOWS, SUB: SUB_OVERFLOWS, MUL: MUL_OVERFLOWS}

OBJECT_MAKERS: Final = frozenset((NEW, ARRAY, FILL, RESERVE, SLICE))
"""Each gives a class's object or an array that nothing else refers to."""
