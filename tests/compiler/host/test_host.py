"""The interpreter in the real world: its standard streams, and C."""

import os
import pty
import subprocess

import pytest
from support.command import TOYC, toyc
from support.tac import program, verified

from toyc import Options, Text
from toyc.compiler.driver import api
from toyc.compiler.host import interpret
from toyc.ir.errors import TacError

FOREVER = program("jump loop", "loop:", 'print "y"', "jump loop")

C_SOURCE = """
#include <stdbool.h>
#include <stdint.h>
int32_t abs(int32_t n) { return 42; }
bool bump(int16_t *a, int16_t *b) { a[0] += 1; b[0] += 1; return a == b; }
float mix(int8_t a, uint64_t b, float c, double d, bool e) { return a + (b >> 62) + c + d + e; }
const char *pick(const char *text, void *pointer) { return pointer ? text + 1 : 0; }
"""


@pytest.fixture
def command(tmp_path):
    def for_text(text):
        (tmp_path / "test.tac").write_text(text)
        return [*TOYC, "--interpret", tmp_path / "test.tac"]

    return for_text


def test_a_closed_pipe_ends_the_program_quietly(command):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command(FOREVER), **pipes) as process:
        assert process.stdout.readline() == b"y\n"
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode != 0


def test_a_failed_write_is_a_failure(command):
    with open("/dev/full", "wb") as full:
        words = command(program("print 1", "return"))
        done = subprocess.run(words, stdout=full, stderr=subprocess.PIPE)
    assert done.returncode not in (0, 70)
    assert b"No space left" in done.stderr


def test_both_streams_and_c_stay_in_order(command):
    lines = [
        "print 1",
        'call_c @puts, "2"',
        "eprint 3",
        "print 4",
        'call_c @puts, "5"',
        'panic "6"',
    ]
    words = command(program(*lines, declarations="extern @puts(string) -> i32"))
    done = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert [line[-1:] for line in done.stdout.decode().splitlines()] == list("123456")


def test_a_prompt_appears_before_a_terminal_is_read(command):
    ours, theirs = pty.openpty()
    words = command(program('write "name? "', "name = read_line", "eprint name", "return"))
    with subprocess.Popen(words, stdin=theirs, stdout=theirs, stderr=subprocess.PIPE) as process:
        os.close(theirs)
        assert os.read(ours, 100) == b"name? "
        os.write(ours, b"Ada\n")
        assert process.stderr.read() == b"Ada\n\n"
    os.close(ours)


def test_arguments_and_the_environment_keep_their_bytes(tmp_path):
    path = tmp_path / "test.tac"
    path.write_text(program("a = argument 0", 'e = env "TOY_TEST"', "print a, e", "return"))
    ran = toyc("--interpret", path, "--", "é\udcff", env={"TOY_TEST": "\udcfe"})
    assert ran.stdout == "é\udcff \udcfe\n"


def test_c_functions(tmp_path, capfd):
    (tmp_path / "own.c").write_text(C_SOURCE)
    declarations = """
        extern @abs(i32) -> i32
        extern @cbrt(float) -> float
        extern @bump([i16], [i16]) -> bool
        extern @mix(i8, u64, f32, float, bool) -> f32
        extern @pick(string, ptr) -> string
    """
    lines = """own = call_c @abs, 1i32
        root = call_c @cbrt, 8.0
        a = array i16, -5i16
        same = call_c @bump, a, a
        bumped = load a[0]
        mixed = call_c @mix, -1i8, 18446744073709551615u64, 0.5f32, 0.25, true
        tail = call_c @pick, "abc", 8ptr
        print own, root, same, bumped, mixed, tail
        call_c @pick, "abc", null
        return"""
    text = Text(program(lines, declarations=declarations), "test.tac")
    assert api.interpret(text, options=Options(link_files=[tmp_path / "own.c"])) == 101
    assert capfd.readouterr() == (
        "42 2.0 true -3 3.75 bc\n",
        "test.tac:11:9: panic: null string from C function pick\n",
    )


def test_python_lends_no_functions():
    module = verified(program("return", declarations="extern @Py_IsInitialized() -> i32"))
    with pytest.raises(TacError, match="nothing defines"):
        interpret(module, [])
