"""A build that has been done before is not done again, unless what it rests on has changed."""

import os
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support.command import ROOT, TOYC, execute, toyc

from benchmark.generator import write_program
from benchmark.languages import TOY

pytestmark = pytest.mark.usefixtures("cache", "folder")


def write(name, text):
    """Always with the same time."""
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    os.utime(name, (0, 0))


def output(*options, **how):
    run = toyc("--run", *options, "main.toy", **how)
    assert run.status == 0, run.stderr
    return run.stdout.strip()


@pytest.fixture
def counting_llc(tmp_path, need):
    """The options that choose it, and a function that says how often it has compiled."""
    llc, log = tmp_path / "llc", tmp_path / "log"
    llc.write_text(f'#!/bin/sh\necho "$1" >>{log}\nexec {need("llc-22")} "$@"\n')
    llc.chmod(0o755)
    return ["--llc", llc], lambda: log.read_text().count("-O")


@pytest.mark.parametrize("action", [[], ["--run"], ["-c"], ["-S"], ["-g"], ["-l", "m"]])
def test_nothing_is_compiled_twice_and_warnings_are_told_again(action, counting_llc):
    llc, runs = counting_llc
    write("main.toy", "use part;\nprint(1);\n")
    write("part.toy", "def f() { let unused := 1; return; f(); }\n")
    report = [] if "--run" in action else ["--json"]
    cold, warm = (toyc(*llc, *action, *report, "main.toy") for _ in range(2))
    assert warm == cold
    assert (cold.status, cold.stderr.count("warning:"), runs()) == (0, 2, 1)


def test_another_tool_or_option_compiles_again(counting_llc):
    llc, runs = counting_llc
    for count, options in enumerate([[], ["-O1"], ["-g"], ["--cpu=haswell"], ["--passes=dce"]], 1):
        assert toyc(*llc, *options, "first.toy").status == 0
        assert runs() == count
    llc[1].write_text(llc[1].read_text() + "# A newer release\n")
    toyc(*llc, "first.toy")
    toyc(*llc, "--no-cache", "first.toy")
    assert runs() == count + 2


def test_watching_the_steps_shows_them_all():
    toyc("first.toy")
    assert "tac-opt" in toyc("--timings", "first.toy").stderr
    assert "zig cc" in toyc("-v", "first.toy").stderr


def test_an_edit_and_a_new_file_that_hides_a_module_are_seen():
    write("main.toy", "use math;\nuse part;\nprint(math.pi > 3.1, part.n);\n")
    write("vendor/part.toy", "pub let n := 1;")
    seen = [output("-Ivendor")]
    for name, text in [
        ("vendor/part.toy", "pub let n := 2;"),
        ("part.toy", "pub let n := 3;"),
        ("math.toy", "pub let pi := 3.0;"),
    ]:
        write(name, text)
        seen.append(output("-Ivendor"))
    os.remove("part.toy")
    assert [*seen, output("-Ivendor")] == ["true 1", "true 2", "true 3", "false 3", "false 2"]


def test_two_modules_that_become_one_file_are_seen():
    write("main.toy", "use a;\nuse b;\n")
    for name in ("a.toy", "b.toy"):
        write(name, "print(1);")
    assert output() == "1\n1"
    os.remove("b.toy")
    os.symlink("a.toy", "b.toy")
    assert output() == "1"


def test_linked_c_and_its_headers_are_seen():
    write("main.toy", "extern def value() -> i32;\nprint(value());\n")
    write(
        "value.c", '#include "limits.h"\n#include "n.h"\nint value(void) { return N + CHAR_BIT; }'
    )
    write("n.h", "#define N 1")
    seen = [output("--link=value.c"), output("--link=value.c")]
    assert " -c " not in toyc("-v", "--link=value.c", "main.toy").stderr
    for name, text in [
        ("n.h", "#define N 2"),
        ("limits.h", "#define CHAR_BIT 20"),
        ("value.c", "int value(void) { return 0; }"),
    ]:
        write(name, text)
        seen.append(output("--link=value.c"))
    assert seen == ["9", "9", "10", "22", "0"]


def test_edits_to_what_crosses_to_c_are_seen():
    program = """use c;
        extern struct Item { key: KEY, value: f32 }
        extern def qsort(items: [Item], count: c_size, size: c_size, f: fn(ptr, ptr) -> i32);
        def key_at(p: ptr) -> i32 { let item: Item := c.read(p, 0); return i32(item.key); }
        def falling(a: ptr, b: ptr) -> i32 { return key_at(b) - key_at(a); }
        def show(items: [Item]) {
            qsort(items, 2, u64(c.size_of(items[0])), fn(a, b) => key_at(a) - key_at(b));
            write(items[0].value);
            qsort(items, 2, u64(c.size_of(items[0])), falling);
            print("", items[0].value, c.size_of(items[0]));
        }
        show([Item(2, 0.5), Item(1, 1.5)]);
    """
    seen = []
    for moved, key in [("", "u8"), ("\n", "u8"), ("\n", "c_long")]:
        write("main.toy", moved + program.replace("KEY", key))
        seen += output("-O0"), output()
    assert seen == ["1.5 0.5 8"] * 4 + ["1.5 0.5 16"] * 2


def test_an_extern_that_has_gone_is_still_an_error_at_its_line():
    write("main.toy", "\nextern def value() -> i32;\nprint(value());\n")
    write("value.c", "int value(void) { return 1; }")
    assert output("--link=value.c") == "1"
    write("value.c", "")
    assert toyc("--link=value.c", "main.toy").stderr.startswith("main.toy:2:12: error: nothing")


def test_an_edited_checkout_is_not_served_the_old_ones_results(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    copy = shutil.copytree(ROOT / "src/toyc", tmp_path / "checkout/toyc", ignore=ignored)
    hacked = {"PYTHONPATH": copy.parent}
    write("main.toy", "def f(n: int) { print(n + 2); }\nf(5);\n")
    assert output("-O0", env=hacked) == "7"
    path = copy / "compiler/toy/lower/arithmetic.py"
    path.write_text(path.read_text().replace('"+": op.ADD,', '"+": op.MUL,  # A hack.'))
    assert output("-O0", env=hacked) == "10"


def test_a_damaged_cache_is_passed_over(cache):
    assert toyc("--run", "first.toy") == (0, "2\n", "")
    for path in (cache / "builds").iterdir():
        path.write_bytes(path.read_bytes()[:-3])
    assert toyc("--run", "first.toy") == (0, "2\n", "")


@pytest.mark.slow
def test_builds_that_race_or_are_killed_leave_it_sound(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("TOYC_CACHE_MIB", "1")  # So that they trim each other's entries too.
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    source = write_program(folder, lines=1500, seed=1)[TOY]

    def build(number):
        words = [*TOYC, "-O0", source, "-o", f"out{number}"]
        with subprocess.Popen(words, start_new_session=True) as process:
            try:
                assert process.wait(0.25 * number if number % 2 else None) == 0
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(build, range(16)))
    toyc("-O0", "--no-cache", source, "-o", "out-cold")
    assert len({path.read_bytes() for path in folder.glob("out*")}) == 1
    assert execute("./out0", "1").status == 0


def test_the_command_shows_the_cache_and_empties_only_what_is_toycs(cache):
    toyc("first.toy")
    for shared in ("runtime", "tools"):
        (cache / shared).unlink()
        (cache / shared).mkdir()
    (cache / "tools/notes.txt").write_text("mine")
    place, builds, *_ = toyc("cache").stdout.splitlines()
    assert (place, builds.split(maxsplit=1)[1]) == (str(cache), "MiB  builds (at most 500)")
    assert toyc("cache", "--clear").status == 0
    assert [path.name for path in cache.rglob("*") if not path.is_dir()] == ["notes.txt"]
