"""The hunt for stale results: edit a program again and again, and build it warm and cold.

Two seeds in three take a `Project`, and the third a generated program, for the whole language.
The warm build must give the cold one's bytes and diagnostics, and do what the interpreter does.
"""

from __future__ import annotations

import os
import re
import subprocess
import traceback
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Final, NamedTuple
from unittest.mock import patch

import toyc
from fuzz.generator.program import generate
from fuzz.model.c_functions import C_FUNCTIONS
from fuzz.model.expectation import make_case
from fuzz.model.printer import MAIN_FILE
from fuzz.project import MODULE_FOLDER, Project
from fuzz.verdict import Failure, Verdict
from temporary_cache import temporary_cache
from toyc.backend.plan import partitions
from toyc.compiler.driver.compilation import Compilation
from toyc.ir import interpreter

EDITS_PER_SEED: Final = 20
_RUN_SECONDS: Final = 20
_DAMAGE: Final = (
    # What to find, and what to put in its place. None can make a program that runs for ever.
    (r"[;{}()]$", ""),
    (r"(?<=def )\w+", "renamed"),
    (r"(?<=struct )\w+", "Renamed"),
    (r"^pub ", ""),
    (r"^var ", "let "),
    (r"(?<=: )int\b", "Missing"),
    (r"(?<=print\()", "missing + "),
    (r"^use .*", ""),
    (r"\Z", "def unfinished("),
)

Files = dict[str, str]


class _Outcome(NamedTuple):
    digest: str | None
    diagnostics: list[str]


class _Watcher(toyc.Observer):
    def __init__(self) -> None:
        self.diagnostics: list[str] = []
        self.steps: list[str] = []

    @property
    def watches_steps(self) -> bool:
        return False

    def diagnostic(self, diagnostic: toyc.Diagnostic) -> None:
        self.diagnostics.append(toyc.render(diagnostic))

    def timing(self, step: str, seconds: float) -> None:
        self.steps.append(step)

    @property
    def objects(self) -> int:
        return sum(step.startswith("object") for step in self.steps)


def hunt(seeds: Iterable[int], edits: int = EDITS_PER_SEED) -> Iterator[Verdict]:
    """A verdict for each edit. A seed ends at its first failure."""
    with (
        temporary_cache(),
        patch.multiple(partitions, LARGEST_WHOLE=0, LARGEST_PARTITION=(120, 120)),
    ):
        for seed in seeds:
            with TemporaryDirectory(prefix="toyc-edits-") as folder:
                yield from _session(seed, Path(folder), edits)


def _session(seed: int, folder: Path, edits: int) -> Iterator[Verdict]:
    random = Random(seed)
    options = toyc.Options(
        output=folder / "program",
        module_folders=[folder / MODULE_FOLDER],
        opt_level=random.choice([0, 0, 1, 2, 2]),
        debug=random.random() < 0.25,
        codegen="auto" if random.random() < 0.2 else "embedded",
    )
    history: dict[str, bytes] = {}
    for number, (kind, files) in zip(range(edits + 1), _versions(seed, random), strict=False):
        _write(folder, files)
        history |= {f"{number}-{n.replace('/', '-')}": t.encode() for n, t in files.items()}
        options = replace(options, jobs=random.choice([1, 1, 1, 2, 3]))
        if random.random() < 0.05:
            options = replace(options, opt_level=random.randrange(3), debug=not options.debug)
        try:
            work, difference = _compare(folder / MAIN_FILE, options, random)
        except Exception:
            work, difference = "crashed", traceback.format_exc()
        failure = Failure(kind, work, f"{options}\n{difference}") if difference else None
        if number or failure:
            yield Verdict(seed, f"{kind}: {work}", failure, history if failure else {})
        if failure:
            return


def _compare(main: Path, options: toyc.Options, random: Random) -> tuple[str, str | None]:
    """How much the warm build had to do, and what is wrong with it."""
    if random.random() < 0.2:  # It leaves the database with checked bodies that were never lowered.
        with suppress(toyc.CompileError):
            toyc.check(main, options)
    cold, warm = _Watcher(), _Watcher()
    expected = _build(main, replace(options, cache=False, jobs=1), cold)
    found = _build(main, options, warm)
    if found.digest is None:
        work = "errors"
    elif warm.steps:
        work = "every object made" if warm.objects == cold.objects else "objects reused"
    else:
        work = "nothing to do"
    if found != expected:
        return work, f"cold: {expected}\nwarm: {found}"
    return work, found.digest and _misbehaviour(main, options)


def _build(main: Path, options: toyc.Options, watcher: _Watcher) -> _Outcome:
    try:
        [built] = toyc.build(main, options, watcher)
    except toyc.CompileError:
        return _Outcome(None, watcher.diagnostics)
    return _Outcome(built.sha256, watcher.diagnostics)


def _misbehaviour(main: Path, options: toyc.Options) -> str | None:
    """The interpreter's TAC owes nothing to the database, to anchors or to partitions."""
    world = interpreter.MemoryWorld(b"", c_functions=C_FUNCTIONS)
    module = Compilation(main, options, None).front("tac")
    status = interpreter.run(module, world, backtraces=options.debug or not options.opt_level)
    environment = {**os.environ, "TOY_GC_STRESS": "7"}
    done = subprocess.run(
        [str(options.output)], input=b"", capture_output=True, env=environment, timeout=_RUN_SECONDS
    )
    expected = status, bytes(world.output), bytes(world.errors)
    seen = done.returncode, done.stdout, done.stderr
    return None if seen == expected else f"interpreted: {expected}\ncompiled: {seen}"


def _versions(seed: int, random: Random) -> Iterator[tuple[str, Files]]:
    """The first files, and then each edit's kind with the files that it leaves."""
    project = Project(random) if seed % 3 else None
    files = project.files() if project else dict(make_case(generate(seed)).files)
    earlier = [files]
    yield "first", files
    while True:
        name, dice = random.choice([*files]), random.random()
        if dice < 0.12:
            yield "error made", files | {name: _damaged(files[name], random)}
            kind = "error mended"
        elif dice < 0.18:
            kind, files = "undone", random.choice(earlier)
        elif dice < 0.22:
            kind = "none"
        elif project and dice > 0.35:
            kind, files = project.edit(), project.files()
        elif dice < 0.55:
            kind, files = "moved lines", files | {name: _moved(files[name], random)}
        else:
            kind, files = "body", files | {name: _with_statement(files[name], random)}
        earlier.append(files)
        yield kind, files


def _replace_one(pattern: str, new: str, text: str, random: Random) -> str:
    found = random.choice([*re.finditer(pattern, text, re.MULTILINE)] or [None])
    return text[: found.start()] + found.expand(new) + text[found.end() :] if found else text


def _moved(text: str, random: Random) -> str:
    return _replace_one("^", random.choice(["\n", "// a note\n\n", "  "]), text, random)


def _with_statement(text: str, random: Random) -> str:
    statement = random.choice(["print({});", "print([({}, true)]);", "let spare := {};"])
    new = rf"\g<0>    {{ {statement.format(random.randrange(99))} }}\n"
    return _replace_one(r"^ *(pub )?def .*\{\n", new, text, random)


def _damaged(text: str, random: Random) -> str:
    fitting = [each for each in _DAMAGE if re.search(each[0], text, re.MULTILINE)]
    return _replace_one(*random.choice(fitting), text, random)


def _write(folder: Path, files: Files) -> None:
    """Every file keeps one time, so that nothing but its content can tell that it has changed."""
    for old in folder.rglob("*.toy"):
        old.unlink()
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
        os.utime(folder / name, (0, 0))
