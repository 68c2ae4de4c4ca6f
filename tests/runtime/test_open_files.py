"""`fs` where a program alone cannot set the scene: links, pipes, full disks and huge files."""

import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support.command import execute, execute_for
from support.programs import WAYS, build_text, command_for

ON_THIS_SYSTEM = ["native", "interpreted"]


@pytest.fixture
def program(way, folder):
    (folder / "first.toy").unlink()
    return lambda text: command_for(way, f"use fs; use io;\n{text}", folder.parent)


@pytest.mark.parametrize("way", WAYS)
def test_no_link_is_followed(program):
    Path("kept").mkdir()
    Path("kept/file").touch()
    Path("top").mkdir()
    for link, target in {"top/in": "../kept", "top/dead": "none", "side": "kept"}.items():
        Path(link).symlink_to(target)
    text = """
    print(fs.walk("top"), fs.info("top/dead")?.unwrap().kind, fs.make_folders("side/new"));
    print(fs.remove_all("top"), fs.remove_all("side/"), fs.walk("."));"""
    assert execute(*program(text)).stdout == (
        'Ok(["top/dead", "top/in"]) Link Ok(())\n'
        'Ok(()) Ok(()) Ok(["./kept", "./kept/file", "./kept/new"])\n'
    )


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("ending", "status"),
    [
        ("", 0),
        ("exit(3);", 3),
        ('panic("x");', 101),
        ("def f() -> int { return 1 + f(); } f();", 101),
    ],
)
def test_an_open_writer_is_flushed_at_the_end(ending, status, program):
    run = execute(*program(f'fs.create("log")?.write("kept")?; {ending}'))
    assert (run.status, Path("log").read_text()) == (status, "kept")


@pytest.mark.parametrize("way", ["native"])
def test_and_when_c_ends_the_program(program):
    run = execute(*program('extern def exit(n: i32); fs.create("log")?.write("kept")?; exit(4);'))
    assert (run.status, Path("log").read_text()) == (4, "kept")


@pytest.mark.parametrize("way", ON_THIS_SYSTEM)
def test_and_when_the_reader_of_its_output_leaves(program):
    words = program('fs.create("log")?.write("kept")?; while true { print("more"); }')
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert (process.returncode != 0, Path("log").read_text()) == (True, "kept")


@pytest.mark.parametrize("way", ON_THIS_SYSTEM)
@pytest.mark.parametrize(("ending", "status"), [("", 1), ("exit(3);", 3)])
def test_a_write_that_is_lost_at_the_end_is_told(ending, status, program):
    run = execute(*program(f'fs.create("/dev/full")?.write("lost")?; {ending}'))
    assert run == (status, "", "cannot write /dev/full: No space left on device\n")


@pytest.mark.parametrize("way", ON_THIS_SYSTEM)
def test_after_one_write_fails_all_do(program):
    text = """let out := fs.create("log")?;
    print(out.write("x".repeat(900_000)), out.write(""), out.flush(), out.close());"""

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000))

    run = execute(*program(text), preexec_fn=limit, env={"PYTHONDONTWRITEBYTECODE": 1})
    assert run == (0, " ".join(['Err("log: File too large")'] * 4) + "\n", "")


@pytest.mark.parametrize("way", ON_THIS_SYSTEM)
def test_a_writer_on_standard_output_takes_its_turn(program):
    text = """let out := fs.create("/dev/stdout")?;
    write("a"); out.write("b")?; out.close()?; write("c");"""
    Path("log").write_text("old ")
    with open("log", "a") as log:
        subprocess.run(program(text), stdout=log, check=True)
    assert Path("log").read_text() == "old abc"


@pytest.mark.parametrize("way", ["native"])
def test_a_file_never_takes_the_place_of_a_closed_stream(program):
    text = 'let out := fs.create("log")?; eprint("noise"); out.close()?;'
    assert execute(*program(text), preexec_fn=lambda: os.close(2)).status == 0
    assert Path("log").read_text() == ""


@pytest.mark.parametrize("way", WAYS)
def test_standard_input_is_shared_with_io(program):
    text = """let input := fs.stdin();
    print(io.read_line(), input.read(2), input.read_line(), input.seek(0).is_err());
    input.close();
    print(input.read(1), io.read_all());"""
    assert execute(*program(text), stdin="a\nbcd\ne").stdout == (
        'Some("a") Ok("bc") Ok(Some("d")) true\nErr("standard input: File is closed") e\n'
    )


@pytest.mark.parametrize("way", ON_THIS_SYSTEM)
def test_unreadable_standard_input_is_an_error_here(program):
    words = program("print(fs.stdin().read_line());")
    with open(os.devnull, "wb") as wrong_way:
        run = subprocess.run(words, stdin=wrong_way, capture_output=True)
    assert (run.returncode, run.stdout) == (0, b'Err("standard input: Bad file descriptor")\n')


HANDLER = """
#include <signal.h>
#include <stddef.h>
static void nothing(int number) {}
void be_interrupted(void) { sigaction(SIGUSR1, &(struct sigaction){.sa_handler = nothing}, NULL); }
"""


def test_signals_and_short_reads_and_writes_lose_nothing(folder):
    text = """use fs; use io;
    extern def be_interrupted();
    be_interrupted();
    print("ready");
    io.flush();
    let (input, output) := (fs.open("in")?, fs.create("out")?);
    output.write(input.read(300_000)?)?;
    output.write(input.read_line()?.unwrap())?;
    output.close()?;"""
    Path("handler.c").write_text(HANDLER)
    built = build_text(text, folder, link_files=["handler.c"])
    os.mkfifo("in")
    os.mkfifo("out")
    sent, received = bytes(range(14, 254)) * 1300, b""
    with subprocess.Popen([built], stdout=subprocess.PIPE) as process:

        def interrupt():
            time.sleep(0.002)
            process.send_signal(signal.SIGUSR1)

        process.stdout.readline()
        interrupt()
        with open("in", "wb", buffering=0) as feed, open("out", "rb", buffering=0) as drain:
            for start in range(0, len(sent), 7001):
                interrupt()
                feed.write(sent[start : start + 7001])
            feed.close()
            while more := drain.read(9001):
                interrupt()
                received += more
    assert (process.returncode, received == sent) == (0, True)


def test_a_file_is_read_in_no_more_memory_than_its_size(folder):
    with open("big", "wb") as file:
        file.truncate(200 << 20)
    built = build_text('use io; print(io.read_file("big")?.len() >> 20);', folder)

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (330 << 20, 330 << 20))

    assert execute(built, preexec_fn=limit) == (0, "200\n", "")


def test_a_file_that_has_more_than_it_says_is_read_whole(folder):
    built = build_text('use io; write(io.read_file("/proc/version")?);', folder)
    assert execute(built).stdout == Path("/proc/version").read_text()


@pytest.mark.slow
@pytest.mark.parametrize(
    "target", ["i686-linux-musl", "armv7-linux-musleabihf", "wasm32-wasi", "x86_64-windows-gnu"]
)
def test_a_file_of_over_4_gib(target, folder):
    text = """use fs;
    let out := fs.append("huge")?;
    out.write("new\\n")?;
    out.close()?;
    let file := fs.open("huge")?;
    file.seek((5 << 30) + 1)?;
    print(fs.info("huge")?.unwrap().size - (5 << 30), file.read_line(), file.read(1 << 40));"""
    with open("huge", "wb") as file:  # It is nearly all a hole, which takes no room.
        file.seek(5 << 30)
        file.write(b"old\n")
    built = build_text(text, folder, targets=[target])
    assert execute_for(target, built) == (0, '8 Ok(Some("ld")) Ok("new\\n")\n', "")
