"""Reading and running TAC in the tests' own process."""

from pathlib import Path
from typing import NamedTuple

from toyc.ir.errors import TacError
from toyc.ir.interpreter import MemoryWorld, run
from toyc.ir.text.parser import parse_module
from toyc.ir.verifier import verify

TAC_CASES = sorted((Path(__file__).parents[1] / "cases" / "tac").glob("*.tac"))


class Outcome(NamedTuple):
    status: int
    output: str
    errors: str


def verified(text):
    module = parse_module(text, "test.tac")
    verify(module)
    return module


def program(*lines, declarations=""):
    """The text of a module whose entry runs these lines. The first of them is line 3."""
    return "\n".join(["func @start() {", "entry:", *lines, "}", declarations])


def outcome(module, **world):
    memory = MemoryWorld(**world)
    status = run(module, memory)
    return Outcome(status, memory.output.decode(), memory.errors.decode())


def refusals(path, attempt):
    """For a snapshot: each paragraph of a file, then the error that `attempt` raises for it."""
    report = []
    for text in path.read_text(encoding="utf-8").strip().split("\n\n"):
        try:
            attempt(text)
        except TacError as error:
            report.append(f"{text}\n=> {error.position or 'no place'}: {error.message}\n")
        else:
            raise AssertionError(f"this was accepted:\n{text}")
    return "\n".join(report)
