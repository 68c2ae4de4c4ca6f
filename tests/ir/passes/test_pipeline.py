"""The runner, the default orders, and what they make of whole programs."""

import re
from pathlib import Path

import pytest
from support.optimising import optimised
from support.tac import outcome, program, verified

import toyc
from toyc.ir import opcodes as op
from toyc.ir.passes.context import Pass, each_function
from toyc.ir.passes.pipeline import (
    FULL_ORDER,
    PASSES,
    PassCrash,
    default_passes,
    run_passes,
)
from toyc.ir.passes.ssa import construct_ssa
from toyc.ir.remarks import explain
from toyc.ir.text.printer import print_function, print_module


def lowered(source):
    return toyc.dump(toyc.Text(source), "tac", toyc.Options(with_std=True))["tac"]


def remarks_by_line(source):
    remarks = []
    module = optimised(lowered(source), FULL_ORDER, remarks)
    lines = {}
    for remark in explain(module, remarks):
        lines.setdefault(remark.position.line, []).append(remark.message)
    return lines


def test_levels():
    assert default_passes(0) == []
    assert {each.name for each in default_passes(2)} == set(PASSES)
    assert 0 < len(default_passes(1)) < len(default_passes(2))


def test_a_pass_of_ones_own_runs_and_is_reported():
    def note_prints(function, context):
        for instr in function.instructions():
            if instr.op is op.PRINT:
                context.remark(instr.position, "prints")

    mine = Pass("prints", "find each print", each_function(note_prints))
    ran, remarks = [], []
    module = verified(program("print 1", "return"))
    run_passes(module, [PASSES["dce"], mine], lambda done: ran.append(done.name), remarks)
    assert ran == ["dce", "prints"]
    assert [str(each) for each in remarks] == ["test.tac:3:1: remark: prints [prints]"]


def test_a_crash_names_the_pass_and_the_function():
    broken = Pass("broken", "", each_function(lambda function, context: 1 // 0))
    with pytest.raises(PassCrash, match="pass `broken` failed in function @start: ZeroDivision"):
        run_passes(verified(program("return")), [broken])


@pytest.mark.parametrize("level", [1, 2])
def test_a_constant_program_becomes_its_output(level):
    source = "var x;\nx := 4 + 4 * 2;\nif (x > 3) { x := 2; } else { x := 5; }\nprint(x);\n"
    module = optimised(lowered(source), [each.name for each in default_passes(level)])
    text = print_module(module, positions=False)
    assert text == "func @start() {\nentry:\n    print 2\n    return\n}\n"


def test_remarks_say_what_became_of_each_check():
    lines = remarks_by_line("""use os;
        def work(a: [[float]], b: [float], order: [int], i: int, n: int) {
            for j in 0..b.len() { b[j] := 1.0; }
            for j in 0..n { b[j] += a[i][j]; }
            for j in order { b[j] := 0.0; }
        }
        let n := os.args().len();
        work([[0.0; n]], [0.0; n], [0; n], n, n);
        print(6 * 7);
    """)
    assert lines[3] == ["proved the bounds check needless"]
    assert "a test before the loop stands in for the bounds check" in lines[4]
    assert not [message for message in lines[4] if "remains" in message]
    assert lines[5] == [
        "the bounds check remains",
        "kept the bounds check: nothing shows that the index is at least 0, "
        "or that the index is below the length",
        "kept the bounds check: no test before the loop can bound its index",
    ]
    assert not [message for message in lines[4] if "kept" in message]  # `ranges` did keep it.
    assert lines[9] == ["folded `mul` to 42"]


def test_a_check_that_remains_in_one_copy_is_named_though_another_was_versioned():
    source = """use os;
        def at(a: [int], i: int) -> int { return a[i]; }
        let a := [1; 50 + os.args().len()];
        var x := 0;
        for i in 0..os.args().len() + 9 { x ^= at(a, i); }
        print(x);
    """
    assert "the bounds check remains" not in remarks_by_line(source)[2]
    both = remarks_by_line(source + "for i in 0..9 { print(at(a, a[i] + x)); }")[2]
    assert "a test before the loop stands in for the bounds check" in both
    assert "the bounds check remains" in both


def test_updating_a_map_probes_once_and_makes_no_option():
    source = """
        let counts: [int: int] := [:];
        for i in 0..10 { counts[i % 3] := counts.get(i % 3).unwrap_or(0) + 1; }
        print(counts.len());
    """
    module = optimised(lowered(source), FULL_ORDER)
    text = print_function(module.entry)
    assert text.count("call @map.Table.probe") == 1
    assert "Option[int]" not in text
    assert outcome(module).output == "3\n"


def test_sorting_calls_no_closure():
    source = """
        let pairs := [(2, "b"), (1, "c"), (1, "a")];
        let sign := pairs.len() - 4;
        pairs.sort();
        pairs.sort_by(fn(a, b) => a.0 * sign < b.0 * sign);
        print(pairs);
    """
    module = optimised(lowered(source), FULL_ORDER)
    opcodes = {instr.op for function in module.functions for instr in function.instructions()}
    assert not opcodes & {op.APPLY, op.CLOSURE}
    assert outcome(module).output == '[(2, "b"), (1, "a"), (1, "c")]\n'


def test_a_long_function_needs_no_deep_stack():
    steps = (
        f"c{i} = lt x, {i}\nbranch c{i}, then{i}, join{i}\n"
        f"then{i}:\nx = add x, 2\njump join{i}\njoin{i}:"
        for i in range(1100)
    )
    module = verified(program("x = argument_count", *steps, "print x", "return"))
    expected = outcome(module)
    construct_ssa(module)
    run_passes(module, default_passes(2))
    assert outcome(module) == expected


def test_the_manual_gives_each_pass_its_textbook_name():
    manual = (Path(__file__).parents[3] / "docs" / "optimiser.md").read_text(encoding="utf-8")
    assert all(re.search(rf"\| `{name}` \| \w", manual) for name in PASSES)


@pytest.mark.parametrize(
    "statement",
    ["a[j] += 2.0 * b[j];", "rows[i][j] += 2.0 * b[j];", "a[i * n + j] += 2.0 * b[j];"],
)
def test_llvm_vectorises_a_checked_loop(statement):
    source = f"""use os;
        def work(a: [float], b: [float], rows: [[float]], i: int, n: int) {{
            for j in 0..n {{ {statement} }}
        }}
        let n := os.args().len();
        let (a, rows) := ([1.0; os.args().len()], [[1.0; os.args().len()]; 3]);
        work(a, [2.0; os.args().len()], rows, os.args().len(), n);
        print(a, rows);
    """
    options = toyc.Options(targets=("x86_64-linux-gnu",))
    assert "<2 x double>" in toyc.dump(toyc.Text(source), "llvm-opt", options)["llvm-opt"]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("x ^= a[i % 9 + 1]; print(x);", "the index is below the length; `"),
        ("x ^= a[i]; print(x);", "its loop has a call, an allocation or output"),
        ("x ^= a[x]; for j in 0..n { x ^= x >> 1; }", "its loop holds another"),
        ("if i != 7 { x ^= a[i + 1]; }", "it is under a test that gives no bound"),
        ("x ^= 1 << x;", "this pass takes only an index"),
        ("x ^= 100 / x;", "nothing shows that the divisor is not 0"),
        ("x *= 3;", "nothing shows that the result fits"),
        ("x ^= i + n;", "too few checks would go"),
        ("x ^= int(float(x) * 0.5);", "this pass judges no conversions"),
    ],
)
def test_a_check_that_remains_has_its_reason(body, reason):
    start = "use os; let n := os.args()[0].to_int().unwrap(); let a := [1; n ^ 1]; var x := n;"
    said = remarks_by_line(f"{start}\nfor i in 0..n {{ {body} }}\nprint(x);")[2]
    assert [message for message in said if message.startswith("kept") and reason in message]


def test_a_remark_knows_its_function_and_its_instruction():
    remarks = []
    text = "def f(a: [int], i: int) -> int { return a[i] + f(a, a[i]); } print(f([0], 0));"
    optimised(lowered(text), ["copies", "reuse"], remarks)
    assert [(each.function.name, each.instr.op.name) for each in remarks] == [("f", "check_index")]
