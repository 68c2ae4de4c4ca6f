"""What the lexer and parser say about wrong programs."""

import random
from pathlib import Path

import pytest
from support.syntax import diagnose

from toyc.compiler.parsing.tokens import ERROR_LIMIT
from toyc.compiler.render import render
from toyc.compiler.toy.syntax.lexer import KEYWORDS

HERE = Path(__file__).parent
SAMPLE = (HERE / "everything.toy").read_text(encoding="utf-8")


@pytest.mark.parametrize("case", sorted(HERE.glob("errors/*.toy")), ids=lambda case: case.stem)
def test_diagnostics(case, snapshot):
    diagnostics = diagnose(case.read_text(encoding="utf-8"), case.name)
    assert diagnostics
    snapshot(case.with_suffix(".err"), "".join(render(d, colour=False) + "\n" for d in diagnostics))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_without_a_mark_is_one_error(encoding, snapshot):
    [error] = diagnose('print("hello");\n'.encode(encoding).decode("utf-8"))
    snapshot(HERE / "errors" / "utf16.err", f"{error.message}\nhelp: {error.help}\n")


@pytest.mark.parametrize("line", ["x = 1;\n", "@\n"])
def test_the_errors_of_a_file_are_limited(line):
    assert len(diagnose(line * 1000)) == ERROR_LIMIT


def test_a_missing_semicolon_is_one_error_where_it_belongs():
    lines = SAMPLE.split("\n")
    for number, line in enumerate(lines):
        following = lines[number + 1].lstrip() if line.endswith(";") else "("
        if not following.startswith(("(", "[", "-")):  # Those would go on with the expression.
            broken = "\n".join([*lines[:number], line[:-1], *lines[number + 1 :]])
            [error] = diagnose(broken)
            assert error.message == "expected `;`"
            assert error.span.source.locate(error.span.start) == (number + 1, len(line))


def test_a_missing_brace_is_one_error_at_its_opener():
    lines = SAMPLE.split("\n")
    for number, line in enumerate(lines):
        if line.strip() == "}":
            [error] = diagnose("\n".join([*lines[:number], *lines[number + 1 :]]))
            assert error.message == "this `{` is never closed"
            opener = lines[error.span.source.locate(error.span.start)[0] - 1]
            assert len(opener) - len(opener.lstrip()) == line.index("}")


PIECES = [*sorted(KEYWORDS), *"()[]{}<>=+-*.,:;?\"'\\#\n\0_0x\u201c\u00a0", 'f"', "/*", "=>", ":="]


def test_mutated_programs_give_a_tree_or_located_errors():
    choose = random.Random(1)
    for _ in range(500):
        text = SAMPLE[: choose.choice([len(SAMPLE), choose.randrange(len(SAMPLE))])]
        for _ in range(choose.randint(1, 5)):
            at = choose.randint(0, len(text))
            text = text[:at] + choose.choice(PIECES) + text[at + choose.randrange(4) :]
        for error in diagnose(text):
            assert 0 <= error.span.start <= error.span.end <= len(text)


@pytest.mark.parametrize("piece", ["(", "{", "[", "}", "-", "if a {", 'f"{', "fn() => ", "/*"])
def test_a_long_run_that_is_never_finished_is_an_error(piece):
    assert 1 <= len(diagnose(piece * 5000)) <= ERROR_LIMIT
