"""Wall time and peak memory of building hello world and a long program, never seen before."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from benchmark.cache import own_cache
from benchmark.generator import MODULES, split_into_modules, write_program
from benchmark.languages import OCAML, TOY, C, Language
from benchmark.measure import Usage, compare
from benchmark.report import Report, Target

HELLO = {
    TOY: 'print("Hello, world!");\n',
    C: '#include <stdio.h>\n\nint main(void) { puts("Hello, world!"); }\n',
}

BUILDS: dict[str, tuple[Language, tuple[str, ...]]] = {
    "toyc -O2": (TOY, ()),
    "clang -O2": (C, ()),
    "toyc -O0": (TOY, ("-O0",)),
    "ocamlopt": (OCAML, ()),
}

Builds = dict[str, Usage]
"""By their names in BUILDS."""


def time_hello(runs: int) -> Builds:
    with tempfile.TemporaryDirectory() as scratch:
        sources = {language: Path(scratch, "hello" + language.suffix) for language in HELLO}
        for language, path in sources.items():
            path.write_text(HELLO[language])
        return _time_builds(sources, runs)


def time_generated(lines: int, seed: int, runs: int) -> Builds:
    with tempfile.TemporaryDirectory() as scratch:
        sources = write_program(Path(scratch), lines, seed)
        sources[TOY] = split_into_modules(sources[TOY], Path(scratch, "modules"), MODULES)
        return _time_builds(sources, runs)


def _time_builds(sources: Mapping[Language, Path], runs: int) -> Builds:
    """Build one program in each language, and see that the executables agree."""
    builds, executables = {}, {}
    for name, (language, options) in BUILDS.items():
        if source := sources.get(language):
            executable = source.with_name(name.replace(" ", ""))
            builds[name] = language.command(source, executable, *options)
            executables[name] = (executable, "42")
    with own_cache() as forget_builds:
        usages = compare(builds, runs, forget_builds)
    compare(executables, runs=1)
    return usages


def report(hello: Builds, short: Builds, long: Builds, lines: int) -> Report:
    """`long` is of a program of that many lines, and `short` of a tenth of them."""
    size = f"{lines:,} lines"
    results = {"hello world": hello, f"{lines // 10:,} lines": short, size: long}
    rows = [["building", "with", "wall, seconds", "CPU, seconds", "peak, MiB"]]
    for program, builds in results.items():
        for name, usage in builds.items():
            times = f"{usage.wall_seconds:.2f}", f"{usage.cpu_seconds:.2f}"
            rows.append([program, name, *times, f"{usage.peak_mib:.0f}"])

    def against(program: str, ours: str, theirs: str, limit: float) -> Target:
        ratio = results[program][ours].wall_seconds / results[program][theirs].wall_seconds
        return Target(f"{program}, {ours} against {theirs}", ratio, limit)

    targets = [
        against("hello world", "toyc -O2", "clang -O2", 3.3),
        against(size, "toyc -O2", "clang -O2", 1.3),
        against(size, "toyc -O0", "ocamlopt", 1),
    ]
    for name in ("toyc -O2", "toyc -O0"):
        growth = long[name].wall_seconds / short[name].wall_seconds
        targets.append(Target(f"{size}, peak memory of {name}", long[name].peak_mib, 1024, " MiB"))
        targets.append(Target(f"ten times the lines, {name}", growth, 12))
    return Report({"builds": results}, [rows], targets)
