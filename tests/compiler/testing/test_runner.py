"""`toyc test`."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support.command import RUNNABLE_TARGETS, TOYC, runner_for, toyc

import toyc as api

MIXED = """\
use os;
var count := 10;
def add(a: int, b: int) -> int { return a + b; }
def deep(n: int) -> int { return 1 + deep(n + 1); }
def main() { panic("main has run"); }
test "starts afresh" { count += 1; assert(count == 11); assert(os.args() == []); }
test "so does this: 100% é\\0" { count += 1; assert(count == 11); }
test "compares" { print("out"); eprint("err"); write("no end"); assert(add(1, 2) == 4); }
test "panics" panics "index 3" { print([1][3]); }
test "overflows" panics "stack overflow" { print(deep(0)); }
test "panics otherwise" panics "boom" { eprint("a.toy:1:1: panic: boom"); panic("bang"); }
test "does not panic" panics "" {}
test "only pretends" panics "boom" { eprint("panic: boom"); exit(101); }
test "leaves early" { exit(0); }
test "tries" { "x".to_int()?; }
"""
FAILURES = {
    "compares": "it panicked",
    "panics otherwise": 'its panic does not start with "boom"',
    "does not panic": 'it did not panic with ""',
    "only pretends": "it exited with status 101",
    "leaves early": "it exited with status 0",
    "tries": "it panicked",
}


def failures(*words):
    run = toyc("test", "--json", *words)
    report = json.loads(run.stdout)
    assert run.stderr.endswith(f"{report['passed']} passed, {report['failed']} failed\n")
    assert run.status == (1 if report["failed"] else 0)
    return {each["name"]: each["failure"] for each in report["tests"] if not each["ok"]}


@pytest.mark.parametrize("words", [[], ["-O2"], ["--interpret"], ["--interpret", "-O2"]])
def test_verdicts(folder, words):
    Path("a.toy").write_text(MIXED, encoding="utf-8")
    assert failures(*words) == FAILURES


@pytest.mark.slow
@pytest.mark.parametrize("target", RUNNABLE_TARGETS)
def test_verdicts_on_each_target(folder, target):
    runner_for(target)
    Path("a.toy").write_text(MIXED, encoding="utf-8")
    assert failures("--target", target, "--timeout", 600) == FAILURES


def test_the_report(folder):
    Path("a.toy").write_text(MIXED, encoding="utf-8")
    assert toyc("test", "-k", "compares") == (
        1,
        'a.toy:8:1: test "compares" failed: it panicked\n'
        "    a.toy:8:65: panic: assertion failed\n"
        "      left: 3\n"
        "     right: 4\n"
        '      in test "compares", at a.toy:8:65\n'
        "    output:\n      out\n      err\n      no end\n"
        "0 passed, 1 failed\n",
        "",
    )
    assert toyc("test", "-k", "afresh", "a.toy") == (0, "1 passed, 0 failed\n", "")
    assert toyc("test", "-k", "absent")[:2] == (1, "0 passed, 0 failed\n")


def test_which_files_run(folder):
    Path("lib").mkdir()
    Path("lib/stack.toy").write_text('pub let n := 1; test "own" { assert(n == 1); }')
    Path("user.toy").write_text('use lib.stack; test "uses" { assert(stack.n == 1); }')
    Path("sketch.toy").write_text('// test "not one"\nlet a := ;')
    assert [each.name for each in api.run_tests()] == ["own", "uses"]
    assert [each.name for each in api.run_tests(["user.toy", "./user.toy"])] == ["uses"]
    assert toyc("test", "absent.toy")[:2] == (1, "")


def test_a_file_that_goes_wrong_fails_its_tests(folder):
    Path("a.toy").write_text('test "a1" { let a := ; } test "a2" {}')
    Path("b.toy").write_text('panic("boom"); test "b" panics "boom" {}')
    Path("c.toy").write_text('exit(0); test "c" {}')
    Path("d.toy").write_text('test "d" {}', encoding="utf-16")
    Path("e.toy").write_text('test "e" {}')
    assert failures() == {
        "a1": "its file does not compile",
        "a2": "its file does not compile",
        "b": "the top level panicked",
        "c": "the top level exited with status 0",
        "d.toy": "its file does not compile",
    }


@pytest.mark.parametrize("interpret", [False, True])
def test_a_test_that_hangs_is_ended(folder, interpret):
    Path("a.toy").write_text('test "talks" { print("first"); while true { print("again"); } }')
    [result] = api.run_tests(interpret=interpret, timeout=3 if interpret else 1)
    assert result.failure.startswith("it timed out after")
    assert result.output.startswith("first\n") and len(result.output) < 70_000


def test_tests_run_at_the_same_time(folder):
    body = 'io.write_file("{}", "")?; while io.read_file("{}").is_err() {{}}'
    Path("a.toy").write_text(
        f'use io; test "a" {{ {body.format("a", "b")} }} test "b" {{ {body.format("b", "a")} }}'
    )
    assert failures("-j2") == {}


def test_ctrl_c_leaves_no_process(folder):
    script = '["sh", "-c", "echo $$ > draft; mv draft pid; exec sleep 600"]'
    Path("a.toy").write_text(f'use process; test "t" {{ process.run({script}, "")?; }}')
    with subprocess.Popen([*TOYC, "test", "--timeout", "600"]) as runner:
        while not Path("pid").exists():
            assert runner.poll() is None
            time.sleep(0.05)
        runner.send_signal(signal.SIGINT)
        assert runner.wait(120) == 130
    status = Path("/proc", Path("pid").read_text().strip(), "stat")
    for _ in range(200):
        if not os.path.exists(status) or " Z " in status.read_text():
            return
        time.sleep(0.05)
    pytest.fail("the test's child lives on")
