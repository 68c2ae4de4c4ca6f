"""The extension packs, and its grammars agree with toyc's lexers."""

import json
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from support.command import ROOT, execute

import toyc
from toyc.compiler.diagnostics import Reporter
from toyc.compiler.highlight import grammar
from toyc.compiler.kaleidoscope import lexer as kaleidoscope
from toyc.compiler.source import Source
from toyc.compiler.toy.syntax import lexer as toy

pytestmark = pytest.mark.slow

SCOPES = {
    **dict.fromkeys(("STRING", "BYTE", "FSTRING_START", "FSTRING_END"), ("string",)),
    **dict.fromkeys(("INT", "FLOAT", "NUMBER"), ("constant.numeric",)),
    "TEXT": ("string", "constant.character"),
    "NAME": ("variable.other", "entity.name", "support.type"),
}
KEYWORD = ("keyword.control", "storage", "constant.language", "variable.language")


@pytest.fixture(scope="module")
def extension(need, tmp_path_factory):
    folder = tmp_path_factory.mktemp("vscode") / "toy"
    shutil.copytree(ROOT / "editors/vscode", folder, ignore=shutil.ignore_patterns("node_modules"))
    packed = execute(need("npm"), "run", "pack", cwd=folder)
    assert packed.status == 0, packed
    return folder


def scopes(extension, language, path):
    script, modules = Path(__file__).with_name("tokenise.js"), extension / "node_modules"
    rules = extension / f"syntaxes/{language}.json"
    return json.loads(execute("node", script, rules, path, env={"NODE_PATH": modules}).stdout)


def disagreements(extension, language, lexer, path):
    source, seen = (
        Source(path.read_text(encoding="utf-8"), path.name),
        scopes(extension, language, path),
    )
    for token in lexer.tokenize(source, Reporter()):
        wanted = KEYWORD if token.kind.islower() else SCOPES.get(token.kind)
        for span, kinds in [
            *((each, ("comment",)) for each in token.comments),
            (token.span, wanted),
        ]:
            line, column = source.locate(span.start)
            unit = len(source.line(line)[: column - 1].encode("utf-16-le")) // 2
            if kinds and span.text[0] != "\n" and not seen[line - 1][unit].startswith(kinds):
                yield f"{span.position}: {span.text} is {seen[line - 1][unit]}"


# One test, so that one process installs the packages.
def test_the_extension(extension, tmp_path):
    names = ZipFile(extension / "toy.vsix").namelist()
    for name in ("extension.js", "syntaxes/tac.json", "node_modules/vscode-languageclient/node.js"):
        assert f"extension/{name}" in names
    assert not [name for name in names if "vscode-textmate" in name]
    assert execute("node", "--check", extension / "extension.js").status == 0

    everything = ROOT / "tests/compiler/toy/syntax/everything.toy"
    for path in [everything, *ROOT.glob("examples/**/*.toy"), ROOT / "examples/tools/linecount"]:
        assert [*disagreements(extension, "toy", toy, path)] == []
    for path in ROOT.glob("examples/*.kal"):
        assert [*disagreements(extension, "kaleidoscope", kaleidoscope, path)] == []

    text = toyc.dump(ROOT / "examples/maze.toy", "tac-opt")["tac-opt"]
    (tmp_path / "maze.tac").write_text(text, encoding="ascii", errors="replace")
    wanted = {"opcode": "keyword", "comment": "comment", "label": "entity", "string": "string"}
    for line, seen in zip(
        text.split("\n"), scopes(extension, "tac", tmp_path / "maze.tac"), strict=True
    ):
        for start, _, kind in grammar("tac").pieces(line):
            assert seen[start].startswith(wanted.get(kind, "")), line
