"""Building for all twelve targets at once: the files, their formats, sizes and bytes."""

import json
import re
import shutil
from hashlib import sha256
from pathlib import Path

import pytest
from support.command import ROOT, execute, toyc

from toyc import TARGETS

pytestmark = pytest.mark.slow

PROGRAM = ROOT / "tests/cases/programs/json_pretty.toy"
NAMES = [target.name for target in TARGETS]


def build_all(folder, *words, **how):
    run = toyc("--target=all", "--json", *words, cwd=folder, **how)
    assert (run.status, run.stderr) == (0, "")
    return {build["target"]: build for build in json.loads(run.stdout)["builds"]}


@pytest.fixture(scope="module")
def hello(tmp_path_factory):
    """The path of hello world, by target."""
    folder = tmp_path_factory.mktemp("hello")
    (folder / "hello.toy").write_text('print("Hello, world!");')
    return {name: folder / b["output"] for name, b in build_all(folder, "hello.toy").items()}


def test_the_list_has_one_triple_a_line():
    assert toyc("--list-targets").stdout.splitlines() == NAMES
    assert len(NAMES) == 12


def test_outputs_go_to_a_folder_for_each_target(hello):
    assert list(hello) == NAMES
    assert hello["s390x-linux-musl"].match("dist/s390x-linux-musl/hello")
    assert hello["wasm32-wasi"].match("dist/wasm32-wasi/hello.wasm")
    assert hello["x86_64-windows-gnu"].match("dist/x86_64-windows-gnu/hello.exe")


def test_hello_world_is_small(hello):
    assert hello["x86_64-linux-gnu"].stat().st_size < 40_000
    assert all(hello[name].stat().st_size < 100_000 for name in NAMES if "musl" in name)


def test_musl_builds_are_static_and_glibc_builds_ask_for_an_old_glibc(hello, need):
    for name in (name for name in NAMES if "linux" in name):
        headers = execute(need("readelf"), "-lV", hello[name]).stdout
        assert ("INTERP" in headers) == name.endswith("gnu")
        assert all(int(minor) <= 28 for minor in re.findall(r"GLIBC_2\.(\d+)", headers))


@pytest.mark.parametrize(("name", "cpu"), [("aarch64-macos", "ARM64"), ("x86_64-macos", "X86_64")])
def test_macos_executables_need_only_the_system_library(name, cpu, hello, need):
    headers = execute(need("llvm-objdump-22"), "--macho", "--private-headers", hello[name]).stdout
    assert re.search(rf"MH_MAGIC_64 +{cpu} .* EXECUTE", headers)
    assert re.findall(r"name (\S+\.dylib)", headers) == ["/usr/lib/libSystem.B.dylib"]
    assert "minos 13.0" in headers
    undefined = execute(need("llvm-nm-22"), "-m", "-u", hello[name]).stdout.splitlines()
    assert undefined
    assert all(line.endswith("(from libSystem)") for line in undefined)


@pytest.mark.parametrize(
    ("name", "qemu", "cpu"),
    [
        ("armv7-linux-musleabihf", "qemu-arm", "cortex-a9,neon=off"),
        ("s390x-linux-musl", "qemu-s390x", "qemu,vx=off,vxeh=off"),
        ("x86_64-linux-musl", "qemu-x86_64", "qemu64"),
        ("aarch64-linux-musl", "qemu-aarch64", "cortex-a53"),
        ("riscv64-linux-musl", "qemu-riscv64", "sifive-u54"),
        ("i686-linux-musl", "qemu-i386", "pentium3,+sse2"),
    ],
)
def test_an_executable_runs_on_its_baseline_cpu(name, qemu, cpu, folder, need):
    Path("p.toy").write_text('use math; print(math.sin(0.0), "1.5".to_float(), f"{0.1:.3e}");')
    outputs = {
        "p.toy": "0.0 Some(1.5) 1.000e-01\n",
        ROOT / "examples/sudoku.toy": (ROOT / "tests/examples/sudoku.out").read_text(),
    }
    for program, expected in outputs.items():
        assert toyc("--target", name, program, "-o", "p").status == 0
        assert execute(need(qemu), "-cpu", cpu, "./p") == (0, expected, "")


def test_the_arm64_macos_signature_covers_the_code(hello):
    content = hello["aarch64-macos"].read_bytes()
    directory = content.rindex(bytes.fromhex("fade0c02"))  # The signature's code directory.

    def field(offset):
        return int.from_bytes(content[directory + offset :][:4], "big")

    hashes, signed, page = directory + field(16), field(32), 1 << content[directory + 39]
    pages = [content[start : min(start + page, signed)] for start in range(0, signed, page)]
    assert len(pages) == field(28) > 0
    assert content[hashes:].startswith(b"".join(sha256(each).digest() for each in pages))


def test_the_bytes_are_the_same_from_any_folder_with_any_jobs_and_hash_seed(tmp_path):
    shutil.copytree(PROGRAM.parent, moved := tmp_path / "else where")
    here = build_all(tmp_path, PROGRAM, env={"PYTHONHASHSEED": 1})
    there = build_all(moved, PROGRAM.name, "-j3", "--out-dir=x", env={"PYTHONHASHSEED": 2})
    for name in NAMES:
        content = (tmp_path / here[name]["output"]).read_bytes()
        assert here[name]["bytes"] == len(content)
        assert here[name]["sha256"] == there[name]["sha256"] == sha256(content).hexdigest(), name


@pytest.mark.parametrize("target", ["x86_64-linux-gnu", "aarch64-macos"])
def test_a_debug_build_is_the_same_from_any_folder(target, folder):
    words = ("-g", "--target", target, "first.toy")
    shutil.copytree(folder, other := folder.with_name("other"))
    assert toyc(*words).status == toyc(*words, cwd=other).status == 0
    assert (folder / "first").read_bytes() == (other / "first").read_bytes()


def test_one_targets_failure_does_not_stop_the_others(folder):
    Path("posix.toy").write_text("extern def fork() -> i32;")
    targets = ["wasm32-wasi", "x86_64-linux-gnu", "x86_64-windows-gnu"]
    run = toyc(*(f"--target={name}" for name in targets), "-j1", "--json", "posix.toy")
    report = json.loads(run.stdout)
    assert run.status == 1
    assert [build["ok"] for build in report["builds"]] == [False, True, False]
    assert [error["line"] for error in report["diagnostics"]] == [1]
    assert [str(path) for path in Path("dist").glob("*/*")] == ["dist/x86_64-linux-gnu/posix"]


@pytest.mark.parametrize("kind", [[], ["-c"], ["-S"]])
def test_each_targets_earlier_output_is_replaced(kind, folder):
    assert build_all(folder, *kind, "first.toy") == build_all(folder, *kind, "first.toy")


def test_the_front_end_runs_once_for_all_targets(folder):
    steps = toyc("--target=all", "--emit-llvm", "--timings", "first.toy").stderr
    assert (steps.count("ms  typed"), steps.count("ms  llvm-opt")) == (1, 12)
