"""Everything that can be chosen about a compilation, as one frozen value."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import TYPE_CHECKING, Literal, TypeAlias, get_args

from toyc.backend.targets import TARGETS, Target, find_target, host_target
from toyc.compiler.driver.errors import OptionError, unknown_name
from toyc.compiler.driver.registry import Registry
from toyc.system.errors import BuildError

if TYPE_CHECKING:
    from toyc.compiler.database import Database
    from toyc.ir.passes.context import Pass

StrPath: TypeAlias = str | PathLike[str]
Emit = Literal["executable", "shared", "static", "object", "asm", "llvm"]
Codegen = Literal["auto", "llc", "embedded"]
DumpFormat = Literal["text", "json", "dot"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """Making one with a wrong value, or with two that clash, raises `OptionError`."""

    emit: Emit = "executable"
    """The kind of file that `build` writes."""
    output: StrPath | None = None
    """By default, the source's stem in the current folder."""
    out_dir: StrPath | None = None
    """Write `out_dir/TARGET/NAME`. With several targets the default is `dist`."""

    depfile: StrPath | None = None
    """Where `build` writes a make rule with the files that it read."""
    targets: Sequence[str] = ()
    """Triples in any usual spelling, or `all`. By default, the host."""
    cpu: str | None = None
    """An LLVM CPU name or `native`. By default, the target's baseline."""
    jobs: int | None = None
    """How many targets or partitions to build at once. By default, one for each processor."""

    opt_level: int = 2
    debug: bool = False
    tests: bool = False
    """In place of `main`, the program runs the test that the variable `TOY_TEST` names."""
    passes: Sequence[str | Pass] | None = None
    """The TAC passes to run in place of the usual ones, at any `opt_level`. `O2` among them
    stands for that level's, and `-NAME` takes one out."""
    verify_each: bool = False
    """Verify the TAC after each stage and pass."""
    dump_after: Sequence[str] = ()
    """Names of passes, or `all`, after which the observer gets the TAC. `changed` gives diffs."""
    analyses: Sequence[str] = ()
    """Their facts are added to TAC dumps."""
    remarks: bool = False
    """Tell the observer what the passes did at each place."""
    with_std: bool = False
    """Keep the standard library's functions in TAC dumps."""
    dump_format: DumpFormat = "text"
    """The form of TAC dumps. `dot` is their control-flow graphs, for Graphviz."""

    count: bool = False
    """Tell the observer how many instructions the interpreter ran."""
    max_steps: int | None = None
    """The interpreter panics in place of running more instructions than this."""

    codegen: Codegen = "auto"
    llc: str | None = None
    """The llc command to insist on."""
    cc: str | None = None
    """The C compiler's command, in place of the bundled one."""

    default_ending: str = ""
    """Stands for the ending of a program's name that has none, as a script's may not."""
    module_folders: Sequence[StrPath] = ()
    libraries: Sequence[str] = ()
    library_folders: Sequence[StrPath] = ()
    link_files: Sequence[StrPath] = ()
    """C sources, objects and archives to link in."""

    cache: bool = True
    """Use and keep the results of earlier builds."""
    database: Database | None = None
    """Keep what is known of the program's items here, in place of the cache."""
    unsaved: Mapping[StrPath, str] = field(default_factory=dict, hash=False)
    """Text to read in place of these files, which need not exist."""
    registry: Registry = field(default_factory=Registry, hash=False)
    """Passes, analyses and front ends beside the built-in ones."""
    plugin_timeout: float | None = None
    """The seconds of processor time that each run of one of those may take."""

    def __post_init__(self) -> None:
        for name in _SEQUENCES:
            if isinstance(getattr(self, name), str):
                raise OptionError(f"`{name}` takes a list, not a string")
        if self.emit not in get_args(Emit):
            raise unknown_name("kind of output", self.emit, get_args(Emit))
        if self.codegen not in get_args(Codegen):
            raise unknown_name("code generator", self.codegen, get_args(Codegen))
        if self.dump_format not in get_args(DumpFormat):
            raise unknown_name("format", self.dump_format, get_args(DumpFormat))
        if self.opt_level not in range(4):
            raise OptionError(f"there is no -O{self.opt_level}", "choose from -O0 to -O3")
        if self.jobs is not None and self.jobs < 1:
            raise OptionError("-j must be at least 1")
        if self.max_steps is not None and self.max_steps < 0:
            raise OptionError("--max-steps cannot be negative")
        for name in self.analyses:
            if name not in self.registry.analyses:
                raise unknown_name("analysis", name, [*self.registry.analyses])
        if self.passes or self.dump_after:
            self._check_pass_names()
        several = bool(self.targets) and len(self.chosen_targets()) > 1
        clashes = {
            ("-o", "several targets"): self.output is not None and several,
            ("-o", "--out-dir"): self.output is not None and self.out_dir is not None,
            ("--cc", "several targets"): self.cc is not None and several,
            ("--llc", "--codegen=embedded"): self.llc is not None and self.codegen == "embedded",
            ("--dump-after=changed", f"--format={self.dump_format}"): (
                "changed" in self.dump_after and self.dump_format != "text"
            ),
        }
        for (one, other), clash in clashes.items():
            if clash:
                raise OptionError(f"{one} cannot go with {other}")

    def _check_pass_names(self) -> None:
        known = [*self.registry.passes]
        chosen = [each.name for each in self.chosen_passes()]
        for name in self.dump_after:
            if name not in ("all", "changed", *known, *chosen):
                raise unknown_name("pass", name, known)

    @property
    def is_library(self) -> bool:
        return self.emit in ("shared", "static")

    def chosen_passes(self) -> list[Pass]:
        if self.passes is None:
            return self.registry.default_passes(self.opt_level)
        return self.registry.choose(self.passes, self.opt_level)

    def chosen_targets(self) -> list[Target]:
        """The rows that `targets` names, each once, in the order given."""
        try:
            rows = [
                row
                for spelling in self.targets
                for row in (TARGETS if spelling == "all" else [find_target(spelling)])
            ]
            return list(dict.fromkeys(rows)) or [host_target()]
        except BuildError as error:
            raise OptionError(error.message, error.help) from None

    def only_target(self, purpose: str) -> Target:
        """The target, for a purpose that can have only one."""
        target, *others = self.chosen_targets()
        if others:
            raise OptionError(f"{purpose} cannot go with several targets")
        return target


_SEQUENCES = (
    "targets",
    "passes",
    "dump_after",
    "analyses",
    "module_folders",
    "libraries",
    "library_folders",
    "link_files",
)
