"""The highlighter's rules. Clicking a value in the explorer is only as right as they are."""

import re

import pytest
from support.command import ROOT

import toyc
from toyc.compiler.driver import pipeline, steps
from toyc.compiler.highlight import colour, grammar
from toyc.ir.text.parser import parse_module
from toyc.ir.text.printer import print_instruction, print_label, print_signature, print_value
from toyc.ir.values import Var

PROGRAMS = [
    *sorted((ROOT / "tests/cases/tac").glob("*.tac")),
    ROOT / "tests/compiler/toy/check/everything.toy",
    ROOT / "examples/words.toy",
    ROOT / "examples/roots.kal",
]


def pieces(line, notation, *kinds):
    return [line[start:end] for start, end, kind in grammar(notation).pieces(line) if kind in kinds]


def check_names(module):
    for function in module.functions:
        signature = f"{print_signature(function)} {{"
        assert pieces(signature, "tac", "result", "value") == [*map(print_value, function.params)]
        for instr in function.instructions():
            line = f"    {print_instruction(instr)}"
            used = [print_value(each) for each in instr.args if isinstance(each, Var)]
            assert pieces(line, "tac", "value") == used, line
            assert pieces(line, "tac", "result") == [print_value(d) for d in [instr.dest] if d], (
                line
            )
            assert pieces(line, "tac", "target") == [*map(print_label, instr.blocks)], line


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.name)
def test_the_values_and_labels_in_a_line_are_those_of_its_instruction(path):
    check_names(parse_module(toyc.dump(path, "ssa", toyc.Options(with_std=True))["ssa"], "a.tac"))


def test_variables_may_have_the_names_of_opcodes_types_and_labels():
    text = """
    func @f(add: int, int: bool, f: fn((int, u8)) -> [int], `a; b`: int, é: int) -> int {
    entry:
        jump = add add, `a; b`
        branch = convert int, é
        undef_1 = mul jump, branch
        as = neg undef_1
        entry = add as, as
        print "x, add; y", entry
        branch int, add, done
    add:
        branch true, done, other
    other:
        jump done
    done:
        return jump
    }"""
    check_names(parse_module(text, "a.tac"))


@pytest.mark.parametrize(
    ("notation", "line", "expected"),
    [
        (
            "llvm",
            '  %x = add i64 %"a b", 1, !range !3',
            'result %x|opcode add|type i64|value %"a b"',
        ),
        (
            "llvm",
            "define internal void @f(ptr %p) nounwind",
            "keyword define|type void|function @f",
        ),
        ("llvm", '@s = constant [1 x i8] c";"', 'function @s|number 1|type i8|string c";"'),
        ("asm", "\tmov\tw0, #2   // =0x2", "opcode mov|type w0|number #2|comment // =0x2"),
        ("asm", "\tjne\t.LBB0_2  # far", "opcode jne|target .LBB0_2|comment # far"),
        ("asm", '\t.ascii\t"a # b"', 'keyword .ascii|string "a # b"'),
        ("tree", "  Read x : [int]  @3:4", "opcode Read|type [int]|comment @3:4"),
    ],
)
def test_kinds(notation, line, expected):
    found = "|".join(f"{kind} {line[a:b]}" for a, b, kind in grammar(notation).pieces(line))
    assert found.startswith(expected)


def test_colour_changes_no_text():
    notations = pipeline.dump_notations(pipeline.FRONT_ENDS[".toy"])
    for stage, dump in toyc.dump(ROOT / "examples/first.toy", "all").items():
        coloured = colour(dump, notations[stage])
        assert coloured != dump
        assert re.sub("\x1b\\[[\\d;]+m", "", coloured) == dump


def test_every_stage_that_dumps_tac_says_so():
    stages = [stage for front in pipeline.FRONT_ENDS.values() for stage in front.stages]
    for stage in (*stages, *pipeline.MIDDLE):
        assert (stage.notation == "tac") == (stage.show in (steps.show_tac, steps.show_ssa))
