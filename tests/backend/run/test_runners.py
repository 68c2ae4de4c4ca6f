"""`--run`, for this machine and for others."""

import pytest
from support.command import RUNNABLE_TARGETS, execute, lacking, toyc

ECHO = """
use io; use os;
print(os.args(), os.env("GREETING"), io.read_line());
eprint("aside");
exit(7);
"""

NODE_RUNNER = """
const { WASI } = require("node:wasi");
const wasi = new WASI({ version: "preview1", args: ["echo", "a"], env: process.env, returnOnExit: true });
const code = new WebAssembly.Module(require("node:fs").readFileSync(process.argv[1]));
process.exitCode = wasi.start(new WebAssembly.Instance(code, { wasi_snapshot_preview1: wasi.wasiImport }));
"""  # noqa: E501


@pytest.mark.slow
@pytest.mark.parametrize("target", RUNNABLE_TARGETS)
def test_everything_is_passed_on_and_the_runner_adds_nothing(target, folder):
    (folder / "echo.toy").write_text(ECHO)
    words = ["--run", "--target", target, "echo.toy", "--", "--help", "--", "é"]
    run = toyc(*words, stdin="line\n", env={"GREETING": "hi"})
    if "which is missing" in run.stderr:
        lacking(run.stderr)
    assert run == (7, '["--help", "--", "é"] Some("hi") Some("line")\n', "aside\n")
    assert sorted(path.name for path in folder.iterdir()) == ["echo.toy", "first.toy"]


def test_a_signal_becomes_the_status_that_a_shell_gives(folder):
    assert toyc("--run", stdin="extern def raise(n: i32) -> i32; raise(15);") == (143, "", "")


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ("s390x-linux-musl", ["qemu-s390x", "apt install qemu-user"]),
        ("x86_64-windows-gnu", ["apt install wine"]),
        ("aarch64-macos", ["cannot run programs for aarch64-macos"]),
    ],
)
def test_a_missing_runner_is_named(target, words, folder):
    run = toyc("--run", "--target", target, "first.toy", env={"PATH": ""})
    assert run.status == 1
    assert all(word in run.stderr for word in words), run.stderr


@pytest.mark.slow
def test_webassembly_runs_under_node(folder, need):
    def under_node(program):
        assert toyc("--target=wasm32-wasi", stdin=program).status == 0
        node = [need("node"), "--no-warnings", "-e", NODE_RUNNER, "a.wasm"]
        return execute(*node, stdin="line\n", env={"GREETING": "hi"})

    assert under_node(ECHO) == (7, '["a"] Some("hi") Some("line")\n', "aside\n")
    endless = under_node("def f(n: int) -> int { print(f(n + 1)); return n; } f(0);")
    assert (endless.status, "panic: stack overflow" in endless.stderr) == (101, True)
    assert "TOY_MAX_DEPTH" in endless.stderr


@pytest.mark.slow
def test_under_wasmtime_an_absolute_path_names_that_file_or_fails(folder):
    (folder / "sub").mkdir()
    (folder / "notes").write_text("real")
    program = """use io; use os;
        let here := os.args()[0];
        print(io.read_file("sub/../notes"), io.read_file(here + "/notes"));
        print(io.read_file("/notes").is_err(), io.write_file("/sub/made", "x").is_err());
    """
    run = toyc("--run", "--target=wasm32-wasi", "-", "--", folder.resolve(), stdin=program)
    assert run == (0, 'Ok("real") Ok("real")\ntrue true\n', "")
    assert not [*(folder / "sub").iterdir()]
