"""Every program under tests/cases does the same in every mode. `support.cases` has the format."""

from zlib import crc32

import pytest
from support import command
from support.cases import CASES
from support.command import RUNNABLE_TARGETS, execute, execute_for

import toyc
from toyc.backend.targets import find_target, host_target

PROGRAMS = [case for case in CASES if case.error_line is None]
MISTAKES = [case for case in CASES if case.error_line is not None]
FOREIGN_TARGETS = [name for name in RUNNABLE_TARGETS if name != host_target().name]


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case.name)


def build(case, folder, target=None, **options):
    row = find_target(target) if target else host_target()
    output = folder / f"program{row.executable_suffix}"
    chosen = toyc.Options(output=output, targets=[row.name], link_files=case.link_files, **options)
    toyc.build(case.path, chosen)
    return output


@pytest.fixture
def running(case, tmp_path_factory):
    """How to run the case: with its input, and each time in an empty folder."""
    return lambda: {"stdin": case.stdin, "cwd": tmp_path_factory.mktemp("run")}


@each(MISTAKES)
def test_error(case, tmp_path):
    with pytest.raises(toyc.CompileError) as caught:
        build(case, tmp_path)
    error = next(each for each in caught.value.diagnostics if each.severity == "error")
    assert (error.span.source.name, error.span.position.line) == (case.path.name, case.error_line)
    assert case.error
    assert error.message.startswith(case.error)


@each(PROGRAMS)
def test_interpreted(case, running):
    linked = [f"--link={file}" for file in case.link_files]
    case.judge(command.toyc("--interpret", *linked, case.path, "--", *case.arguments, **running()))


@each(PROGRAMS)
def test_O0(case, tmp_path, running):
    case.judge(execute(build(case, tmp_path, opt_level=0), *case.arguments, **running()))


@each(PROGRAMS)
def test_O2_and_collector_stress(case, tmp_path, running):
    program = build(case, tmp_path, verify_each=True)
    for stress in [None, 101] if case.allocates_much else [None, 101, 1]:
        case.judge(execute(program, *case.arguments, env={"TOY_GC_STRESS": stress}, **running()))


@pytest.mark.slow
def test_on_target(case, target, tmp_path, running):
    program = build(case, tmp_path, target)
    case.judge(execute_for(target, program, *case.arguments, **running()))


def pytest_generate_tests(metafunc):
    if metafunc.function is test_on_target:
        whole = metafunc.config.getoption("--matrix")
        pairs = [
            pytest.param(case, target, id=f"{target}-{case.name}")
            for target in whole or FOREIGN_TARGETS
            for case in PROGRAMS
            if case.holds_on(target) and (whole or in_sample(case, target))
        ]
        metafunc.parametrize(("case", "target"), pairs)


def in_sample(case, target):
    """Each case runs on one foreign target. Those on what differs most among them run on all."""
    if case.panic.startswith("stack overflow") or case.name.startswith(("targets/", "c/")):
        return True
    return target == FOREIGN_TARGETS[crc32(case.name.encode()) % len(FOREIGN_TARGETS)]
