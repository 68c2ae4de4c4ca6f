"""A program's files, together with what running it must give."""

from __future__ import annotations

from typing import Final, NamedTuple

from fuzz.model import tree
from fuzz.model.evaluator import Evaluator
from fuzz.model.printer import MARK, print_program
from fuzz.model.showing import show
from fuzz.model.values import Exit, Panic, Record

_PANIC_STATUS: Final = 101


class Behaviour(NamedTuple):
    status: int
    output: bytes
    errors: bytes


class Case(NamedTuple):
    files: dict[str, str]
    expected: Behaviour
    """Its `errors` are only the start, since the language leaves the rest of a message open."""
    input: bytes = b""

    def as_files(self) -> dict[str, bytes]:
        """In the form of the project's cases."""
        files = {name: text.encode() for name, text in self.files.items()}
        return (
            files
            | {"main.out": self.expected.output}
            | ({"main.in": self.input} if self.input else {})
        )

    def difference(self, seen: Behaviour) -> str | None:
        status, output, errors = self.expected
        if seen.output != output:
            pairs = zip([*output.split(b"\n"), b""], [*seen.output.split(b"\n"), b""], strict=False)
            wanted, got = next((pair for pair in pairs if pair[0] != pair[1]), (b"", b"\n"))
            return f"printed {got!r}, not {wanted!r} (status {seen.status}, {seen.errors!r})"
        if not seen.errors.startswith(errors) or (seen.errors and not errors):
            return f"reported {seen.errors!r}, not {errors!r} (status {seen.status})"
        return None if seen.status == status else f"ended with {seen.status}, not {status}"


def make_case(program: tree.Program) -> Case:
    """Raises `Unfit` if the program has no one right result within reach."""
    program = program.unshared()  # So that a panic's culprit has one place.
    evaluator = Evaluator(program.functions)
    status, errors = 0, b""
    try:
        evaluator.run(program.statements)
        if main := evaluator.functions.get((None, "main")):
            result = evaluator.call(main)
            if not isinstance(result, Record):
                raise Exit(result or 0)
            if result.case == "Err":
                status, errors = 1, b"error: %s\n" % show(result.fields[0], evaluator.own_text)
    except Exit as exit:
        status = exit.status
    except Panic as panic:
        status, errors = _PANIC_STATUS, f"{_place(program, panic)}: panic: ".encode()
        errors += panic.message
    return Case(print_program(program), Behaviour(status, bytes(evaluator.output), errors))


def _place(program: tree.Program, panic: Panic) -> str:
    [place] = [
        f"{name}:{number}:{line.index(MARK) + 1}"
        for name, text in print_program(program, panic.culprit).items()
        for number, line in enumerate(text.split("\n"), 1)
        if MARK in line
    ]
    return place
