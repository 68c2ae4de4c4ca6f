"""From the command's options to one call of the API, and from its outcome to an exit status."""

from __future__ import annotations

import gc
import os
import stat
from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Any, NamedTuple

from toyc.backend.targets import TARGETS
from toyc.compiler.command.outcome import status_of
from toyc.compiler.command.terminal import Terminal
from toyc.compiler.driver import api
from toyc.compiler.driver.compilation import STANDARD_INPUT, Program, Text
from toyc.compiler.driver.errors import OptionError
from toyc.compiler.driver.options import Emit, Options
from toyc.compiler.driver.pipeline import TEXT_STAGES
from toyc.compiler.driver.registry import Registry
from toyc.system.streams import STDIN, read_all


class Request(NamedTuple):
    file: str | None
    arguments: Sequence[str]
    stages: Sequence[str]
    html: str
    options: Options
    terminal: Terminal

    def program(self) -> Program:
        if self.file is not None and self.file != "-":
            return self.file
        origin = os.fstat(STDIN)
        if self.file is None and stat.S_ISCHR(origin.st_mode):  # A terminal, or nothing.
            raise OptionError("no program is given", "name a file, or see `toyc --help`")
        return Text(read_all(STDIN), STANDARD_INPUT, origin)


def _build(request: Request) -> int:
    request.terminal.expect_builds([t.name for t in request.options.chosen_targets()])
    api.build(request.program(), request.options, request.terminal)
    return 0


def _run(request: Request) -> int:
    return api.run(request.program(), request.arguments, request.options, request.terminal)


def _interpret(request: Request) -> int:
    gc.set_threshold(200_000)  # The program's own garbage is Python's to collect.
    return api.interpret(request.program(), request.arguments, request.options, request.terminal)


def _check_passes(request: Request) -> int:
    from toyc.compiler.trials import check_passes

    gc.set_threshold(200_000)
    options, terminal = request.options, request.terminal
    outcome = check_passes(
        request.program(), request.arguments, options, terminal, input=lambda: read_all(STDIN)
    )
    terminal.say("no pass changes what the program does")
    if options.count:
        terminal.counted(outcome.counts)
    return 0


def _check(request: Request) -> int:
    api.check(request.program(), request.options, request.terminal)
    return 0


def _dump(request: Request) -> int:
    options = request.options
    needs_ssa = any(options.registry.analyses[name].needs_ssa for name in options.analyses)
    stages = request.stages or ["ssa" if needs_ssa else "tac"]
    # A lone dump has no heading, so that it can be saved and compiled.
    request.terminal.headings |= len(set(stages)) > 1 or "all" in stages
    request.terminal.headings |= bool(options.targets) and len(options.chosen_targets()) > 1
    api.dump(request.program(), stages, options, request.terminal)
    return 0


def _print_output(request: Request) -> int:
    options = request.options
    api.dump(request.program(), TEXT_STAGES[options.emit], options, request.terminal)
    return 0


def _explore(request: Request) -> int:
    from toyc.compiler.explorer import explore

    explore(request.program(), request.html, request.options, request.terminal)
    return 0


def _print_runtime(request: Request) -> int:
    request.terminal.print(str(api.runtime_path(request.options, request.terminal)))
    return 0


def _list_targets(request: Request) -> int:
    request.terminal.print("\n".join(target.name for target in TARGETS))
    return 0


def _list_passes(request: Request) -> int:
    passes = request.options.registry.passes
    request.terminal.print_table({each.name: each.summary for each in passes.values()})
    return 0


def _print_versions(request: Request) -> int:
    from toyc.compiler.command.versions import versions

    request.terminal.print("\n".join(map(" ".join, versions(request.options).items())))
    return 0


class _Action(NamedTuple):
    perform: Callable[[Request], int]
    takes: tuple[str, ...]
    """Which of `_PARTICULAR` make sense with it."""
    emit: Emit = "executable"


_PARTICULAR = {
    "-o": "output",
    "--out-dir": "out_dir",
    "--depfile": "depfile",
    "--json": "json",
    "--target": "targets",
    "arguments after --": "arguments",
}
_WRITING = ("-o", "--out-dir", "--depfile", "--json", "--target")
_BUILD = _Action(_build, _WRITING)
_DUMP = _Action(_dump, ("--target",))
_INTERPRET = _Action(_interpret, ("arguments after --",))
_CHECK_PASSES = _Action(_check_passes, ("arguments after --",))
_EXPLORE = _Action(_explore, ("--target",))
_ACTIONS = {
    # By option: the name of its parameter, and the action.
    "--run": ("run", _Action(_run, ("--target", "arguments after --"))),
    "--interpret": ("interpret", _INTERPRET),
    "--check-passes": ("check_passes", _CHECK_PASSES),
    "--check": ("check", _Action(_check, ("--target", "--json"))),
    "--shared": ("shared", _Action(_build, _WRITING, "shared")),
    "--static-lib": ("static_lib", _Action(_build, _WRITING, "static")),
    "-c": ("object", _Action(_build, _WRITING, "object")),
    "-S": ("asm", _Action(_build, _WRITING, "asm")),
    "--emit-llvm": ("emit_llvm", _Action(_build, _WRITING, "llvm")),
    "--dump-ir": ("dump_ir", _DUMP),
    "--stage": ("stages", _DUMP),
    "--html": ("html", _EXPLORE),
    "--print-runtime": ("print_runtime", _Action(_print_runtime, ("--target",))),
    "--list-targets": ("list_targets", _Action(_list_targets, ())),
    "--list-passes": ("list_passes", _Action(_list_passes, ())),
    "--version": ("version", _Action(_print_versions, ("--target",))),
}


def perform(arguments: Sequence[str], /, **given: Any) -> int:
    """Act on the parsed options, and give the exit status."""
    terminal = Terminal(
        verbose=given["verbose"],
        timings=given["timings"],
        headings=bool(given["dump_after"]),
        tac_format=given["dump_format"],
    )

    def work() -> int:
        action = _choose_action({**given, "arguments": arguments})
        terminal.reports_json = given["json"]
        options = options_from(given, action.emit)
        terminal.front_ends = options.registry.front_ends
        return action.perform(
            Request(given["file"], arguments, given["stages"], given["html"], options, terminal)
        )

    return status_of(work, terminal)


def implies_interpreter(given: dict[str, Any]) -> str | None:
    """The option that does, if one is given."""
    return "--count" if given["count"] else None if given["max_steps"] is None else "--max-steps"


def _choose_action(given: dict[str, Any]) -> _Action:
    if given["html"] in ("", "-"):
        raise OptionError("--html takes the name of a file")
    chosen = {action: name for name, (key, action) in _ACTIONS.items() if given[key]}
    if given["dump_format"] and not given["dump_after"]:
        chosen.setdefault(_DUMP, "--format")
    if given["analyses"] and not given["dump_after"] and _EXPLORE not in chosen:
        chosen.setdefault(_DUMP, "--analysis")
    if option := implies_interpreter(given):
        chosen.setdefault(_INTERPRET, option)
    if _CHECK_PASSES in chosen:
        chosen.pop(_INTERPRET, None)
    if len(chosen) > 1:
        raise OptionError(" cannot go with ".join(list(chosen.values())[:2]))
    action, name = next(iter(chosen.items()), (_BUILD, "a build"))
    for option, key in _PARTICULAR.items():
        if given[key] and option not in action.takes:
            hint = "--run and --interpret take them" if key == "arguments" else None
            raise OptionError(f"{option} cannot go with {name}", hint)
    if given["json"] and given["dump_after"]:
        raise OptionError("--json cannot go with --dump-after")
    if given["output"] != "-":
        return action
    if action.emit not in TEXT_STAGES:
        raise OptionError(f"`-o -` cannot go with {name}", "it is for -S and --emit-llvm")
    for option in ("--json", "--depfile"):
        if given[_PARTICULAR[option]]:
            raise OptionError(f"`-o -` cannot go with {option}")
    return action._replace(perform=_print_output)


def options_from(given: dict[str, Any], emit: Emit = "executable") -> Options:
    """A command need not have every option."""
    values = {field.name: given[field.name] for field in fields(Options) if field.name in given}
    if given.get("passes") is not None:
        values["passes"] = _names([given["passes"]])
    values["dump_after"] = _names(given.get("dump_after", ()))
    values["analyses"] = _names(given.get("analyses", ()))
    values["registry"] = registry = Registry()
    registry.load_installed()
    for path in given.get("plugins", ()):
        registry.load(path, given.get("plugin_timeout"))
    values["dump_format"] = given.get("dump_format") or "text"
    return Options(emit=emit, cache=not given.get("no_cache"), **values)


def _names(lists: Sequence[str]) -> list[str]:
    return [name.strip() for names in lists for name in names.split(",") if name.strip()]
