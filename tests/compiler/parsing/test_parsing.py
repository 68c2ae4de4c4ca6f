"""The grammar notation, the stored tables and the parse loops, on a small language."""

import pytest

from toyc.compiler.parsing import tables
from toyc.compiler.parsing.grammar import Grammar
from toyc.compiler.parsing.lr_parser import EMPTY_STACK, LrParser
from toyc.compiler.parsing.tokens import END, Token
from toyc.compiler.source import Source, Span


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TOYC_CACHE_DIR", str(tmp_path))
    return tmp_path


def calls():
    grammar = Grammar(start="call")
    grammar.rule("call: NAME ['(' call,* ')'] [@'!']", lambda s, n, a, b: (s.text, n, a, bool(b)))
    return grammar


def tokens(text):
    source = Source(text, "test")
    found = [
        Token("NAME" if character.isalpha() else character, Span(source, i, i + 1), character)
        for i, character in enumerate(text)
    ]
    return [*found, Token(END, Span(source, len(text), len(text)))]


def test_a_rule_gets_its_span_and_values():
    arguments = [("a!", "a", None, True), ("g()", "g", [], False)]
    assert LrParser(calls()).build(tokens("f(a!,g(),)")) == ("f(a!,g(),)", "f", arguments, False)


@pytest.mark.parametrize("text", ["", "f(", "f(,)", "f)"])
def test_tokens_that_do_not_fit_give_nothing(text):
    assert LrParser(calls()).build(tokens(text)) is None


def test_what_is_expected_depends_on_the_whole_stack():
    parser = LrParser(calls())
    assert parser.expected(parser.steps(EMPTY_STACK, ["NAME"], 0)) == {"(", "!", END}
    inside = parser.steps(EMPTY_STACK, ["NAME", "(", "NAME"], 0)
    assert parser.expected(inside) == {"(", "!", ",", ")"}


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (
            ["s: 'if' s", "s: 'if' s 'else' s", "s: NAME"],
            "a shift/reduce conflict: before 'else', the parser may end `s: 'if' s .` "
            "or go on with `s: 'if' s . 'else' s`",
        ),
        (
            ["s: a ';'", "s: b ';'", "s: b '!'", "a: NAME", "b: NAME"],
            "a reduce/reduce conflict: before ';', the parser may end `a: NAME .` "
            "or end `b: NAME .`",
        ),
        (
            ["s: a", "s: NAME", "a: NAME"],
            "a reduce/reduce conflict: before the end of the input, the parser may "
            "end `s: NAME .` or end `a: NAME .`",
        ),
    ],
)
def test_a_conflict_is_refused_with_both_rules_and_the_token(rules, message):
    grammar = Grammar(start="s")
    for rule in rules:
        grammar.rule(rule)
    with pytest.raises(tables.GrammarError) as refusal:
        tables.generate_tables(grammar)
    assert str(refusal.value) == message


def test_a_missing_rule_is_refused():
    grammar = Grammar(start="sum")
    grammar.rule("sum: term")
    with pytest.raises(tables.GrammarError, match="`term`"):
        tables.generate_tables(grammar)


def test_tables_are_made_once(monkeypatch):
    made = tables.load_tables(calls())
    monkeypatch.delattr(tables, "generate_tables")
    assert tables.load_tables(calls()) == made


@pytest.mark.parametrize("kept", [0, 1, 100])
def test_damaged_tables_are_made_again(cache, kept):
    made = tables.load_tables(calls())
    [stored] = (each for each in cache.glob("*.tables") if not each.is_symlink())
    size = stored.stat().st_size
    stored.write_bytes(stored.read_bytes()[:kept])
    assert tables.load_tables(calls()) == made
    assert stored.stat().st_size == size


def test_parsing_needs_no_cache(cache, monkeypatch):
    (cache / "file").touch()
    monkeypatch.setenv("TOYC_CACHE_DIR", str(cache / "file" / "folder"))
    assert tables.load_tables(calls()) == tables.generate_tables(calls())
