"""The programs under tests/cases, and what each is expected to do.

A case is FOLDER/NAME.toy, .kal or .tac. Beside it, NAME.out is its exact standard output (none
means empty), NAME.in its standard input, and NAME.c is linked with it. Comments in it, which in
Kaleidoscope start with `#`, say the rest:

    // expect-error: TEXT       the first error is on this line, and its message starts with TEXT
    // expect-panic: TEXT       this line panics, with a message that starts with TEXT
    // expect-exit: N           the exit status
    // args: A B                the program's arguments
    // allocates-much           collecting at every allocation would take too long
    // not-on: TARGET REASON    it cannot hold on that target
"""

import re
import shlex

from support.command import ROOT, as_text
from toyc.compiler.driver.pipeline import FRONT_ENDS

_PLACELESS_PANICS = ("stack overflow", "out of memory")
_PANIC_STATUS = 101


class Case:
    def __init__(self, path):
        self.path = path
        self.name = f"{path.parent.name}/{path.stem}"
        self._comment = "#" if path.suffix == ".kal" else "//"
        self._lines = path.read_text(encoding="utf-8", errors="replace").split("\n")
        self.error_line, self.error = self._directive("expect-error")
        self.panic_line, self.panic = self._directive("expect-panic")
        self.arguments = shlex.split(self._directive("args")[1])
        self.allocates_much = self._directive("allocates-much")[0] is not None
        self.link_files = [file for file in [path.with_suffix(".c")] if file.exists()]

    @property
    def stdin(self):
        return self._beside(".in")

    def holds_on(self, target):
        return not any(f"{self._comment} not-on: {target} " in line for line in self._lines)

    def judge(self, run):
        """Assert that a run did what the case expects."""
        status = int(self._directive("expect-exit")[1] or 0)
        if self.panic:
            status = _PANIC_STATUS
            place = rf"{re.escape(self.path.name)}:{self.panic_line}:\d+: "
            place = "" if self.panic.startswith(_PLACELESS_PANICS) else place
            assert re.search(f"{place}panic: {re.escape(self.panic)}", run.stderr), run
        assert run.status == status, run.stderr
        assert run.stdout == as_text(self._beside(".out"))

    def _directive(self, name):
        """The line and text of the first comment that gives a directive."""
        pattern = rf"{self._comment} {name}(?::(.*))?$"
        for number, line in enumerate(self._lines, 1):
            if name in line and (found := re.search(pattern, line.rstrip())):
                return number, (found[1] or "").strip()
        return None, ""

    def _beside(self, ending):
        path = self.path.with_suffix(ending)
        return path.read_bytes() if path.exists() else b""


CASES = [Case(path) for path in sorted(ROOT.glob("tests/cases/*/*")) if path.suffix in FRONT_ENDS]
