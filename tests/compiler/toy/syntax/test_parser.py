"""The trees of right programs, and the limit on their depth."""

from pathlib import Path

import pytest
from support.syntax import diagnose, tree

from toyc.compiler.parsing.tables import generate_tables
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.syntax.dump import dump_ast
from toyc.compiler.toy.syntax.grammar import toy_grammar
from toyc.compiler.toy.syntax.parser import NESTING_LIMIT

SAMPLE = Path(__file__).with_name("everything.toy")


def expression(text):
    return tree(f"{text};").items[0].value


def bracketed(node):
    match node:
        case ast.Binary():
            return f"({bracketed(node.left)} {node.operator} {bracketed(node.right)})"
        case ast.Unary():
            return f"({node.operator} {bracketed(node.operand)})"
    return node.span.text


def test_the_grammar_has_no_conflict():
    assert generate_tables(toy_grammar()).actions  # A conflict would raise.


def test_every_rule(snapshot):
    snapshot(SAMPLE.with_suffix(".ast"), dump_ast(tree(SAMPLE.read_text(encoding="utf-8"))))


def test_each_node_lies_within_its_parent():
    pending = [tree(SAMPLE.read_text(encoding="utf-8"))]
    for node in pending:
        for child in ast.children(node):
            assert node.span.start <= child.span.start < child.span.end <= node.span.end
            pending.append(child)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a - b - c", "((a - b) - c)"),
        ("a || b && c == d | e ^ f", "(a || (b && (c == (d | (e ^ f)))))"),
        ("a ^ b & c << d + e * f", "(a ^ (b & (c << (d + (e * f)))))"),
        ("a % b - c >> d & e != f", "(((((a % b) - c) >> d) & e) != f)"),
        ("-a * !b.c", "((- a) * (! b.c))"),
        ("- 1 - -2.5", "(- 1 - -2.5)"),
        ("-(1)", "(- (1))"),
        ("-1.abs()", "(- 1.abs())"),
        ("--1", "(- -1)"),
        ("-'a'", "(- 'a')"),
    ],
)
def test_grouping(text, expected):
    assert bracketed(expression(text)) == expected


def test_a_minus_is_part_of_its_literal():
    assert expression("- 9223372036854775808").value == -(2**63)
    assert expression("-0").has_minus
    assert expression("-0.0").text == "-0.0"


def test_there_is_no_tuple_of_one():
    assert isinstance(expression("(1,)"), ast.Group)


@pytest.mark.parametrize(
    ("block", "last"),
    [("{ a; b }", ast.Name), ("{ match a {} }", ast.Match), ("{ match a {}; }", type(None))],
)
def test_what_ends_the_block_of_an_arm(block, last):
    assert isinstance(expression(f"match x {{ _ => {block} }}").arms[0].body.last, last)


def test_the_places_that_panics_report():
    node = expression("a[i]? +  b")
    assert node.operator_span.start == 6
    assert node.left.question_span.start == 4
    assert node.left.operand.bracket_span.start == 1


def test_long_chains_are_not_nesting():
    total = tree(f"{'1 + ' * 10_000}1;")
    assert len(dump_ast(total)) < 200 * 20_000
    assert len(tree(f"{'if a {} else ' * 2000}{{}}").items[0].branches) == 2000
    assert len(expression(f"{'if a then 1 else ' * 2000}2").choices) == 2000


NESTS = {
    "group": ("(", "1", ")", ";"),
    "sum": ("1 + (", "1", ")", ";"),
    "negation": ("!", "a", "", ";"),
    "method": ("", "a", ".b()", ";"),
    "block": ("{", "", "}", ""),
    "if": ("if a {", "", "}", ""),
    "match": ("match a { _ => {", "", "} }", ""),
    "callback": ("f(fn() { return ", "1", "; })", ";"),
    "fstring": ('f"{', "1", '}"', ";"),
}


@pytest.mark.parametrize("name", NESTS)
def test_nesting(name):
    before, inside, after, end = NESTS[name]
    assert diagnose(before * 200 + inside + after * 200 + end) == []
    [error] = diagnose(before * 2000 + inside + after * 2000 + end)
    assert error.message == f"this is nested more than {NESTING_LIMIT} levels deep"


def test_the_limit_is_exact(snapshot):
    assert diagnose("{" * NESTING_LIMIT + "}" * NESTING_LIMIT) == []
    assert diagnose("!" * NESTING_LIMIT + "a;") == []
    [error] = diagnose("!" * (NESTING_LIMIT + 1) + "a;")
    assert error.span.start == NESTING_LIMIT
    snapshot(
        Path(__file__).parent / "errors" / "too_deep.err", f"{error.message}\nhelp: {error.help}\n"
    )
