"""Builds each file that has tests, while the tests of those before it run."""

from __future__ import annotations

import os
import sys
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from time import perf_counter

from toyc.backend.run.runners import find_runner
from toyc.backend.tools import Command, Tools
from toyc.compiler.diagnostics import CompileError
from toyc.compiler.driver.compilation import Compilation
from toyc.compiler.driver.discovery import toy_files
from toyc.compiler.driver.errors import OptionError, blamed_on
from toyc.compiler.driver.observer import Observer
from toyc.compiler.driver.options import Options, StrPath
from toyc.compiler.driver.resources import BuildResources
from toyc.compiler.driver.running import build_to_run
from toyc.compiler.testing.discovery import FoundTest, tests_in
from toyc.compiler.testing.process import run_process
from toyc.compiler.testing.results import TestResult, failure_of
from toyc.compiler.toy.lower.tests import CHOICE, key_of
from toyc.ir.text.printer import print_module

TIMEOUT = 30.0
_DEFAULTS = Options(opt_level=0)


def run_tests(
    paths: Sequence[StrPath] = (".",),
    options: Options = _DEFAULTS,
    observer: Observer | None = None,
    *,
    matching: str = "",
    interpret: bool = False,
    timeout: float = TIMEOUT,
) -> Generator[TestResult, None, None]:
    """Run the tests whose names hold `matching`, and give their results in the files' order.

    If a file does not compile, the observer is told why and its tests fail.
    """
    if interpret and options.targets:
        raise OptionError("--target cannot go with --interpret")
    options = replace(options, emit="executable", tests=True, default_ending=".toy")
    observer = observer or Observer()
    with blamed_on("running tests"), ExitStack() as exits:
        scratch = exits.enter_context(
            TemporaryDirectory(prefix="toyc-", ignore_cleanup_errors=True)
        )
        pool = ThreadPoolExecutor(options.jobs or os.cpu_count())
        exits.callback(pool.shutdown, cancel_futures=True)
        tools = exits.enter_context(closing(Tools(observer.command, observer.waiting)))
        find_runner(options.only_target("`toyc test`"), tools)
        waiting: deque[Future[TestResult]] = deque()
        for compilation, tests in _chosen(paths, matching, options, observer):
            try:
                command = _prepare(compilation, Path(mkdtemp(dir=scratch)), interpret)
            except CompileError:
                command = None
            file = str(compilation.program)
            waiting += (pool.submit(_run, file, test, command, timeout, tools) for test in tests)
            while waiting and waiting[0].done():
                yield waiting.popleft().result()
        yield from (each.result() for each in waiting)


def _chosen(
    paths: Sequence[StrPath], matching: str, options: Options, observer: Observer
) -> list[tuple[Compilation, list[FoundTest]]]:
    chosen = []
    for path in toy_files(paths):
        compilation = Compilation(path, options, observer)
        if not compilation.is_toy:
            raise OptionError(f"{path} is not TOY", "only TOY has tests")
        found = tests_in(path)
        if found is None:
            chosen.append((compilation, [FoundTest(path.name.encode(errors="replace"), 1, 1)]))
        elif tests := [test for test in found if matching in test.title]:
            chosen.append((compilation, tests))
    return chosen


def _prepare(compilation: Compilation, folder: Path, interpret: bool) -> Command:
    """The command that runs any one of a file's tests."""
    options = compilation.options
    with compilation.reporting("building tests"):
        if not interpret:
            with BuildResources(options, compilation.observer) as resources:
                resources.start_llvm()
                return build_to_run(compilation, resources, folder)
        with compilation.by_item():
            module = compilation.front("tac-opt")
        program = folder / "program.tac"
        program.write_text(print_module(module), encoding="utf-8")
    words = [sys.executable, "-P", "-m", "toyc", "--interpret", "-O0", str(program)]
    for flag, values in {
        "-l": options.libraries,
        "-L": options.library_folders,
        "--link": options.link_files,
        "--cc": [options.cc] if options.cc else [],
    }.items():
        words += (word for value in values for word in (flag, os.fspath(value)))
    return Command(words)


def _run(
    file: str, test: FoundTest, command: Command | None, timeout: float, tools: Tools
) -> TestResult:
    result = TestResult(file, test.line, test.column, test.title, "its file does not compile")
    if command is None:
        return result
    started, environment = perf_counter(), {**command.environment, CHOICE: key_of(test.name)}
    ending = run_process(command._replace(environment=environment), timeout, tools)
    return result._replace(
        failure=failure_of(ending, test.panics, timeout),
        panic=str(ending.transcript.panic),
        output=str(ending.transcript.output),
        seconds=perf_counter() - started,
    )
