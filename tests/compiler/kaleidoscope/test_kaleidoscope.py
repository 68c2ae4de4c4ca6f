"""Kaleidoscope's dumps, diagnostics and limits. What programs do is in tests/cases/kaleidoscope."""

import random
import re
import string
from pathlib import Path

import pytest
from support.command import ROOT, execute
from support.programs import build_text, dump_text

import toyc
from toyc.compiler.diagnostics import Reporter
from toyc.compiler.kaleidoscope.check import NESTING_LIMIT, check
from toyc.compiler.kaleidoscope.grammar import kaleidoscope_grammar
from toyc.compiler.kaleidoscope.lexer import KEYWORDS, tokenize
from toyc.compiler.kaleidoscope.lower import lower
from toyc.compiler.kaleidoscope.parser import parse
from toyc.compiler.parsing.tables import generate_tables
from toyc.compiler.parsing.tokens import ERROR_LIMIT
from toyc.compiler.render import render
from toyc.compiler.source import Source
from toyc.ir.interpreter import MemoryWorld, run
from toyc.ir.text.parser import parse_module

HERE = Path(__file__).parent
SAMPLE = (HERE / "sample.kal").read_text(encoding="utf-8")


def each(paths):
    return pytest.mark.parametrize("path", sorted(paths), ids=lambda path: path.stem)


def errors(text, name="test.kal"):
    with pytest.raises(toyc.CompileError) as caught:
        toyc.check(toyc.Text(text, name))
    return caught.value.diagnostics


def lowered(text):
    report = Reporter()
    program = check(parse(tokenize(Source(text, "test.kal"), report), report), report)
    report.stop_on_error()
    return lower(program)


def output(module):
    world = MemoryWorld()
    assert run(module, world) == 0
    return world.output.decode()


def test_the_grammar_has_no_conflict():
    assert generate_tables(kaleidoscope_grammar()).actions


@pytest.mark.parametrize("stage", ["tokens", "ast", "tac"])
def test_dumps(stage, snapshot):
    snapshot(HERE / f"sample.{stage}", dump_text(SAMPLE, stage, "sample.kal"))


@each(HERE.glob("errors/*.kal"))
def test_diagnostics(path, snapshot):
    found = errors(path.read_bytes(), path.name)
    snapshot(path.with_suffix(".err"), "".join(render(d, colour=False) + "\n" for d in found))


@each(ROOT.glob("examples/*.kal"))
def test_examples(path, tmp_path, snapshot):
    ran = execute(build_text(path.read_text(encoding="utf-8"), tmp_path, path.name))
    assert (ran.status, ran.stderr) == (0, "")
    snapshot(ROOT / "tests" / "examples" / f"{path.stem}.out", ran.stdout)


def test_the_program_in_the_manual():
    page = (ROOT / "docs" / "kaleidoscope.md").read_text(encoding="utf-8")
    code, printed = re.search(r"```kal\n(.*?)```\s+```output\n(.*?)```", page, re.S).groups()
    assert output(lowered(code)) == printed


def test_variables_have_origins():
    total = next(each for each in lowered(SAMPLE).functions if each.name == "total")
    variables = [*total.params, *(instr.dest for instr in total.instructions() if instr.dest)]
    origins = {each.origin for each in variables if each.origin}
    found = {(each.name, each.declared.line, each.last_line) for each in origins}
    assert found == {("n", 4, 7), ("sum", 5, 7), ("i", 6, 6)}


def test_every_operator_character_works_and_survives_as_tac():
    symbols = sorted(set(string.punctuation) - set("(),;#._"))
    text = "".join(f"def unary{symbol}(x) {n}; {symbol}0;" for n, symbol in enumerate(symbols))
    module = parse_module(dump_text(text, "tac", "test.kal"), "test.tac")
    assert output(module).split() == [f"{n}.0" for n in range(len(symbols))]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        pytest.param("1 + " * 10_000 + "1", 10_001, id="sum"),
        pytest.param("-" * 10_001 + "1", -1, id="prefixes"),
        pytest.param("var x in " + "x = " * 10_000 + "2", 2, id="assignments"),
        pytest.param("if 0 then 1 else " * 2_000 + "3", 3, id="else-if"),
        pytest.param("var x" + ", x = x + 1" * 5_000 + " in x", 5_000, id="variables"),
        pytest.param("(" * 10_000 + "4" + ")" * 10_000, 4, id="parentheses"),
    ],
)
def test_a_long_chain_is_not_nesting(text, value):
    assert output(lowered(text)) == f"{value}.0\n"


@pytest.mark.parametrize("level", ["printd(@)", "1 + (@)", "var x in @", "if @ then 1 else 2"])
def test_the_nesting_limit(level, snapshot):
    before, after = level.split("@")

    def nested(depth):
        return before * (depth - 1) + "1" + after * (depth - 1)

    assert "print" in dump_text(nested(NESTING_LIMIT), "tac", "test.kal")
    [error] = errors(nested(NESTING_LIMIT + 1))
    snapshot(HERE / "errors" / "too_deep.err", f"{error.message}\nhelp: {error.help}\n")


@pytest.mark.parametrize("line", ["x;\n", "def;\n", "_\n"])
def test_the_errors_of_a_file_are_limited(line):
    assert len(errors(line * 100)) == ERROR_LIMIT


def test_mutated_programs_give_tac_or_located_errors():
    chance = random.Random(1)
    pieces = [*KEYWORDS, *string.punctuation, "", "x", "9" * 400, "\0", "\x7f", "\udcff", "\u2028"]
    words = re.findall(r"\w+|\S", SAMPLE)
    for _ in range(400):
        mutant = list(words)
        for _ in range(chance.randint(1, 2)):
            mutant[chance.randrange(len(words))] = chance.choice(chance.choice([pieces, words]))
        try:
            assert "@start" in dump_text(" ".join(mutant), "tac", "test.kal", verify_each=True)
        except toyc.CompileError as error:
            assert all(each.span for each in error.diagnostics)
