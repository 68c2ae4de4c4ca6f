"""The make rule that `--depfile` writes."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path

from toyc.compiler.driver.overwriting import refuse_to_destroy, statuses
from toyc.system.errors import BuildError
from toyc.system.files import write_whole


def write_depfile(path: Path, outputs: Sequence[Path], inputs: Sequence[Path]) -> None:
    refuse_to_destroy(path, statuses(inputs), "--depfile")
    if any(os.path.realpath(path) == os.path.realpath(output) for output in outputs):
        raise BuildError(f"--depfile would replace the output {path}", "give it another name")
    names = [*dict.fromkeys(map(_escaped, inputs))]
    targets = " ".join(_as_target(_escaped(output)) for output in outputs)
    rule = " \\\n  ".join([f"{targets}:", *names])
    # With an empty rule of its own, a file that has since been deleted does not stop make.
    lines = [rule, *(f"\n{_as_target(name)}:" for name in names[1:])]
    write_whole(path, os.fsencode("\n".join(lines) + "\n"))


def _escaped(path: Path) -> str:
    name = path.as_posix()
    if found := re.search(r"[\n\r\t;=|]|\\$|\)$", name):
        raise BuildError(f"a make rule cannot name {name!r}, because of its {found[0]!r}")
    drive, rest = os.path.splitdrive(name)
    return drive + re.sub(r"(\\*)([ #:*?\[])", r"\1\1\\\2", rest).replace("$", "$$")


def _as_target(name: str) -> str:
    return name.replace("%", "\\%")
