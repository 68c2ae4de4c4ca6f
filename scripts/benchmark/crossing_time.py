"""What a call costs between TOY and C, against the same call from C to C."""

import tempfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from benchmark.languages import TOY, C
from benchmark.measure import Usage, compare, find_tool, measure
from benchmark.report import Report, Target

_SOURCES = Path(__file__).parent / "crossing"
_CALLS, _LINES = 200_000_000, 1_000_000
_MOST_NANOSECONDS_MORE = 20

Results = Mapping[str, Mapping[str, Usage]]


def time_crossing(runs: int, shrink: int) -> Results:
    """Every caller has its callee in another object or library, where it cannot be inlined."""
    toyc, cc, calls = find_tool(TOY.compiler), find_tool(C.compiler), str(_CALLS // shrink)
    step, caller = _SOURCES / "step", _SOURCES / "caller"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for command in (
            [cc, "-O2", f"{caller}.c", f"{step}.c", "-o", "c"],
            [toyc, f"{caller}.toy", "--link", f"{step}.c", "-o", "toy"],
            [cc, "-O2", "-shared", "-fPIC", f"{step}.c", "-o", "c.so"],
            [toyc, "--shared", f"{step}.toy"],
            [cc, "-O2", f"{caller}.c", "c.so", "-Wl,-rpath,$ORIGIN", "-o", "to_c"],
            [cc, "-O2", f"{caller}.c", "libstep.so", "-Wl,-rpath,$ORIGIN", "-o", "to_toy"],
        ):
            measure(command, folder)

        def timed(in_toy: str, in_c: str, *arguments: str) -> dict[str, Usage]:
            programs = {TOY.name: folder / in_toy, C.name: folder / in_c}
            usages = compare({name: [path, *arguments] for name, path in programs.items()}, runs)
            return {name: replace(usage, output="") for name, usage in usages.items()}

        return {
            "a call of C": timed("toy", "c", calls),
            "a call of C, and a line printed": timed("toy", "c", str(_LINES // shrink), "print"),
            "a call from C to a shared library": timed("to_toy", "to_c", calls),
        }


def report(results: Results, shrink: int) -> Report:
    rows, each = [["each", "TOY, ns", "C, ns"]], {}
    for (name, usages), count in zip(results.items(), (_CALLS, _LINES, _CALLS), strict=True):
        each[name] = [usages[side.name].cpu_seconds * 1e9 * shrink / count for side in (TOY, C)]
        rows.append([name, *(f"{time:.1f}" for time in each[name])])
    *calling, (called, (in_toy, in_c)) = each.items()
    targets = [Target(f"{name}, against C", toy / c, 1.1) for name, (toy, c) in calling]
    limit = in_c + _MOST_NANOSECONDS_MORE
    targets.append(Target(f"{called}, against {_MOST_NANOSECONDS_MORE} ns more", in_toy / limit, 1))
    return Report({"crossing": results}, [rows], targets)
