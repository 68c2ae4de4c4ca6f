"""toyc itself on Windows: that system's Python, under wine, where zig cannot link.

`.ci/run` puts that Python in .venv/wine/windows.
"""

import os
import sys
from pathlib import Path

import pytest
from support.command import ROOT, execute, lacking, quiet_tools, runner_for
from support.programs import build_text
from support.terminal import converse

from toyc.backend.link.cc import CCompiler
from toyc.backend.targets import find_target

pytestmark = pytest.mark.slow
PYTHON = Path(sys.prefix, "wine/windows/python.exe")


@pytest.fixture
def windows(folder):
    """The words that start Python, and their environment."""
    if not PYTHON.exists():
        lacking("Python for Windows is not installed")
    wine = runner_for("x86_64-windows-gnu")
    own = {"PYTHONPATH": f"Z:{ROOT / 'src'}", "TOYC_CACHE_DIR": f"Z:{folder.parent / 'cache'}"}
    return [*wine.words, PYTHON, "-P"], {**wine.environment, **own}


@pytest.fixture
def python(windows):
    return lambda *words, **how: execute(*windows[0], *words, env=windows[1], **how)


def test_it_writes_the_same_object_as_on_linux(python):
    words = ["-m", "toyc", "-c", "--codegen=embedded", "--target=x86_64-windows-gnu", "first.toy"]
    assert python(*words) == (0, "", "")
    assert execute(sys.executable, *words, "-o", "here.o").status == 0
    assert Path("first.o").read_bytes() == Path("here.o").read_bytes()


def test_the_interpreter_has_files_and_the_systems_functions(python):
    program = """use io; use os;
        extern def printf(format: string, ...) -> i32;
        extern def getpid() -> i32;
        extern def GetCurrentProcessId() -> i32;
        print(getpid() == GetCurrentProcessId(), os.env("\\xff"));
        printf("%d\\n", i32(7));
        print(io.write_file("é", "1"), io.write_file("é", "2"), io.read_file("é"));
        print(io.read_file("\\xff").is_err(), io.write_file("\\xff", "").is_err());
    """
    run = python("-m", "toyc", "--interpret", stdin=program)
    assert run == (0, 'true None\n7\nOk(()) Ok(()) Ok("2")\ntrue true\n', "")
    assert sorted(os.listdir()) == ["first.toy", "é"]


def test_the_interpreters_file_system_is_like_any_other(python, folder):
    (folder / "first.toy").unlink()
    case = ROOT / "tests/cases/targets/file_system.toy"
    run = python("-m", "toyc", "--interpret", stdin=case.read_bytes())
    assert run == (0, case.with_suffix(".out").read_text(encoding="utf-8"), "")


def test_the_interpreter_runs_a_child_and_no_batch_file(python):
    Path("a.bat").write_text("echo")
    program = """use process;
        print(process.run(["cmd", "/c", "exit", "3"], "")?.status, process.run(["./a.bat"], ""));"""
    expected = '3 Err("./a.bat: Exec format error")\n'
    assert python("-m", "toyc", "--interpret", stdin=program) == (0, expected, "")


def test_the_interpreter_speaks_utf_8_to_a_console(windows):
    text = 'use io; print("ready"); print(f"<{io.read_line().unwrap()}é>");'
    Path("echo.toy").write_text(text, encoding="utf-8")
    words = [*windows[0], "-m", "toyc", "--interpret", "echo.toy"]
    status, shown = converse(words, windows[1], b"ready", "ж\r".encode())
    assert (status, "<жé>".encode() in shown) == (0, True), shown


def test_ctrl_c_interrupts_it(windows):
    Path("wait.py").write_text(
        "from toyc.compiler.driver.threads import on_deep_stack\n"
        "import time\n"
        "def dawdle():\n"
        "    time.sleep(0.5)\n"
        "    print('ready')\n"
        "    time.sleep(1000)\n"
        "try: on_deep_stack(dawdle)\n"
        "except KeyboardInterrupt: raise SystemExit(7)\n"
    )
    assert converse([*windows[0], "wait.py"], windows[1], b"ready", b"\x03")[0] == 7


RANDOM_BYTES = """
#include <stddef.h>
unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *bytes, size_t n) { return SystemFunction036(bytes, n); }
"""
"""wasmtime needs this of Windows, and wine 8 lacks it."""


def test_webassembly_runs(python, folder):
    Path("random.c").write_text(RANDOM_BYTES)
    cc = CCompiler(find_target("x86_64-windows-gnu"), None, quiet_tools(), folder)
    cc.run(
        "-O2", "-s", "-shared", folder / "random.c", "-o", folder / "bcryptprimitives.dll"
    ).check("zig")
    text = 'use io; print(io.read_file("first.toy").is_ok());'
    program = build_text(text, folder, targets=["wasm32-wasi"])
    start = (
        "import os, runpy; os.add_dll_directory(os.getcwd());"
        "runpy.run_module('toyc.backend.run.wasi', run_name='__main__')"
    )
    assert python("-c", start, program.name) == (0, "true\n", "")


def test_no_command_is_taken_from_the_current_folder(python, folder):
    for name in ("zig.bat", "tools/zig.exe"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).touch()
    script = (
        "from toyc.backend.tools import find_command as f; print(f('zig'), f('zig', ['tools']))"
    )
    assert python("-c", script).stdout.lower().split() == ["none", "tools\\zig.exe"]
