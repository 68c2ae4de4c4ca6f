"""Around a call of C: the order of output, threads, signals, and C's narrower integers."""

import os
import socket
import subprocess
from pathlib import Path

import pytest
from support.cases import CASES
from support.command import TOYC, execute, execute_for, toyc

both_ways = pytest.mark.parametrize("how", ["--run", "--interpret"])


def run(how, toy, c=None, **streams):
    Path("p.toy").write_text(toy)
    Path("p.c").write_text(c or "")
    words = [*TOYC, how, "p.toy", *(["--link", "p.c"] if c else [])]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | streams
    done = subprocess.run(words, text=True, timeout=300, **streams)
    return done.returncode, done.stdout


@pytest.mark.parametrize("c", [None, "int step(int n) { return n; }"])
def test_printing_between_calls_takes_few_writes(c, folder):
    toy = f"""extern def step(n: i32) -> i32 as "{"step" if c else "abs"}";
        for n in 0..2000 {{ print(step(i32(n))); }}"""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)  # It keeps each write apart.
    with ours:
        with theirs:
            run("--run", toy, c, stdout=theirs)
        writes = [*iter(lambda: ours.recv(1 << 16), b"")]
    assert b"".join(writes).split() == [b"%d" % n for n in range(2000)]
    assert len(writes) < 10


@both_ways
def test_output_is_in_order_with_what_bypasses_stdio(how, folder):
    toy = """
        extern def puts(text: string) -> i32;
        extern def abs(n: i32) -> i32;
        extern def raw(file: i32, text: string, size: c_size) -> c_long as "write";
        extern def system(command: string) -> i32;
        extern def _exit(status: i32);
        print(1); abs(0); raw(1, "2\\n", 2);
        print(3); abs(0); system("echo 4");
        print(5); puts("6"); eprint(7);
        print(8); abs(0); _exit(9);
    """
    assert run(how, toy) == (9, "1\n2\n3\n4\n5\n6\n7\n8\n")


@both_ways
@pytest.mark.parametrize("line", ['write(1, "2\\n", 2)', 'fputs("2\\n", stderr)'])
def test_output_is_in_order_with_linked_c_that_bypasses_stdio(line, how, folder):
    c = f"#include <stdio.h>\n#include <unistd.h>\nvoid two(void) {{ (void)!{line}; }}"
    assert run(how, "extern def two(); print(1); two(); print(3);", c) == (0, "1\n2\n3\n")


@pytest.mark.parametrize("crash", ["*(volatile int *)8 = 0", "__builtin_trap()", "assert(0)"])
def test_a_crash_in_c_loses_no_output(crash, folder):
    c = f"#include <assert.h>\nvoid crash(void) {{ {crash}; }}"
    status, output = run(
        "--run", "extern def crash(); print(1); crash();", c, stderr=subprocess.PIPE
    )
    assert (status > 128, output) == (True, "1\n")


def test_a_pipe_that_does_not_block_loses_nothing(folder):
    Path("p.toy").write_text("extern def abs(n: i32) -> i32; for _ in 0..100000 { print(abs(7)); }")
    assert toyc("p.toy").status == 0
    ours, theirs = os.pipe2(os.O_NONBLOCK)
    with subprocess.Popen("./p", stdout=theirs), open(ours, "rb") as reader:
        os.close(theirs)
        os.set_blocking(ours, True)
        assert b"".join(iter(lambda: os.read(reader.fileno(), 16), b"")) == b"7\n" * 100000


def test_a_failed_write_ends_the_program(folder):
    toy = "extern def abs(n: i32) -> i32; while true { print(abs(7)); }"
    with open("/dev/full", "w") as full:
        assert run("--run", toy, stdout=full, stderr=subprocess.PIPE)[0] == 1


@both_ways
def test_a_callback_on_another_thread_ends_the_program(how, folder):
    toy = """
        extern def pthread_create(thread: [u64], _: ptr, run: fn(ptr) -> ptr, _: ptr) -> i32;
        extern def pthread_join(thread: u64, _: ptr) -> i32;
        let thread: [u64] := [0];
        print("before");
        pthread_create(thread, ptr(0), fn(p) { print([1; 9]); return p; }, ptr(0));
        pthread_join(thread[0], ptr(0));
    """
    status, output = run(how, toy)
    assert status == 101
    assert output.startswith("before\npanic: C called TOY on a thread that is not running the")


@both_ways
def test_a_signal_handler_runs_only_while_c_does(how, folder):
    toy = """
        extern def signal(number: i32, handler: fn(i32)) -> ptr;
        extern def raise(number: i32) -> i32;
        extern def ualarm(microseconds: u32, again: u32) -> u32;
        signal(14, fn(number) { print("caught", [number]); });
        raise(14);
        ualarm(200000, 0);
        var litter := [0];
        while true { litter := [litter[0]]; }
    """
    status, output = run(how, toy)
    assert status == 101
    assert output.startswith("caught [14]\npanic: C called TOY ")
    assert "from a signal handler" in output


@both_ways
def test_endless_recursion_through_c_is_a_panic(how, folder):
    toy = "extern def again(f: fn() -> i32) -> i32; def f() -> i32 { return again(f); } f();"
    c = "int again(int (*f)(void)) { return f() + 1; }"
    status, said = run(how, toy, c)
    assert (status, said.splitlines()[0]) == (101, "panic: stack overflow")


@both_ways
def test_null_for_a_string_is_a_panic(how, folder):
    toy = "extern def give(f: fn(string)); def take(_: string) {} give(take);"
    c = "void give(void (*f)(const char *)) { f(0); }"
    assert run(how, toy, c) == (101, "panic: null string passed from C to take\n")


@both_ways
def test_exit_in_a_callback_is_an_ordinary_end(how, folder):
    toy = """
        use fs;
        extern def forever(f: fn());
        fs.create("out.txt")?.write("kept")?;
        forever(fn() { print("leaving"); exit(3); });
    """
    assert run(how, toy, "void forever(void (*f)(void)) { for (;;) f(); }") == (3, "leaving\n")
    assert Path("out.txt").read_text() == "kept"


@pytest.mark.slow
@pytest.mark.parametrize("target", ["i686-linux-musl", "x86_64-windows-gnu"])
def test_an_integer_that_does_not_fit_panics_where_it_crosses(target, folder):
    lines = [
        "labs(big);",
        "Sizes(big, (0, 0));",
        "var s := Sizes(0, (0, 0)); s.signed += big;",
        "let all := [Sizes(0, (0, 0))]; all[0].pair.1 := u64(2 * big);",
        "Holder(Sizes(0, (0, 0))).sizes.pair := (0, u64(2 * big));",
        "sum([big]);",
    ]
    arms = "".join(f'if which == "{n}" {{ {line} }}\n' for n, line in enumerate(lines))
    Path("p.toy").write_text(
        f"""use os; let (which, big) := (os.args()[0], 1 << 31);\n{arms}
        extern def labs(n: c_long) -> c_long;
        extern def sum(items: [c_long]) -> c_size as "strlen";
        extern struct Sizes {{ signed: c_long, pair: (c_ulong, c_ulong) }}
        extern class Holder {{ sizes: Sizes }}
        print(labs(1 - big), Sizes(-big, (0, u64(2 * big - 1))));"""
    )
    assert toyc("--target", target, "p.toy", "-o", "p.exe").status == 0
    fitting = "2147483647 Sizes(signed: -2147483648, pair: (0, 4294967295))\n"
    assert execute_for(target, "./p.exe", "none") == (0, fitting, "")
    for number in range(len(lines)):
        status, _, message = execute_for(target, "./p.exe", str(number))
        assert (status, message.split(":")[1]) == (101, str(number + 2))
        assert "panic: integer does not fit in c_" in message


@pytest.mark.parametrize(
    "case", [each for each in CASES if each.name.startswith("c/")], ids=lambda case: case.name
)
def test_the_cases_are_clean_under_address_sanitizer(case, need, folder):
    words = ["--cc", f"{need('gcc')} -fsanitize=address", *(f"--link={f}" for f in case.link_files)]
    assert toyc(*words, case.path, "-o", "p").status == 0
    stress = {"TOY_GC_STRESS": 7 if case.allocates_much else 1, "ASAN_OPTIONS": "detect_leaks=0"}
    case.judge(execute("./p", env=stress))
