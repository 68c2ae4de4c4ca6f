"""Grade a plug-in by what its programs do, and by how many instructions they take to do it."""

import argparse
import sys
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

import toyc

COURSE = Path(__file__).parent
MOST_STEPS = 1_000_000
PLUGIN_SECONDS = 10


class Wrong(Exception):
    pass


def grade_pass(program: Path, rules: dict[str, Any], options: toyc.Options) -> tuple[int, int]:
    """The instructions that the program takes, and may take."""
    outcome = toyc.check_passes(program, options=options, files={})
    plain = toyc.measure(program, options=replace(options, passes=options.passes[1:]))
    return outcome.counts.total, int(plain.counts.total * rules["share"])


def grade_front_end(program: Path, rules: dict[str, Any], options: toyc.Options) -> tuple[int, int]:
    try:
        outcome = toyc.measure(program, options=options)
    except toyc.CompileError as error:
        span = error.diagnostics[0].span
        if isinstance(error, toyc.PluginError) or "error_on_line" not in rules:
            raise
        if not span or span.position.line != rules["error_on_line"]:
            raise Wrong(f"the error should be on line {rules['error_on_line']}") from None
        return 0, 0
    if "error_on_line" in rules:
        raise Wrong(f"the error on line {rules['error_on_line']} is not reported")
    if (said := (outcome.output + outcome.errors).decode(errors="replace")) != rules["output"]:
        raise Wrong(f"it should print {rules['output']!r}, and not {said[:200]!r}")
    return outcome.counts.total, rules["instructions"]


def grade(program: Path, rules: dict[str, Any], options: toyc.Options) -> bool:
    try:
        taken, allowed = (grade_pass if options.passes else grade_front_end)(
            program, rules, options
        )
    except toyc.CompileError as error:
        print(f"FAIL {program.name}", *map(toyc.render, error.diagnostics), sep="\n")
        return False
    except Wrong as wrong:
        print(f"FAIL {program.name}: {wrong}")
        return False
    counts = f": {taken} instructions, of at most {allowed}" if allowed else ""
    print(f"{'ok  ' if taken <= allowed else 'SLOW'} {program.name}{counts}")
    return taken <= allowed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    names = sorted(path.parent.name for path in COURSE.glob("*/grading.toml"))
    parser.add_argument("assignment", choices=names)
    parser.add_argument("plugin")
    given = parser.parse_args()
    folder = COURSE / given.assignment
    grading = tomllib.loads((folder / "grading.toml").read_text(encoding="utf-8"))

    registry = toyc.Registry()
    try:
        registry.load(given.plugin, PLUGIN_SECONDS)
        options = toyc.Options(
            registry=registry,
            passes=grading["passes"],
            max_steps=MOST_STEPS,
            plugin_timeout=PLUGIN_SECONDS,
            cache=False,
        )
        programs = grading["programs"].items()
        results = [grade(folder / "programs" / name, rules, options) for name, rules in programs]
    except toyc.CompileError as error:
        sys.exit(toyc.render(error.diagnostics[0]))
    except toyc.OptionError as error:
        sys.exit(toyc.render(error.diagnostic))
    print(f"{sum(results)} of {len(results)} passed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
