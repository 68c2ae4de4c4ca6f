"""The tools that take LLVM IR to an executable for one target, each found when first needed."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from functools import cached_property, partial
from pathlib import Path
from typing import Literal, NamedTuple

from toyc.backend.link.cc import CCompiler
from toyc.backend.link.inputs import CInputs
from toyc.backend.link.linker import Linked, ObjectCode, link
from toyc.backend.llvm.embedded import EmbeddedLlvm, llvmlite_digest
from toyc.backend.llvm.llc import Llc, find_llc, llc_candidates, named_llc, require_llc
from toyc.backend.llvm.target_machine import CodeForm, TargetMachine
from toyc.backend.plan.library import Library
from toyc.backend.targets import Target
from toyc.backend.tools import Tools
from toyc.system.identity import tool_digest
from toyc.system.store import Store


class Settings(NamedTuple):
    """The options that the toolchain heeds. `toyc.Options` explains them."""

    opt_level: int
    debug: bool
    cpu: str | None
    codegen: Literal["auto", "llc", "embedded"]
    llc: str | None
    cc: str | None
    c_inputs: CInputs
    run_here: bool
    store: Store | None = None
    library: Library | None = None


class Toolchain:
    def __init__(
        self, target: Target, settings: Settings, tools: Tools, llvm: EmbeddedLlvm, scratch: Path
    ) -> None:
        self.target = target
        self.settings = settings
        self.code_generator: Literal["llc", "embedded"] | None = None
        """Which one made machine code, once one has."""
        self.tools = tools
        self.llvm = llvm
        self._scratch = scratch
        self._emitters: dict[CodeForm, Callable[[str], bytes]] = {}

    def with_llvm(self, llvm: EmbeddedLlvm) -> Toolchain:
        """The same tools, for another thread."""
        twin = copy(self)
        twin.llvm, twin._emitters = llvm, {}
        return twin

    @cached_property
    def identity(self) -> object:
        """Plain values that change if anything does that decides what becomes of the same TAC."""
        settings = self.settings
        llcs = [] if settings.codegen == "embedded" else llc_candidates(settings.llc)
        tools = llvmlite_digest(), [(path, tool_digest(path)) for path in llcs]
        return (
            self.target.name,
            self._machine,
            settings.debug,
            settings.codegen,
            settings.llc,
            tools,
        )

    @property
    def links_only_its_own(self) -> bool:
        """Whether the objects and the bundled linker are all that an executable is made from."""
        return self.settings.cc is None and not any(self.settings.c_inputs)

    @property
    def linker_identity(self) -> str | None:
        return self._c_compiler().identity if self.links_only_its_own else None

    @property
    def chosen_generator(self) -> Literal["llc", "embedded"]:
        return "llc" if self.llc else "embedded"

    @cached_property
    def llc(self) -> Llc | None:
        """`None` where the embedded code generator does its work."""
        if self.settings.llc:
            return named_llc(self.settings.llc, self.tools)
        if self.settings.codegen == "embedded":
            return None
        search = require_llc if self.settings.codegen == "llc" else find_llc
        return search(self.llvm.version()[0], self.tools)

    @property
    def outdated_llc(self) -> Llc | None:
        """An llc that the user insists on, though it cannot read what the optimiser writes."""
        insisted = self.settings.llc or self.settings.codegen == "llc"
        if insisted and self.llc and self.llc.version < self.llvm.version()[0]:
            return self.llc
        return None

    @cached_property
    def _machine(self) -> TargetMachine:
        return self.llvm.machine(self.target, self.settings.cpu, self.settings.opt_level)

    def optimise(self, text: str) -> str:
        if self._machine.level == 0 or self.outdated_llc:
            return text
        return self.llvm.optimise(text, self._machine)

    def expect(self, form: CodeForm) -> None:
        """Get ready for `emit`."""
        if form in self._emitters:
            return
        if self.llc:
            self._emitters[form] = self.llc.start(self._machine, form, self.tools)
        else:
            self._emitters[form] = partial(self.llvm.emit, machine=self._machine, form=form)

    def emit(self, text: str, form: CodeForm) -> bytes:
        self.code_generator = self.chosen_generator
        self.expect(form)
        return self._emitters.pop(form)(text)

    def link(self, code: ObjectCode) -> Linked:
        settings = self.settings
        return link(
            code,
            settings.c_inputs,
            self._c_compiler(),
            settings.library,
            debug=settings.debug,
            run_here=settings.run_here,
        )

    def _c_compiler(self) -> CCompiler:
        settings = self.settings
        return CCompiler(self.target, settings.cc, self.tools, self._scratch, settings.store)
