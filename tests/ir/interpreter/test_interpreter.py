"""What only the interpreter does. The programs in tests/cases/tac hold it to each opcode."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.tac import TAC_CASES, outcome, program, verified

from toyc.ir import opcodes as op
from toyc.ir.errors import TacError
from toyc.ir.interpreter import MemoryWorld, run, values
from toyc.ir.system import SYSTEM_FUNCTIONS
from toyc.ir.text.printer import print_instruction
from toyc.ir.values import undefined

DECLARATIONS = """
enum E { A(int), B }
global @g: int as count
extern @nothing() -> string as gives_null
"""


def outcome_of(lines, declarations=DECLARATIONS):
    module = verified(program(*lines.split("; "), declarations=declarations))
    return outcome(module, c_functions={"gives_null": lambda: None})


def test_the_cases_use_every_opcode_and_system_function():
    paths = [*TAC_CASES, TAC_CASES[0].parents[1] / "c" / "every_instruction.tac"]
    modules = [verified(path.read_text(encoding="utf-8")) for path in paths]
    used = [i for module in modules for f in module.functions for i in f.instructions()]
    assert {instr.op for instr in used} == set(op.BY_NAME.values())
    assert {instr.subject.name for instr in used if instr.op is op.SYSTEM} == set(SYSTEM_FUNCTIONS)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("check add 127i8, 1i8", "integer overflow"),
        ("x = div -128i8, -1i8", "integer overflow"),
        ("check_divisor 0u8", "division by zero"),
        ("check_shift -1i8, 32", "shift count -1 out of range for 32 bits"),
        ("check_index 3u64, 3", "index 3 out of bounds for length 3"),
        ("check_slice 2, 1, 3", "slice 2..1 out of bounds for length 3"),
        ("check_fits u8, -1.0", "float does not fit in u8"),
        ("check_fits int, nan.f32", "float does not fit in int"),
        ("check_init @g", "count used before it is initialised"),
        ("call_c @nothing", "null string from C function gives_null"),
    ],
)
def test_panics(line, message):
    expected = (101, "1\n", f"test.tac:4:1: panic: {message}\n")
    assert outcome_of(f"print 1; {line}; return") == expected


@pytest.mark.parametrize(
    "line",
    [
        "fill 9223372036854775807, 0",
        "reserve u8, 1000000000000000",
        "text_fixed 1.0, 1000000000000000",
    ],
)
def test_out_of_memory(line):
    assert outcome_of(f"{line}; return") == (101, "", "panic: out of memory\n")


@pytest.mark.parametrize(
    "line",
    [
        "x = add_unchecked 127i8, 1i8",
        "x = sub_unchecked 0u8, 1u8",
        "x = div 1, 0",
        "x = rem 1u8, 0u8",
        "x = shl 1, 64",
        "x = shr 1u8, -1",
        "x = to_integer u8, 256.0",
        "x = load a[-1]",
        "store a[1], 0",
        "x = slice a, 0, 2",
        "truncate a, 2",
        "x = fill -1, 0",
        "x = reserve int, -1",
        'x = byte "a", -1',
        'x = substring "a", 1, 0',
        'x = find "a", "", 2',
        'x = parse_float "inf"',
        "x = text_fixed 1.0, -1",
        "x = payload e, E.A.0",
        "x = load_global @g",
        "store_global @g, 1",
        "x = argument 0",
        "unreachable; next:",
        "branch undef bool, yes, no; yes:; return; no:",
    ],
)
def test_a_broken_guard_is_an_error(line):
    with pytest.raises(TacError, match=r"in @start: `\w+` is not guarded") as caught:
        outcome_of(f"a = array int, 7; e = variant E.B; {line}; return")
    assert caught.value.position.line == 5


@pytest.mark.parametrize("path", TAC_CASES, ids=lambda path: path.stem)
def test_undef_as_any_operand_is_carried_along_or_is_an_error(path):
    module = verified(path.read_text(encoding="utf-8"))
    stubs = {"puts": lambda text: 0, "strcmp": lambda a, b: 0}
    for instr in [each for function in module.functions for each in function.instructions()]:
        for place, operand in enumerate(instr.args):
            instr.args[place] = undefined(operand.type)
            try:
                run(module, MemoryWorld(arguments=[b"", b""], c_functions=stubs))
            except TacError as error:
                assert "is not guarded" in error.message, print_instruction(instr)
            instr.args[place] = operand


def test_a_missing_extern_is_found_before_anything_runs():
    module, world = (
        verified(program("print 1", "return", declarations="extern @f()")),
        MemoryWorld(),
    )
    with pytest.raises(TacError, match="nothing defines the C function `f`") as caught:
        run(module, world)
    assert (caught.value.position.line, world.output) == (6, b"")


DESCEND = """
func @descend(n: int) {                         ; <std>/deep.toy:1:1
entry:
    done = eq n, 0                              ; 2:1
    branch done, bottom, deeper                 ; 3:1
bottom:
    panic "bottom"                              ; 4:1
deeper:
    n = sub n, 1                                ; 5:1
    call @descend, n                            ; 6:1
    return                                      ; 7:1
}
"""


def test_deep_recursion_finds_the_place_of_its_panic():
    assert outcome_of("call @descend, 300000; return", DESCEND).errors == (
        "test.tac:3:1: panic: bottom\n"
    )


def test_endless_recursion():
    assert outcome_of("call @descend, -1; return", DESCEND) == (101, "", "panic: stack overflow\n")


def test_a_library_panic_has_no_place_beyond_an_apply():
    ended = outcome_of("f = closure @descend; apply f, 3; return", DESCEND)
    assert ended.errors == "panic: bottom\n"


def test_a_long_chain_of_functions():
    chain = [f"func @f{n}() {{\nentry:\ncall @f{n + 1}\nreturn\n}}" for n in range(2000)]
    last = "func @f2000() {\nentry:\nprint 1\nreturn\n}"
    assert outcome_of("call @f0; return", "\n".join([*chain, last])).output == "1\n"


@pytest.mark.parametrize("targets", ["on{0}, out{0}", "out{0}, on{0}"])
def test_branches_nest_to_any_depth(targets):
    go_on = "lt" if targets.startswith("on") else "ge"
    steps = [
        f"c = {go_on} {n}, 1500; branch c, {targets.format(n)}; out{n}:; print {n}; return; on{n}:"
        for n in range(2000)
    ]
    assert outcome_of("; ".join([*steps, "unreachable"])).output == "1500\n"


def test_a_long_list_is_freed():
    build = "list = variant List.Nil; n = 0; jump loop; loop:; list = variant List.Cons, list"
    repeat = "n = add n, 1; more = lt n, 1000000; branch more, loop, done; done:"
    drop = "list = variant List.Nil; print n; return"
    ended = outcome_of(f"{build}; {repeat}; {drop}", "enum List { Cons(List), Nil }")
    assert ended.output == "1000000\n"


def test_text_from_the_program_stays_text():
    name = "`'\")\\nraise SystemExit # {0}`"
    declarations = f"global @{name}: int\nenum E {{ {name}(int) }}"
    lines = f"e = variant E.{name}, 1; {name} = payload e, E.{name}.0; check_init @{name}; return"
    assert "'\")\nraise SystemExit # {0} used before" in outcome_of(lines, declarations).errors


# ---- Strings that grow in place


@given(st.lists(st.tuples(st.integers(0, 50), st.binary(max_size=5), st.integers(1, 900))))
def test_appending_never_changes_another_string(steps):
    held, expected = [b"x" * 5000], [b"x" * 5000]
    for choice, piece, times in steps:
        which = -1 - choice % len(held) // 2
        held.append(values.concat(held[which], piece * times))
        expected.append(expected[which] + piece * times)
    assert [bytes(each) for each in held] == expected


def test_appending_in_a_loop_seldom_copies():
    text, copies = values.concat(b"x" * 5000, b"y"), 0
    for _ in range(100_000):
        longer = values.concat(text, b"0123456789")
        copies += longer.obj is not text.obj
        text = longer
    assert copies < 20


def test_a_grown_string_works_in_every_instruction():
    zeros = "0" * 5000
    lines = f"""s = concat "{zeros}", "12"; longer = concat s, "34"
        a = size s; b = byte s, 5001; c = substring s, 5000, 5002; d = find s, "12", 9
        e = find s, "3", 0; f = find longer, s, 0; g = lt s, longer; h = eq s, "{zeros}12"
        i = hash s; j = hash "{zeros}12"; k = eq i, j; l = parse_float s; m = has_env s
        bytes = array u8; append_bytes bytes, s; n = from_bytes bytes; o = eq n, s
        write_file s, s; p = read_file s; q = ne p, s
        print a, b, c, d, e, f, g, h, k, l, m, o, q; write s; panic s"""
    ended = outcome_of(re.sub(r"\n +", "; ", lines))
    assert ended.output == f"5002 50 12 5000 -1 0 true true true 12.0 false true false\n{zeros}12"
    assert ended.errors.endswith(f"panic: {zeros}12\n")
