"""Diagnostics as text."""

from toyc.compiler.diagnostics import Diagnostic, Note
from toyc.compiler.render import render
from toyc.compiler.source import Source, Span


def span_of(text, part):
    start = text.index(part)
    return Span(Source(text, "a.toy"), start, start + len(part))


def excerpt(text, part):
    return render(Diagnostic("error", "wrong", span_of(text, part))).split("\n")[1:]


def test_an_error_shows_its_place_its_notes_and_its_help():
    text = "let a := 1;\nprint(bee);\n"
    notes = (Note(span_of(text, "a"), "declared here"),)
    assert render(Diagnostic("error", "wrong", span_of(text, "bee"), "mend it", notes)) == (
        "a.toy:2:7: error: wrong\n"
        "  2 | print(bee);\n"
        "    |       ^^^\n"
        "a.toy:1:5: note: declared here\n"
        "  1 | let a := 1;\n"
        "    |     ^\n"
        "help: mend it"
    )


def test_markers_line_up_under_tabs_and_wide_and_combining_characters():
    assert excerpt("\t名前 e\u0301 x", "x") == ["  1 |     名前 e\u0301 x", "    |            ^"]
    assert excerpt("a 名前", "名前")[1] == "    |   ^^^^"


def test_a_span_over_lines_or_of_nothing_marks_its_first_line():
    assert excerpt("f(a,\n b)", "a,\n b") == ["  1 | f(a,", "    |   ^^"]
    assert excerpt("", "") == ["  1 |", "    | ^"]


def test_a_long_line_is_cut_around_the_marker():
    line, markers = excerpt("a" * 5000 + "X" + "b" * 5000, "X")
    assert len(line) < 140
    assert line.index("X") == markers.index("^")
    assert line.count("...") == 2


def test_nothing_can_command_the_terminal():
    text = render(Diagnostic("error", "\x1b[2J", span_of("\x1b]0;\x07\u202e x", "x")))
    assert all(c.isprintable() or c == "\n" for c in text)
    line, markers = text.split("\n")[1:]
    assert line.index("x") == markers.index("^")


def test_colour_is_only_on_request():
    diagnostic = Diagnostic("warning", "odd")
    assert render(diagnostic) == "toyc: warning: odd"
    assert render(diagnostic, colour=True) == "toyc: \x1b[1;33mwarning:\x1b[0m odd"
