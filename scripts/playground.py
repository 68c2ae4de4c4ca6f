#!/usr/bin/env python3
"""Build the playground: a static site in which toyc runs in the browser.

    python scripts/playground.py FOLDER

It needs Node and npm. Any web host can serve the folder, and the page asks nothing of another.
"""

import argparse
import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import ply

import toyc
from toyc.compiler.explorer.bundle import graph_library, page
from toyc.system.errors import BuildError
from toyc.system.files import write_whole

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ROOT / "playground"
FIRST_EXAMPLE = "primes.toy"
SIGN_OF_A_SITE = "toyc.zip"
POLICY = "script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; connect-src 'self'"

PYODIDE_NOTICE = """\
Pyodide (worker.js, pyodide.wasm) is under the Mozilla Public License 2.0, and its source is at
https://github.com/pyodide/pyodide. It holds CPython (also python.zip), which is under the Python
Software Foundation License, https://docs.python.org/3/license.html.
"""


def examples() -> list[dict[str, str]]:
    """One that reads its input comes with what its test gives it."""
    paths = [path for path in (ROOT / "examples").iterdir() if path.is_file()]
    paths = [path for path in paths if path.suffix in toyc.Registry().front_ends]
    found = []
    for path in sorted(paths, key=lambda each: (each.name != FIRST_EXAMPLE, each.name)):
        typed = ROOT / "tests" / "examples" / f"{path.stem}.in"
        input = typed.read_text("utf-8") if typed.exists() else ""
        found.append({"name": path.name, "text": path.read_text("utf-8"), "input": input})
    return found


def gather(work: Path) -> None:
    """All that `build.js` reads."""

    def not_python_or_toy(folder: str, names: list[str]) -> list[str]:
        files = [name for name in names if Path(folder, name).is_file()]
        return [name for name in files if not name.endswith((".py", ".toy"))]

    shutil.copytree(
        SOURCES, work, ignore=shutil.ignore_patterns("node_modules"), dirs_exist_ok=True
    )
    shutil.copytree(ROOT / "compiler/explorer/page/scripts", work / "viewer")
    folders = {"toyc/system": ROOT / "src/toyc/system", "ply": Path(ply.__file__).parent}
    folders |= {f"toyc/{name}": ROOT / name for name in ("backend", "compiler", "ir", "runtime")}
    for name, folder in folders.items():
        shutil.copytree(folder, work / "packages" / name, ignore=not_python_or_toy)
    shutil.copy(ROOT / "src/toyc/__init__.py", work / "packages/toyc")
    given = {"examples": examples(), "plugin": (SOURCES / "plugin.py").read_text("utf-8")}
    (work / "given.json").write_text(json.dumps(given), "utf-8")
    (work / "site").mkdir()


def run(tool: str, *words: str, folder: Path) -> None:
    if not (path := shutil.which(tool)):
        raise BuildError(f"building the playground needs `{tool}`", "install Node 18 or newer")
    if subprocess.run([path, *words], cwd=folder).returncode:
        raise BuildError(f"`{tool} {words[0]}` failed")


def licences(work: Path) -> str:
    of_ply = Path(ply.__file__).with_name("lex.py").read_text("utf-8").partition("\n\n")[0]
    notices = [PYODIDE_NOTICE, f"{of_ply}\n"]
    for path in sorted((work / "node_modules").glob("**/LICENSE")):
        package = json.loads(path.with_name("package.json").read_bytes())
        notices.append(f"{package['name']} {package['version']}\n\n{path.read_text('utf-8')}")
    return f"\n{'-' * 80}\n\n".join(notices)


def build() -> dict[str, bytes]:
    """The site's files, by name. The page comes last, so that it never names what is not there."""
    with TemporaryDirectory() as name:
        gather(work := Path(name))
        run(
            "npm",
            "ci",
            "--ignore-scripts",
            "--no-audit",
            "--no-fund",
            "--loglevel=error",
            folder=work,
        )
        run("node", "build.js", folder=work)
        files = {path.name: path.read_bytes() for path in (work / "site").iterdir()}
        files |= {"dagre.js": graph_library().encode(), "licences.txt": licences(work).encode()}
    for topic in ("plugins", "ir-objects"):  # The mark tells a browser their encoding.
        files[f"{topic}.txt"] = (ROOT / f"docs/{topic}.md").read_text("utf-8").encode("utf-8-sig")
    scripts = "\n".join(
        f'<script defer src="{name}?{sha256(files[name]).hexdigest()[:12]}"></script>'
        for name in ("dagre.js", "playground.js")
    )
    styles = (SOURCES / "playground.css").read_text("utf-8")
    return files | {"index.html": page("playground", scripts, POLICY, styles).encode()}


def publish(files: dict[str, bytes], folder: Path) -> None:
    """It replaces the files of an earlier playground, and no others."""
    taken = [name for name in files if (folder / name).exists()]
    if taken and SIGN_OF_A_SITE not in taken:
        raise BuildError(f"{folder / taken[0]} exists already", "choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        write_whole(folder / name, content)


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    """For tests and the benchmark. It gives the folder's address."""

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="where to write the site")
    folder = parser.parse_args().folder
    try:
        publish(files := build(), folder)
    except BuildError as error:
        sys.exit(f"error: {error.message}" + (f"\nhelp: {error.help}" if error.help else ""))
    except OSError as error:
        sys.exit(f"error: {error.filename}: {error.strerror}")
    megabytes = sum(map(len, files.values())) / 1e6
    print(
        f"Wrote {megabytes:.1f} MB to {folder}. To try it, serve that with `python -m http.server`."
    )


if __name__ == "__main__":
    main()
