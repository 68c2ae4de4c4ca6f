"""Runs under Pyodide while the site is built, since bytecode is particular to one Python.

It leaves `toyc.zip`, with bytecode, the TOY library and the parsers' tables; and `python.zip`,
which is Pyodide's standard library with bytecode for the modules that toyc loads.
"""

import json
import marshal
import os
import sys
from importlib import invalidate_caches
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

WORK = Path("/work")
HOME = Path("/toyc")
"""Where the worker unpacks `toyc.zip`."""
UNCHECKED_HEADER = MAGIC_NUMBER + b"\x01" + bytes(11)
"""Of bytecode that Python takes without comparing it with its source."""


def bytecode(source: bytes, path: object) -> bytes:
    return UNCHECKED_HEADER + marshal.dumps(compile(source, str(path), "exec", dont_inherit=True))


def write_archive(name: str, files: dict[str, bytes]) -> None:
    with ZipFile(WORK / name, "w") as archive:
        for path in sorted(files):
            archive.writestr(ZipInfo(path), files[path], ZIP_DEFLATED)


def use_toyc() -> None:
    """That makes the tables, and loads each module that the page will need."""
    from toyc.compiler.playground import answer

    given = json.loads((WORK / "given.json").read_text("utf-8"))
    for example in given["examples"]:
        request = json.dumps({**example, "plugin": given["plugin"]})
        if messages := json.loads(answer("compile", request, print))["messages"]:
            raise SystemExit(messages[0]["text"])
    answer("run", json.dumps(given["examples"][0]), lambda *_: None)


def toyc_files() -> dict[str, bytes]:
    files = {}
    for path in filter(Path.is_file, HOME.rglob("*")):
        name, content = path.relative_to(HOME).as_posix(), path.read_bytes()
        files |= {name + "c": bytecode(content, path)} if path.suffix == ".py" else {name: content}
    return files


def python_files() -> dict[str, bytes]:
    library = Path(os.__file__).parent
    loaded = {getattr(module, "__file__", None) for module in sys.modules.values()}
    with ZipFile(library) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    sources = [name for name in files if name.endswith(".py") and str(library / name) in loaded]
    return files | {name + "c": bytecode(files[name], library / name) for name in sources}


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    invalidate_caches()  # HOME was not there when Python started.
    use_toyc()
    write_archive("toyc.zip", toyc_files())
    write_archive("python.zip", python_files())
