"""A program that is compiled in parts is the same program."""

from functools import partial

import pytest
from support.cases import CASES
from support.command import execute_for
from support.programs import dump_text

import toyc
from toyc.backend.llvm.split import split
from toyc.backend.targets import find_target

[LISP] = [case for case in CASES if case.name == "programs/lisp"]


@pytest.fixture
def build_in_parts(monkeypatch, tmp_path):
    monkeypatch.setattr("toyc.compiler.driver.parts.split", partial(split, part_size=40_000))

    class Steps(toyc.Observer):
        seen = ()

        def timing(self, step, seconds):
            self.seen += (step,)

    def build(target, **options):
        output, steps = tmp_path / f"lisp{find_target(target).executable_suffix}", Steps()
        [built] = toyc.build(
            LISP.path, toyc.Options(output=output, targets=[target], **options), steps
        )
        assert "object part 3" in steps.seen
        return built

    return build


@pytest.mark.slow
@pytest.mark.parametrize("target", ["i686-linux-musl", "wasm32-wasi", "x86_64-windows-gnu"])
def test_the_parts_link_and_run(target, build_in_parts):
    built = build_in_parts(target)
    LISP.judge(execute_for(target, built.output, stdin=LISP.stdin, env={"TOY_GC_STRESS": 101}))


@pytest.mark.slow
def test_the_bytes_do_not_depend_on_the_jobs(build_in_parts):
    one, three = (build_in_parts("aarch64-macos", opt_level=0, jobs=jobs) for jobs in (1, 3))
    assert one == three
    assert one.codegen


def test_small_programs_and_debug_builds_stay_whole():
    plain, debug = (dump_text("print(1);", "llvm", debug=each) for each in (False, True))
    assert split(plain) == [plain]
    assert split(debug, part_size=10) == [debug]


def test_text_that_looks_like_ir_stays_text():
    program = r'def f() { print("\n}\ndefine @toy.f = internal \"@"); } f();'
    whole = dump_text(program, "llvm", opt_level=0)
    [data] = [line for line in whole.splitlines() if ' c"' in line and "internal" in line]
    assert any(data.partition(" c")[2] in part for part in split(whole, part_size=100))
