"""Standard input and output of a compiled program."""

import os
import subprocess

from support.command import execute
from support.programs import build_text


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
