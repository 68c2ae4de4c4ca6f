"""The language server, as an editor sees it."""

from pathlib import Path
from urllib.parse import urlparse

import pytest
from support.editing import edited, position_of

from editor import Editor, RequestFailed, between, position
from fuzz import typing_replay

SHAPES = """\
// Flat things.

// The room that it takes: `w` times *h*.
pub def area(w: int, h: int) -> int { return w * h; }

pub struct Point { x: int, y: int }
"""
MAIN = (
    "use shapes;\r\n"
    "def total(sides: [int]) -> int {\r\n"
    '    print("😀\f😀"); let first := sides[0];\r\n'
    '    print("😀"); return shapes.area(first, sides.len());\r\n'
    "}\r\n"
)


@pytest.fixture
def editor(folder):
    Path("shapes.toy").write_text(SHAPES)
    with Editor(folder, {"window": {"showDocument": {"support": True}}}) as editor:
        yield editor


@pytest.fixture
def main(editor, folder):
    """It is open, and has never been saved."""
    editor.open(path := folder / "main.toy", MAIN)
    assert editor.diagnostics(path) == []
    return path


def at(part):
    return position_of(MAIN, part)


def span_of(part, length):
    line, unit = at(part)
    return between((line, unit), (line, unit + length))


def test_diagnostics_follow_the_typing(editor, main):
    line, unit = at("first, ")
    editor.change(main, "x", (line, unit), (line, unit + 1))
    error = editor.diagnostics(main)[0]
    assert error["range"] == span_of("first, ", 5)
    assert error["message"] == "unknown name `xirst`\nhelp: did you mean `first`?"
    [fix] = editor.about(main, "codeAction", range=error["range"], context={"diagnostics": []})
    [edits] = fix["edit"]["changes"].values()
    assert edited(MAIN.replace("(first", "(xirst"), edits) == MAIN
    editor.change(main, "f", (line, unit), (line, unit + 1))
    assert editor.diagnostics(main) == []


def test_an_unsaved_module_reaches_its_importer(editor, main, folder):
    editor.open(shapes := folder / "shapes.toy")
    editor.change(shapes, SHAPES.replace("h: int", "h: float"))
    while not (found := editor.diagnostics(main)):
        pass
    assert found[0]["message"].startswith("expected `float`, found `int`")
    editor.notify("textDocument/didClose", textDocument={"uri": shapes.as_uri()})
    assert editor.diagnostics(main) == []


def test_an_error_in_a_module_that_is_not_open(editor, main, folder):
    (shapes := folder / "shapes.toy").write_text(SHAPES + "let a := ;")
    editor.notify("textDocument/didSave", textDocument={"uri": main.as_uri()})
    assert editor.diagnostics(shapes)[0]["range"]["start"] == position((6, 9))
    shapes.write_text(SHAPES)
    editor.notify("workspace/didChangeWatchedFiles", changes=[])
    assert editor.diagnostics(shapes) == []


def test_a_broken_function_keeps_its_signature(editor, main):
    editor.change(main, 'def f(a: int) {\n    if a > 0 {\n}\n\ndef g() { f("s"); }\n')
    messages = [each["message"].split("\n")[0] for each in editor.diagnostics(main)]
    assert messages == ["this `{` is never closed", "expected `int`, found `string`"]


def test_hover(editor, main):
    seen = editor.about(main, "hover", at("area"))
    assert seen["range"] == span_of("area", 4)
    assert seen["contents"]["value"].startswith(
        "```toy\ndef area(w: int, h: int) -> int\n```\n\nThe room that it takes: `w` times \\*h\\*."
    )
    assert "Flat things." in editor.about(main, "hover", at("shapes"))["contents"]["value"]
    local = editor.about(main, "hover", at("first"))["contents"]["value"]
    assert local == "```toy\nlet first: int\n```\n\nChecked on this line at -O2: bounds."
    assert editor.about(main, "hover", (4, 0)) is None


def test_definition_and_references(editor, main, folder):
    found = editor.about(main, "definition", at("area"))
    assert found == {"uri": (folder / "shapes.toy").as_uri(), "range": between((3, 8), (3, 12))}
    found = editor.about(main, "definition", at("len"))
    library = Path(urlparse(found["uri"]).path)
    assert "def len" in library.read_text().split("\n")[found["range"]["start"]["line"]]
    editor.open(library)
    assert editor.diagnostics(library) == []
    uses = editor.about(
        folder / "shapes.toy", "references", (3, 9), context={"includeDeclaration": False}
    )
    assert uses == [{"uri": main.as_uri(), "range": span_of("area", 4)}]


def test_rename(editor, main, folder):
    assert editor.about(main, "prepareRename", at("area")) == span_of("area", 4)
    changes = editor.about(main, "rename", at("area"), newName="größe")["changes"]
    assert edited(MAIN, changes[main.as_uri()]) == MAIN.replace("area", "größe")
    assert edited(SHAPES, changes[(folder / "shapes.toy").as_uri()]) == SHAPES.replace(
        "area", "größe"
    )
    with pytest.raises(RequestFailed, match="not the program's"):
        editor.about(main, "rename", at("len"), newName="size")


def test_completion_and_signature(editor, main):
    items = editor.about(main, "completion", at("area"))["items"]
    assert {each["label"]: each["detail"] for each in items} == {
        "area": "def area(w: int, h: int) -> int",
        "Point": "struct Point { x: int, y: int }",
    }
    seen = editor.about(main, "signatureHelp", at("sides.len"))
    assert seen["signatures"][0]["parameters"][seen["activeParameter"]] == {"label": "h: int"}


def test_symbols_and_hints(editor, main, folder):
    area, point = editor.about(folder / "shapes.toy", "documentSymbol")
    assert (area["name"], [each["name"] for each in point["children"]]) == ("area", ["x", "y"])
    assert [each["name"] for each in editor.request("workspace/symbol", query="TOT")] == ["total"]
    [hint] = editor.about(main, "inlayHint", range=between((0, 0), (99, 0)))
    assert (hint["label"], hint["position"]) == (": int", position(at(" := sides")))


def test_formatting(editor, main):
    options = {"tabSize": 2, "insertSpaces": False}
    editor.change(main, untidy := MAIN.replace("    ", "\t").replace(", ", " ,").rstrip())
    assert edited(untidy, editor.about(main, "formatting", options=options)) == MAIN
    editor.change(main, "let  a := ;")
    assert editor.about(main, "formatting", options=options) is None


def test_the_checks_that_remain_and_a_functions_tac(editor, main):
    lines = between((2, 0), (2, 0))
    checks, tac = editor.about(main, "codeAction", range=lines, context={"diagnostics": []})
    editor.request("workspace/executeCommand", **checks["command"])
    [remark] = editor.diagnostics(main)
    assert (remark["message"], remark["range"]) == ("the bounds check remains", span_of("[0]", 1))
    text = editor.request("workspace/executeCommand", **tac["command"])
    assert text.count("func @total(sides: [int]) -> int") == 2
    [shown] = [each for each in editor.told if each["method"] == "window/showDocument"]
    assert Path(urlparse(shown["params"]["uri"]).path).read_text(encoding="utf-8") == text


def test_other_languages_get_diagnostics(editor, folder):
    for name, text in {"a.kal": "f(1)", "a.tac": "func @start() {"}.items():
        editor.open(folder / name, text)
        assert len(editor.diagnostics(folder / name)) == 1
        assert editor.about(folder / name, "hover", (0, 0)) is None


def test_module_folders_and_utf8_positions(folder):
    Path("lib").mkdir()
    Path("lib/far.toy").write_text("")
    with Editor(
        folder, {"general": {"positionEncodings": ["utf-8"]}}, moduleFolders=["lib"]
    ) as editor:
        editor.open(folder / "a.toy", 'use far; print("😀", nope);')
        [error] = editor.diagnostics(folder / "a.toy")
        assert error["range"] == between((0, 23), (0, 27))


def test_nothing_ends_it_but_exit(editor, main, folder):
    for text in (
        "\0",
        "\ud800 \ufeff",
        "(" * 5000,
        "print(" + "-" * 990 + "1);",
        '"""',
        "use a.b.c",
    ):
        editor.change(main, text)
        for method in ("hover", "completion", "definition", "signatureHelp"):
            for place in ((0, 0), (0, 1), (0, 999), (999, 0)):
                editor.about(main, method, place)
        editor.about(main, "documentSymbol")
        editor.about(main, "inlayHint", range=between((0, 0), (9, 0)))
    assert editor.about(folder / "absent.toy", "hover", (0, 0)) is None
    editor.send(b"{not json")
    editor.ask("textDocument/hover", nonsense=1)
    asked = editor.ask(
        "textDocument/hover", textDocument={"uri": "odd:x"}, position=position((0, 0))
    )
    editor.notify("$/cancelRequest", id=asked)
    editor.notify("$/cancelRequest", id=12345)
    with pytest.raises(RequestFailed):
        editor.request("no/such")
    editor.change(main, MAIN)
    assert editor.about(main, "hover", at("area"))
    editor.request("shutdown")
    editor.send(b'{"jsonrpc": "2.0", "method": "exit"}')
    assert editor.server.wait(60) == 0


def test_a_request_that_cannot_be_read_is_answered(editor):
    with pytest.raises(RequestFailed):
        editor.request("textDocument/hover", nonsense=1)


@pytest.mark.slow
@pytest.mark.parametrize("part", range(4))
def test_the_examples_are_typed_key_by_key(part):
    seeds = range(part * 11, 2 * len(typing_replay.stretches()), 44)
    assert [each for each in typing_replay.hunt(seeds) if each.failure] == []
