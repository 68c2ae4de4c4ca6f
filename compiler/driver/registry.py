"""Extensions: what one set of options adds to toyc's own passes, analyses and front ends."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Final

from toyc.compiler.driver.errors import OptionError, unknown_name

if TYPE_CHECKING:
    from toyc.compiler.driver.context import Context
    from toyc.compiler.driver.pipeline import FrontEnd
    from toyc.compiler.source import Source
    from toyc.ir.module import Module
    from toyc.ir.passes.context import Pass
    from toyc.ir.views.analysis import Analysis

_LEVELS: Final = {f"O{level}": level for level in range(4)}
_STAGES: Final = ("tac", "ssa")
"""Those that a pass may ask to follow."""
_RESERVED: Final = (*_LEVELS, *_STAGES, "all", "changed")
_NAME: Final = re.compile(r"\w[\w.-]*")


@dataclass(slots=True)
class Registry:
    files: list[Path] = field(default_factory=list)
    """The plug-ins that were loaded by their paths."""
    _front_ends: dict[str, FrontEnd] = field(default_factory=dict)
    _passes: list[tuple[Pass, str | None]] = field(default_factory=list)
    _analyses: dict[str, Analysis] = field(default_factory=dict)

    # ---- Adding

    def load(self, path: str | PathLike[str], timeout: float | None = None) -> None:
        """Run a Python file, and call its `register` with this registry."""
        from toyc.compiler.driver.plugins import load_file

        if Path(path).resolve() not in (each.resolve() for each in self.files):
            load_file(Path(path), self, timeout)
            self.files.append(Path(path))

    def load_installed(self) -> None:
        """The same for each entry point in the group `toyc.plugins`."""
        from toyc.compiler.driver.plugins import load_installed

        load_installed(self)

    def add_front_end(
        self, ending: str, front_end: FrontEnd | Callable[[Source, Context], Module]
    ) -> None:
        """Compile the files whose names end so, as in `.rpn`, by stages or by one function."""
        from toyc.compiler.driver.pipeline import FrontEnd, Stage, fault_of
        from toyc.compiler.driver.steps import show_tac

        if not re.fullmatch(r"\.[^./\\]+", ending):
            raise OptionError(f"an ending is a dot and a word, as `.rpn` is, and not `{ending}`")
        if not isinstance(front_end, FrontEnd):
            front_end = FrontEnd([Stage("tac", front_end, show_tac, "tac")], "tac")
        if fault := fault_of(front_end):
            raise OptionError(f"the front end for `{ending}` {fault}")
        self._front_ends[ending.lower()] = front_end

    def add_pass(self, a_pass: Pass, after: str | None = None) -> None:
        """Make a pass known by its name.

        With `after`, it follows each default run of that pass, or the stage `tac` or `ssa`.
        """
        from toyc.ir.passes.context import Pass

        if not isinstance(a_pass, Pass):
            raise OptionError("`add_pass` takes a `Pass(name, summary, entry)`")
        _check_name("pass", a_pass.name, [*self.passes])
        if after is not None and after not in (*_STAGES, *self.passes):
            raise unknown_name("pass", after, [*_STAGES, *self.passes])
        if after is not None:
            is_early = after == "tac" or (after != "ssa" and self.passes[after].before_ssa)
            if a_pass.before_ssa and not is_early:
                message = f"`{a_pass.name}` runs before SSA, so it cannot follow `{after}`"
                raise OptionError(message, 'write after="tac"')
            a_pass = a_pass._replace(before_ssa=is_early)
        self._passes.append((a_pass, after))

    def add_analysis(self, analysis: Analysis) -> None:
        from toyc.ir.views.analysis import Analysis

        if not isinstance(analysis, Analysis):
            raise OptionError("`add_analysis` takes an `Analysis(name, summary, entry)`")
        _check_name("analysis", analysis.name, [*self.analyses])
        self._analyses[analysis.name] = analysis

    # ---- Asking

    @property
    def front_ends(self) -> dict[str, FrontEnd]:
        from toyc.compiler.driver.pipeline import FRONT_ENDS

        return FRONT_ENDS | self._front_ends

    @property
    def passes(self) -> dict[str, Pass]:
        from toyc.ir.passes.pipeline import PASSES

        return PASSES | {added.name: added for added, _ in self._passes}

    @property
    def analyses(self) -> dict[str, Analysis]:
        from toyc.ir.views.built_in import ANALYSES

        return ANALYSES | self._analyses

    def may_run(self, chosen: Sequence[str | Pass]) -> bool:
        """Whether a pass that is not toyc's own might be among these, or in the default order."""
        return not all(isinstance(each, str) for each in chosen) or any(
            after or added.name in chosen for added, after in self._passes
        )

    def default_passes(self, level: int) -> list[Pass]:
        if not level:
            return []  # And none need be loaded.
        from toyc.ir.passes.pipeline import default_passes

        def followers(name: str) -> list[Pass]:
            added = (each for each, after in self._passes if after == name)
            return [p for each in added for p in (each, *followers(each.name))]

        order = [p for each in default_passes(level) for p in (each, *followers(each.name))]
        return [*followers("tac"), *followers("ssa"), *order]

    def choose(self, words: Sequence[str | Pass], level: int) -> list[Pass]:
        """`O2` stands for a level's passes, and `-NAME` takes one out of those before it.

        A list that starts by taking one out starts from the passes of `level`.
        """
        chosen: list[Pass] = []
        for number, word in enumerate(words):
            if not isinstance(word, str):
                chosen.append(word)
            elif word in _LEVELS:
                chosen += self.default_passes(_LEVELS[word])
            elif (name := word.removeprefix("-")) not in self.passes:
                raise unknown_name("pass", name, [*self.passes])
            elif name == word:
                chosen.append(self.passes[name])
            else:
                before = chosen if number else self.default_passes(level)
                chosen = [each for each in before if each.name != name]
        return chosen


def _check_name(kind: str, name: str, taken: Sequence[str]) -> None:
    if name in taken:
        raise OptionError(f"the {kind} `{name}` exists already", "give yours another name")
    if name in _RESERVED or not _NAME.fullmatch(name):
        raise OptionError(f"the command line could not name the {kind} `{name}`")
