"""The programs in examples/tools do their jobs on Linux, on Windows and as WebAssembly."""

import json
import os
import shutil
from functools import partial
from pathlib import Path

import pytest
from support.command import ROOT, execute_for

import toyc
from toyc.backend.targets import host_target

TOOLS = ROOT / "examples" / "tools"
TARGETS = [
    host_target().name,
    *(pytest.param(name, marks=pytest.mark.slow) for name in ("x86_64-windows-gnu", "wasm32-wasi")),
]
everywhere = pytest.mark.parametrize("target", TARGETS)


@pytest.fixture
def tool(target, folder):
    def build(name):
        output = folder.parent / "tool.exe"
        options = toyc.Options(output=output, targets=[target], default_ending=".toy")
        assert toyc.check(TOOLS / name, options) == []
        toyc.build(TOOLS / name, options)
        return partial(execute_for, target, output)

    (folder / "first.toy").unlink()
    return build


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)


@everywhere
def test_dupes(tool):
    dupes, long = tool("dupes.toy"), b"x" * 3_000_000
    write(
        {"é/a": long + b"1", "é/b/c": long + b"1", "é/near": long + b"2", "é/skip/d": long + b"1"}
    )
    write({"é/one": b"same", "é/two": b"same", "é/else": b"sane", "é/e1": b"", "é/e2": b""})
    assert dupes("-x", "skip", "é") == (
        0,
        "3,000,001 bytes each:\n  é/a\n  é/b/c\n4 bytes each:\n  é/one\n  é/two\n"
        "3,000,005 bytes are in copies.\n",
        "",
    )
    assert dupes("--min-size=5").stdout.endswith("./é/skip/d\n6,000,002 bytes are in copies.\n")
    missing = (1, "0 bytes are in copies.\n", "dupes: none: No such file or directory\n")
    assert dupes("none") == missing


@everywhere
def test_jsonfmt(tool):
    jsonfmt = tool("jsonfmt.toy")
    value = {"é": [1, {}, [], 2**70, 'a "[b]", \\'], "c": {"d": None}}
    text = json.dumps(value, ensure_ascii=False)
    laid_out = partial(json.dumps, value, ensure_ascii=False)
    assert jsonfmt(stdin=text) == (0, laid_out(indent=2) + "\n", "")
    assert jsonfmt("-i0", stdin=text).stdout == laid_out(separators=(",", ":")) + "\n"
    write({"año.json": text.encode(), "bad.json": b"[1,\n2,]"})
    error = "error: bad.json: line 2, column 3: expected a value, found `]`\n"
    assert jsonfmt("-wi", "4", "año.json", "bad.json") == (1, "", error)
    assert Path("año.json").read_text(encoding="utf-8") == laid_out(indent=4) + "\n"
    assert Path("bad.json").read_bytes() == b"[1,\n2,]"
    assert jsonfmt("--help").stdout.startswith("Usage: jsonfmt [OPTIONS] [FILE]...\n")
    assert jsonfmt("-w") == (2, "", "jsonfmt: --write needs a FILE\nTry `jsonfmt --help`.\n")


SOURCES = {"s/a.c": b"1\n" * 1200, "s/b/c.c": b"1\r\n2", "s/README": b"\n", "s/x.o": b"\0\n"}
COUNTED = "kind   files       lines\nc          2       1,202\n-          1           1\n"


@everywhere
def test_linecount(tool):
    linecount = tool("linecount")
    write({**SOURCES, "s/.git/config": b"hidden\n"})
    assert linecount("s") == linecount("s/") == linecount() == (0, COUNTED, "")
    assert linecount("--all", "s").stdout.endswith("-          2           2\n")


def test_linecount_is_a_script(shell):
    write(SOURCES)
    shutil.copy(TOOLS / "linecount", "count")
    assert os.access("count", os.X_OK)
    assert shell("./count s") == (0, COUNTED, "")
    assert shell("./count --help").stdout.startswith("Usage: linecount")
