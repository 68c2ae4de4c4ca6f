"""Running the checker on a text or a file, in this process."""

from pathlib import Path
from typing import NamedTuple

from toyc.compiler.diagnostics import CompileError
from toyc.compiler.driver.threads import on_deep_stack
from toyc.compiler.toy.check import check
from toyc.compiler.toy.syntax.lexer import tokenize
from toyc.compiler.toy.syntax.parser import parse
from toyc.compiler.workspace import Workspace


class Checked(NamedTuple):
    program: object
    """None if there are errors."""
    workspace: Workspace

    @property
    def diagnostics(self):
        return self.workspace.report.diagnostics

    @property
    def errors(self):
        return [d for d in self.diagnostics if d.severity == "error"]


def check_text(text, path="main.toy", module_folders=()):
    workspace = Workspace(module_folders)

    def work():
        source = workspace.decode(text.encode(), str(path), Path(path).name)
        try:
            file = parse(source, tokenize(source, workspace.report), workspace.report)
            program = check(file, workspace)
            return None if workspace.report.error_count else program
        except CompileError:
            return None

    return Checked(on_deep_stack(work), workspace)


def check_file(path, module_folders=()):
    return check_text(Path(path).read_text(encoding="utf-8"), path, module_folders)


def program_of(text):
    checked = check_text(text)
    assert checked.errors == []
    return checked.program
