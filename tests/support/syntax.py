"""Running TOY's lexer and parser on text."""

from toyc.compiler.diagnostics import Reporter
from toyc.compiler.source import Source
from toyc.compiler.toy.syntax import lexer, parser


def tokens(text):
    report = Reporter()
    found = lexer.tokenize(Source(text, "test.toy"), report)
    report.stop_on_error()
    return found


def tree(text):
    report = Reporter()
    found = tokens(text)
    file = parser.parse(found[0].span.source, found, report)
    report.stop_on_error()
    return file


def diagnose(text, name="test.toy"):
    source, report = Source(text, name), Reporter()
    parser.parse(source, lexer.tokenize(source, report), report)
    return report.diagnostics
