"""Standard input and output of a program."""

import os
import select
import subprocess
import time

import pytest
from support.command import TOYC, execute
from support.programs import WAYS, build_text, command_for

each_way = pytest.mark.parametrize("way", WAYS)


def test_output_to_a_terminal_is_flushed_by_line_and_before_reading(tmp_path):
    text = 'use io; print("line"); write("name? "); print(io.read_line()); while true { }'
    ours, theirs = os.openpty()
    with subprocess.Popen([build_text(text, tmp_path)], stdin=theirs, stdout=theirs) as program:
        try:
            seen = b""
            while not seen.endswith(b"name? "):
                seen += os.read(ours, 100)
            os.write(ours, b"Ada\n")
            while not seen.endswith(b")\r\n"):
                seen += os.read(ours, 100)
        finally:
            program.kill()
    assert seen == b'line\r\nname? Ada\r\nSome("Ada")\r\n'


def test_both_streams_keep_program_order(tmp_path):
    program = build_text('write("a"); eprint("b", 1); write("c"); panic("d");', tmp_path)
    both = subprocess.run([program], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    assert both.stdout == b"ab 1\ncprogram.toy:1:41: panic: d\n"


def test_a_line_longer_than_the_buffer_is_read_whole(tmp_path):
    text = "use io; while let Some(line) := io.read_line() { print(line.len()); }"
    lines = "x" * 300_000 + "\r\n\n" + "y" * 70_000
    assert execute(build_text(text, tmp_path), stdin=lines).stdout == "300000\n0\n70000\n"


@each_way
@pytest.mark.parametrize("call", ["read_line", "read_all"])
def test_a_failed_read_does_not_pass_for_the_end(way, call, tmp_path):
    words = command_for(way, f'use io; print("before"); print(io.{call}());', tmp_path)
    unreadable = os.open(os.devnull, os.O_WRONLY)
    done = subprocess.run(words, stdin=unreadable, capture_output=True)
    os.close(unreadable)
    assert (done.returncode, done.stdout) == (1, b"before\n")
    assert b"cannot read standard input: " in done.stderr


@each_way
def test_input_that_does_not_block_is_waited_for(way, tmp_path):
    text = "use io; print(io.read_line()); print(io.read_line(), io.read_all());"
    reader, writer = os.pipe()
    os.set_blocking(reader, False)
    os.write(writer, b"one\ntw")
    words = command_for(way, text, tmp_path)
    with subprocess.Popen(words, stdin=reader, stdout=subprocess.PIPE) as program:
        os.close(reader)
        assert program.stdout.readline() == b'Some("one")\n'  # It shows as the program waits.
        for piece in (b"o\nthree ", b"four"):
            time.sleep(0.1)
            os.write(writer, piece)
        os.close(writer)
        assert program.stdout.read() == b'Some("two") three four\n'
    assert program.returncode == 0


def read_slowly(words, stream):
    """All that a command writes to a pipe that does not block, and is full before it is read."""
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    with subprocess.Popen(words, **{stream: writer}) as program, open(reader, "rb") as pipe:
        while select.select([], [writer], [], 0)[1] and program.poll() is None:
            time.sleep(0.01)
        time.sleep(0.1)
        os.close(writer)
        return pipe.read(), program.wait()


@each_way
@pytest.mark.parametrize(("call", "stream"), [("print", "stdout"), ("eprint", "stderr")])
def test_output_that_does_not_block_is_not_cut(way, call, stream, tmp_path):
    written, status = read_slowly(
        command_for(way, f'{call}("x".repeat(999999));', tmp_path), stream
    )
    assert (len(written), status) == (1_000_000, 0)


@pytest.mark.parametrize("way", ["native", "interpreted"])
def test_output_that_c_loses_is_a_failure(way, tmp_path):
    text = 'extern def puts(text: string) -> i32; puts("x".repeat(99999));'
    with open("/dev/full", "wb") as full:
        done = subprocess.run(command_for(way, text, tmp_path), stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, b"to standard output" in done.stderr) == (1, True)


def test_toycs_own_output_is_not_cut(tmp_path):
    (tmp_path / "long.toy").write_text("print(1);" * 3000)
    words = [*TOYC, "--stage=tokens", tmp_path / "long.toy"]
    assert read_slowly(words, "stdout") == (execute(*words).stdout.encode(), 0)
