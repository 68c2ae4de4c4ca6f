"""A test of the net itself: plant a fault in a copy of toyc, and hunt until it shows."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final, NamedTuple

import toyc

PACKAGE: Final = Path(toyc.__file__).parent


class Fault(NamedTuple):
    summary: str
    file: str
    right: str
    """Text that stands once in the file."""
    wrong: str
    hunt: tuple[str, ...] = ("programs", "--no-shrink", "--no-cross")
    stride: int = 25
    """How many seeds to try at a time."""


class Catch(NamedTuple):
    programs: int
    mode: str


FAULTS: Final = {
    "fold": Fault(
        "the algebra of integers is applied to floats, so x * 0.0 is 0.0",
        "ir/transform/identities.py",
        "if isinstance(left.type, IntType) or left.type == BOOL:",
        "if isinstance(left.type, IntType | FloatType) or left.type == BOOL:",
    ),
    "dce": Fault(
        "arithmetic whose result is unused loses its overflow check",
        "ir/passes/dce.py",
        " or row.overflows",
        "",
    ),
    "lowering": Fault(
        "a[i] := v reads the variables a and i after v has run",
        "compiler/toy/lower/places.py",
        "(container, index), before)",
        "(container, index), None)",
    ),
    "roots": Fault(
        "a reference that only a phi needs is not rooted",
        "ir/analysis/liveness.py",
        "for_phis[source].append(value)",
        "pass",
    ),
    "barrier": Fault(
        "a store to an array's element has no write barrier",
        "backend/codegen/barriers.py",
        "_STORES = (op.STORE, op.STORE_FIELD)",
        "_STORES = (op.STORE_FIELD,)",
    ),
    "tangle": Fault(
        "a cycle's head takes its roots on trust from an edge that comes later",
        "backend/codegen/roots.py",
        "self.plan.on_edge[block, target] = stores",
        "pass",
        hunt=("tac",),
    ),
    "alternatives": Fault(
        "a side of `|` writes the shared variable before its tests",
        "compiler/toy/lower/patterns.py",
        " and not rows[0].is_option",
        "",
    ),
    "defer": Fault(
        "a call that is returned past a `defer` becomes a jump",
        "compiler/toy/lower/functions.py",
        "not fb.cleanups and ",
        "",
    ),
    "stale": Fault(
        "a body's record ignores the signatures that it uses",
        "compiler/toy/check/incremental/bodies.py",
        "facts += map(catalogue.signatures.digest, items)",
        "pass",
        hunt=("edits",),
        stride=1,
    ),
    "layout": Fault(
        "the slot that an enum's variants share is as narrow as the narrowest of them",
        "backend/plan/layout.py",
        "widest = max(",
        "widest = min(",
    ),
    "jam": Fault(
        "a later lane may read the array that the outer loop writes",
        "ir/transform/lanes.py",
        "guard.require(op.NE, self._operand(read.args[0], lane), written)",
        "pass",
    ),
    "version": Fault(
        "a loop's guard lets an index equal the length",
        "ir/passes/version.py",
        "guard.require(op.LT, bounds.extreme(index, UP)",
        "guard.require(op.LE, bounds.extreme(index, UP)",
    ),
}


def first_catch(fault: Fault, most: int) -> Catch | None:
    """Try the programs from seed 0 on, on the host alone."""
    with TemporaryDirectory(prefix="toyc-planted-") as scratch:
        copy = Path(shutil.copytree(PACKAGE, Path(scratch, "toyc")))
        text = (copy / fault.file).read_text(encoding="utf-8")
        assert text.count(fault.right) == 1, f"{fault.file} has changed; the fault must follow it"
        (copy / fault.file).write_text(text.replace(fault.right, fault.wrong), encoding="utf-8")
        hunt = [sys.executable, str(Path(__file__).parent), *fault.hunt]
        for first in range(0, most, fault.stride):
            done = subprocess.run(
                [
                    *hunt,
                    f"--first={first}",
                    f"--findings={scratch}",
                    str(min(fault.stride, most - first)),
                ],
                env={**os.environ, "PYTHONPATH": scratch},
                stdout=subprocess.PIPE,
                text=True,
            )
            if found := re.search(r"seed (\d+) failed in (.+?):", done.stdout):
                return Catch(int(found[1]) + 1, found[2])
            done.check_returncode()
    return None
