"""The command's options and help. An option that is named for a field of `Options` fills it."""

from __future__ import annotations

from typing import Any, get_args

import click

from toyc.compiler.command.actions import implies_interpreter, perform
from toyc.compiler.driver.options import Codegen, DumpFormat
from toyc.compiler.driver.pipeline import FRONT_ENDS, dump_notations

_STAGES = [*dump_notations(*FRONT_ENDS.values()), "all"]

_EXAMPLES = """\b
Examples:
  toyc hello.toy                        build ./hello
  toyc run hello.toy Ada                build and run, with an argument
  toyc --interpret hello.toy            run without LLVM
  toyc --stage tac-opt hello.toy        see what the optimiser leaves
  toyc --html hello.html hello.toy      explore every stage in a browser
  toyc --target all hello.toy           build dist/TARGET/hello for every target
  echo 'print(6 * 7);' | toyc --run     take the program from standard input

\b
Other commands, each with a --help:
  toyc test [PATH...]                   run the tests in files and folders
  toyc fmt [PATH...]                    format them
  toyc repl                             try TOY or Kaleidoscope line by line
  toyc lsp                              serve an editor
  toyc reduce FILE -o OUT -- COMMAND    shrink a program that shows a fault
  toyc cache [--clear]                  show the cache's place and size, or empty it

\b
Exit status: 0; 1 for errors in the program or the build; 2 for a wrong command line;
70 for a fault in toyc. --run and --interpret pass on the program's.
"""


def _flag(*names: str, help: str) -> click.Option:
    return click.Option(names, is_flag=True, help=help)


def _value(*names: str, metavar: str, help: str, **more: Any) -> click.Option:
    return click.Option(names, metavar=metavar, help=help, **more)


def _values(*names: str, metavar: str, help: str, **more: Any) -> click.Option:
    return _value(*names, metavar=metavar, help=help, multiple=True, **more)


# fmt: off
_SECTIONS = {
    "What to do (by default, build an executable)": [
        _flag("--run", help="Build in a temporary folder and run with ARGS."),
        _flag("--interpret", help="Run in the TAC interpreter, without LLVM."),
        _flag("--check", help="Stop after type checking."),
        _flag("--shared", help="Write a shared library and its C header."),
        _flag("--static-lib", help="Write a static library and its C header."),
        _flag("-c", "object", help="Write an object file."),
        _flag("-S", "asm", help="Write an assembly file."),
        _flag("--emit-llvm", help="Write an LLVM IR file."),
        _value("-o", "output", metavar="PATH", help="The file to write; - is standard output."),
        _value("--depfile", metavar="PATH", help="Write a make rule with the files read."),
        _value("-O", "opt_level", metavar="0..3", type=int, default=2,
               help="How hard to optimise. The default is -O2."),
        _flag("-g", "debug", help="Add debug information."),
    ],
    "Looking inside": [
        _flag("--dump-ir", help="Print a stage (by default, tac) and stop."),
        _values("--stage", "stages", metavar="S",
                help=f"The stage to print: {', '.join(_STAGES)}. Repeatable."),
        _value("--format", "dump_format", metavar="F", type=click.Choice(get_args(DumpFormat)),
               help="The form of a TAC dump: text, json, or dot for its graphs."),
        _value("--html", metavar="PATH", help="Write a web page that shows every stage."),
        _flag("--with-std", help="Keep the standard library in TAC dumps."),
        _values("--analysis", "analyses", metavar="NAME",
                help="Annotate TAC with dominators, frontiers, liveness, loops or ranges."),
        _flag("--remarks", help="Say what the passes did at each line."),
        _flag("--timings", help="Time each stage and pass."),
        _flag("-v", "--verbose", help="Show each outside command, and a fault's traceback."),
    ],
    "Passes and plug-ins": [
        _values("--plugin", "plugins", metavar="FILE.py",
                help="Load passes, analyses or front ends."),
        _value("--plugin-timeout", metavar="SECONDS", type=click.FloatRange(0), default=10,
               help="When to stop one of those. The default is 10, and 0 is never."),
        _value("--passes", metavar="A,B", help="Run just these TAC passes, as in O2,mine,-inline."),
        _flag("--list-passes", help="List the TAC passes."),
        _values("--dump-after", metavar="PASS",
                help="Print the TAC after a pass or all, or with changed, each diff."),
        _flag("--verify-each", help="Verify the TAC after each pass."),
        _flag("--check-passes", help="Find the first pass that changes what the program does."),
        _flag("--count", help="Interpret, and count the instructions that run."),
        _value("--max-steps", metavar="N", type=int, help="Interpret, and panic past N of them."),
    ],
    "Targets": [
        _values("--target", "targets", metavar="T", help="A triple, or all. Repeatable."),
        _flag("--list-targets", help="List the targets."),
        _value("--cpu", metavar="NAME", help="A CPU other than the baseline, or native."),
        _value("--out-dir", metavar="DIR", help="Write DIR/TRIPLE/NAME."),
        _value("-j", "--jobs", metavar="N", type=int, help="How many processes to build with."),
        _flag("--json", help="Report the builds and diagnostics as JSON."),
    ],
    "Modules and C": [
        _values("-I", "module_folders", metavar="DIR", help="Look for modules here too."),
        _values("-l", "libraries", metavar="LIB", help="Link with a C library."),
        _values("-L", "library_folders", metavar="DIR", help="Look for C libraries here too."),
        _values("--link", "link_files", metavar="FILE", help="Link in a .c, .o or .a file."),
    ],
    "Tools": [
        _value("--codegen", metavar="WHICH", type=click.Choice(get_args(Codegen)), default="auto",
               help="llc, embedded, or auto: llc if a new enough one is on PATH."),
        _value("--llc", metavar="PATH", help="Use this llc."),
        _value("--cc", metavar="COMMAND", help="Compile the runtime and link with this."),
        _flag("--no-cache", help="Neither use nor keep the results of builds."),
        _flag("--print-runtime", help="Print the path of the compiled runtime."),
        _flag("--version", help="Print the versions of toyc, LLVM, llc and the linker."),
    ],
}
# fmt: on


class _SectionedCommand(click.Command):
    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return ["[OPTIONS] FILE [-- ARGS]" if self is command else "[OPTIONS] FILE [ARGS]"]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, options in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([row for o in options if (row := o.get_help_record(ctx))])


def _run(arguments: tuple[str, ...], **given: Any) -> int:
    interprets = implies_interpreter(given) or given["interpret"] or given["check_passes"]
    return perform(arguments, **given | {"run": not interprets, "default_ending": ".toy"})


_OPTIONS = [option for options in _SECTIONS.values() for option in options]


def options_named(*names: str) -> list[click.Parameter]:
    """For the commands that share some."""
    return [option for option in _OPTIONS if option.opts[0] in names]


command = _SectionedCommand(
    "toyc",
    callback=click.pass_obj(perform),
    params=[click.Argument(["file"], required=False), *_OPTIONS],
    help=f"Compile FILE ({', '.join(FRONT_ENDS)}; - is TOY from standard input).",
    epilog=_EXAMPLES,
)

run = _SectionedCommand(
    "run",
    callback=_run,
    params=[
        click.Argument(["file"], required=False),
        click.Argument(["arguments"], nargs=-1, type=click.UNPROCESSED),
        *_OPTIONS,
    ],
    help="Build FILE in a temporary folder and run it, or with --interpret, interpret it. All that "
    "follows FILE is the program's, and a FILE with no ending is TOY. So a script may start with "
    "`#!/usr/bin/env -S toyc run`.",
    context_settings={"allow_interspersed_args": False},
)
