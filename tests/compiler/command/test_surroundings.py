"""The command in awkward surroundings: odd paths and locales, terminals, signals, full disks."""

import os
import pty
import resource
import signal
import subprocess
import sysconfig
from contextlib import suppress
from pathlib import Path

import pytest
from support.command import FIRST, ROOT, TOYC, execute, lacking, toyc

from toyc.compiler.toy.syntax.parser import NESTING_LIMIT
from toyc.system.cache import cache_folder

both_ways = pytest.mark.parametrize("mode", ["--run", "--interpret"])


def on_a_terminal(*words, **env):
    """What the command writes to standard error when that is a terminal."""
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **env}
    with subprocess.Popen([*TOYC, *words], stdin=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        said = b""
        with suppress(OSError), open(ours, "rb", buffering=0) as terminal:
            while more := terminal.read(4096):
                said += more
    return said.decode()


@pytest.mark.parametrize(
    "stem", ["two words", 'it\'s "$HOME" `x`;', "größe", "-dash", "@at", "a.b"]
)
def test_odd_paths(stem, folder):
    (place := folder / stem).mkdir()
    (place / f"{stem}.TOY").write_text(FIRST + 'panic("stop");')
    assert toyc(f"./{stem}.TOY", cwd=place, env={"TMPDIR": place}) == (0, "", "")
    assert execute(place / stem) == (101, "2\n", f"{stem}.TOY:5:1: panic: stop\n")
    assert sorted(os.listdir(place)) == [stem, f"{stem}.TOY"]


@both_ways
def test_a_file_name_that_is_not_utf_8(mode, folder):
    Path(name := os.fsdecode(b"caf\xe9.toy")).write_text(FIRST + 'panic("stop");')
    run = toyc(mode, name)
    assert (run.status, run.stdout) == (101, "2\n"), run.stderr


@both_ways
def test_the_c_locale_without_docstrings(mode, folder):
    Path("é.toy").write_text('use os; print("ü", os.args());', encoding="utf-8")
    bare = {"LC_ALL": "C", "PYTHONUTF8": 0, "PYTHONCOERCECLOCALE": 0, "PYTHONOPTIMIZE": 2}
    bare["PYTHONDONTWRITEBYTECODE"] = 1
    assert toyc(mode, "é.toy", "--", "ñ", env=bare) == (0, 'ü ["ñ"]\n', "")
    assert "ü" in toyc("--stage=tokens", "é.toy", env=bare).stdout


@pytest.mark.slow
@pytest.mark.parametrize("version", ["3.11", "3.12", "3.13"])
def test_each_supported_python(version, folder, need):
    python = need(f"python{version}")
    if execute(python, "--version").status:  # It is only a version manager's stand-in.
        lacking(f"python{version} is not installed")
    # No dependency has an extension module, so this Python's packages serve every other.
    packages = {"PYTHONPATH": os.pathsep.join([str(ROOT / "src"), sysconfig.get_path("purelib")])}
    program = ROOT / "examples/maze.toy"
    expected = (ROOT / "tests/examples/maze.out").read_text(encoding="utf-8")
    command = (python, "-P", "-W", "error", "-m", "toyc")
    for mode in ("--run", "--interpret"):
        assert execute(*command, mode, program, env=packages) == (0, expected, "")
    assert execute(*command, "--html", "page.html", "first.toy", env=packages) == (0, "", "")


def test_without_a_writable_home(folder, tmp_path):
    homeless = {"HOME": folder / "first.toy", "XDG_CACHE_HOME": None, "TOYC_CACHE_DIR": None}
    warm = {"TMPDIR": tmp_path, "ZIG_GLOBAL_CACHE_DIR": cache_folder() / "zig"}
    assert toyc("--run", "first.toy", env=homeless | warm) == (0, "2\n", "")


@both_ways
def test_the_deepest_nesting_fits_the_stack(mode, folder):
    depth = NESTING_LIMIT - 10
    program = f"def f(x: int) -> int {{ return x + 1; }} print({'f(' * depth}0{')' * depth});"
    assert toyc(mode, stdin=program) == (0, f"{depth}\n", "")


@pytest.mark.parametrize(
    "mode", ["--stage=all", "--list-targets", "--json", "--run", "--interpret"]
)
def test_a_closed_pipe_ends_it_quietly(mode, folder):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*TOYC, mode, "first.toy"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode != 0, done.stderr) == (True, b"")


@pytest.mark.parametrize("mode", ["--dump-ir", "--json", "--help"])
def test_a_full_standard_output_is_an_error(mode, folder):
    with open("/dev/full", "wb") as full:
        done = subprocess.run([*TOYC, mode, "first.toy"], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1
    assert done.stderr == b"toyc: error: cannot write to standard output: No space left on device\n"


@pytest.mark.parametrize("options", [["--emit-llvm"], ["-O0"]], ids=["output", "scratch"])
def test_a_full_disk_is_an_error_that_keeps_the_earlier_output(options, folder):
    def allow_only_tiny_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))

    assert toyc("first.toy", "-o", "out", *options).status == 0
    earlier = Path("out").read_bytes()
    how = {"preexec_fn": allow_only_tiny_files, "env": {"PYTHONDONTWRITEBYTECODE": 1}}
    run = toyc("first.toy", "-o", "out", *options, **how)
    assert (run.status, "File too large" in run.stderr) == (1, True), run
    assert (sorted(os.listdir()), Path("out").read_bytes()) == (["first.toy", "out"], earlier)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("busy_in", ["--llc=./slow", "--run", "--interpret"])
def test_an_interrupt_leaves_no_litter_and_no_process(number, busy_in, folder, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    Path("slow").write_text(
        '#!/bin/sh\n[ "$1" = --version ] && exec echo LLVM version 99\necho >busy\nexec sleep 600'
    )
    Path("slow").chmod(0o755)
    Path("spin.toy").write_text(
        'use io; use time; let _ := io.write_file("busy", "\\n");'
        "let end := time.now() + 120.0; while time.now() < end {}"
    )
    os.mkfifo("busy")
    with subprocess.Popen(
        [*TOYC, busy_in, "spin.toy"],
        stderr=subprocess.PIPE,
        env={**os.environ, "TMPDIR": str(scratch)},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as build:
        assert Path("busy").read_text() == "\n"
        build.send_signal(number)
        assert (build.stderr.read(), build.wait()) == (b"", 128 + number)
    with pytest.raises(ProcessLookupError):
        os.killpg(build.pid, 0)
    assert os.listdir(scratch) == []
    assert sorted(os.listdir()) == ["busy", "first.toy", "slow", "spin.toy"]


def test_colour_follows_the_terminal_and_no_color(folder):
    assert "\x1b[" in on_a_terminal("absent.toy")
    assert "\x1b[" not in on_a_terminal("absent.toy", NO_COLOR="1")
    assert "\x1b[" not in toyc("absent.toy").stderr


def test_a_terminal_is_not_waited_on_for_a_program(folder):
    assert "no program is given" in on_a_terminal("--run")


def test_a_terminal_is_told_of_progress_and_of_slow_first_steps(folder, tmp_path):
    assert "[12/12] " in on_a_terminal("--target=all", "--emit-llvm", "first.toy")
    cold = {"TOYC_CACHE_DIR": str(tmp_path / "cache")}
    assert "(only once)" in on_a_terminal("--print-runtime", **cold)
    assert on_a_terminal("--print-runtime", **cold) == ""
