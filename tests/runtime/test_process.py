"""A program's thread, stack and memory, under the limits that sandboxes and containers set."""

import os
import resource

import pytest
from support.command import execute, lacking
from support.programs import build_text

MIB = 1 << 20

SIGNALS = """
#define _GNU_SOURCE
#include <signal.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>
int on_main_thread(void) { return syscall(SYS_gettid) == getpid(); }
static void nothing(int number) { (void)number; }
int interrupted_read(void) {
    int ends[2];
    char byte;
    pipe(ends);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = nothing}, 0);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 50000}, {0, 50000}}, 0);
    return (int)read(ends[0], &byte, 1);
}
int wait_for_term(void) {
    sigset_t set;
    int got;
    sigemptyset(&set);
    sigaddset(&set, SIGTERM);
    sigprocmask(SIG_BLOCK, &set, 0);
    kill(getpid(), SIGTERM);
    while (sigwait(&set, &got)) {}
    return got;
}
"""

ENDLESS = "def down(n: int) -> int { return down(n + 1) + 1; } print(down(0));"
BUFFERS = "let rows: [[int]] := []; for i in 0..50000 { rows.push([i; 1000]); } print(rows.len());"
OBJECTS = "class C { n: int } let all: [C] := []; for i in 0..20000000 { all.push(C(i)); }"


def test_c_is_called_on_the_main_thread_and_gets_its_signals(tmp_path):
    (tmp_path / "signals.c").write_text(SIGNALS)
    names = ["on_main_thread", "wait_for_term", "interrupted_read"]
    text = "".join(f"extern def {name}() -> i32; print({name}());" for name in names)
    program = build_text(text, tmp_path, link_files=[tmp_path / "signals.c"])
    assert execute(program) == (0, "1\n15\n-1\n", "")


@pytest.mark.parametrize(
    ("limit", "amount"),
    [("AS", 64 * MIB), ("STACK", MIB // 4), ("DATA", 256 * MIB), ("DATA", 4 * MIB), ("NPROC", 1)],
)
def test_a_program_starts_and_panics_under_a_limit(limit, amount, tmp_path):
    program = os.open(build_text(f'print(["hi"]); {ENDLESS}', tmp_path), os.O_RDONLY)

    def confine():
        if os.getuid() == 0:  # Root may have any number of processes.
            os.setuid(54321)
        resource.setrlimit(getattr(resource, f"RLIMIT_{limit}"), (amount, amount))

    run = execute(f"/proc/self/fd/{program}", preexec_fn=confine, pass_fds=[program])
    os.close(program)
    assert run == (101, '["hi"]\n', "panic: stack overflow\n")


@pytest.mark.parametrize(
    ("text", "panic"),
    [(BUFFERS, "out of memory"), (OBJECTS, "out of memory"), (ENDLESS, "stack overflow")],
    ids=["buffers", "objects", "calls"],
)
def test_a_program_panics_within_its_containers_memory(text, panic, tmp_path, need):
    """The limit is only written where a control group would state it, in a private mount."""
    if execute(need("unshare"), "-rm", "true").status:
        lacking("unshare may not make a mount namespace")
    script = (
        "mount -t tmpfs none /sys/fs/cgroup; cd /sys/fs/cgroup; mkdir memory;"
        f'echo {100 * MIB} | tee memory.max >memory/memory.limit_in_bytes; exec "$0" -f %M "$1"'
    )
    run = execute("unshare", "-rm", "sh", "-ec", script, need("time"), build_text(text, tmp_path))
    first, *_, peak_kib = run.stderr.splitlines()
    assert (run.status, first) == (101, f"panic: {panic}")
    assert int(peak_kib) * 1024 < 100 * MIB


def test_a_huge_frame_cannot_step_over_the_guard(tmp_path):
    (tmp_path / "deep.c").write_text(
        "int deep(int n) { volatile char a[5 << 20]; a[n & 1] = n; return deep(n + 1) + a[n]; }"
    )
    text = "extern def deep(n: i32) -> i32; print(deep(0));"
    program = build_text(text, tmp_path, link_files=[tmp_path / "deep.c"])
    assert execute(program) == (101, "", "panic: stack overflow\n")


def test_address_sanitizer_follows_the_move_to_the_large_stack(tmp_path, need):
    program = build_text("print([1]); exit(3);", tmp_path, cc=f"{need('gcc')} -fsanitize=address")
    assert execute(program, env={"ASAN_OPTIONS": "detect_leaks=0"}) == (3, "[1]\n", "")
