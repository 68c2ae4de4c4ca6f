"""The order of the checker's work on a whole program."""

from __future__ import annotations

from collections.abc import Iterable

from toyc.compiler.diagnostics import CompileError, Diagnostic, Note
from toyc.compiler.toy.check import bodies
from toyc.compiler.toy.check.messages.wording import quote
from toyc.compiler.toy.check.resolve.declarations import declare_items
from toyc.compiler.toy.check.resolve.library import is_prelude_enum
from toyc.compiler.toy.check.resolve.modules import LoadedFile, load_modules
from toyc.compiler.toy.check.resolve.namespace import Namespace
from toyc.compiler.toy.check.rules.containment import StructCycles
from toyc.compiler.toy.check.rules.instances import check_instances
from toyc.compiler.toy.check.session import Session
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import Function, Program, Record
from toyc.compiler.toy.typed.types import INT, UNIT
from toyc.compiler.workspace import Workspace


def check(file: ast.File, workspace: Workspace) -> Program:
    """Check a main file and the modules that it uses.

    Errors and warnings go to the workspace's reporter, in source order. After errors the program is
    partial. One that stops the checker, such as an unreadable module, raises `CompileError`.
    """
    try:
        return _check_program(Session(workspace, declare_items), file)
    except CompileError:
        _sort(workspace.report.diagnostics)
        raise CompileError(workspace.report.diagnostics) from None


def _check_program(session: Session, main: ast.File) -> Program:
    files = load_modules(session, main)
    check_files(session, files)
    modules = session.index.modules = [file.namespace.module for file in files]
    main_call = _call_of_main(session, files[-1].namespace)
    program = Program(modules, main_call, session.library, session.index, session.catalogue)
    _check_exports_differ(session, program)
    if not session.report.error_count:
        check_instances(session.report, program)
    _sort(session.report.diagnostics)
    return program


def check_files(session: Session, files: Iterable[LoadedFile]) -> None:
    cycles = StructCycles(session.report)
    for namespace, imports in files:
        if session.catalogue:
            session.catalogue.add(namespace)
        declare_items(session, namespace, imports)
        namespace.finish_all()
        for declaration in namespace.module.types:
            if isinstance(declaration, Record):
                cycles.check(declaration)
        bodies.check_module(session, namespace)


def _call_of_main(session: Session, namespace: Namespace) -> tree.Call | None:
    main = namespace.own("main")
    if not isinstance(main, Function) or main.is_extern or main in session.mentioned:
        return None
    if main.module is not namespace.module or main.name != "main":
        return None
    if main.parameters or main.type_parameters:
        session.report.warning(
            main.span,
            "this `main` is never called, since it has parameters",
            "write `def main()`; `os.args()` gives the program's arguments",
        )
        return None
    call = tree.Call(main, (), [], type=main.result, span=main.span)
    if not is_prelude_enum(main.result, "Result"):
        return call
    success, error = main.result.arguments
    if success != UNIT and not success.is_open:
        session.report.error(
            main.span,
            f"the {quote(success)} in the `Result` of `main` would be dropped",
            f"return {quote(main.result.with_arguments([UNIT, error]))}; `exit(n)` sets a status",
        )
    status_of = session.library.function("os", "status_of")
    return tree.Call(status_of, (error,), [call], type=INT, span=main.span)


def _check_exports_differ(session: Session, program: Program) -> None:
    """C has one namespace for the functions of all modules."""
    first: dict[str, Function] = {}
    for function in program.exports:
        if (other := first.setdefault(function.symbol, function)).module is not function.module:
            notes = [Note(other.span, "the first is here")]
            message = f"two modules export `{function.symbol}`"
            session.report.error(function.span, message, "rename one of them", notes)


def _sort(diagnostics: list[Diagnostic]) -> None:
    """Keep the files in the order in which they were first reported on, and sort within each."""
    files: dict[object, int] = {}

    def place(diagnostic: Diagnostic) -> tuple[int, int]:
        source, start = diagnostic.span[:2] if diagnostic.span else (None, 0)
        return files.setdefault(source, len(files)), start

    diagnostics.sort(key=place)
