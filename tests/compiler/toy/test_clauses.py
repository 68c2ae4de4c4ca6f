"""The fine print of the language, as one small program for each rule or meeting of rules.

In `clauses`, blank lines part the programs, and each opens with a comment that states its rule.
A program prints its `// > ` lines. A line that ends in `// error: MESSAGE` holds its first error,
and one that ends in `// panic: MESSAGE` its panic, at the character after the `@`.
"""

import re
from pathlib import Path

import pytest
from support.checking import check_text
from support.lowering import lowered
from support.tac import outcome

PROGRAMS = [
    program
    for path in sorted(Path(__file__).with_name("clauses").glob("*.txt"))
    for program in path.read_text(encoding="utf-8").strip().split("\n\n")
]


def place(program, offset):
    before = program[:offset].split("\n")
    return len(before), len(before[-1]) + 1


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.split("\n")[0][3:])
def test_clause(program):
    if expected := re.search("// error: (.*)", program):
        error = check_text(program).errors[0]
        line, _ = place(program, expected.start())
        assert (error.span.position.line, error.message) == (line, expected[1])
        return
    result = outcome(lowered(program.replace("@", "")))
    assert result.output.splitlines() == re.findall("^// > (.*)", program, re.MULTILINE)
    if panic := re.search("// (panic: .*)", program):
        line, column = place(program, program.index("@"))
        assert result.errors.startswith(f"main.toy:{line}:{column}: {panic[1]}")
    else:
        assert (result.status, result.errors) == (0, "")
