"""What a build makes for each target: from the stages, or from the record of an earlier build."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import nullcontext

from toyc.backend.link.linker import Linked, ObjectCode
from toyc.backend.link.references import Import, imports_of
from toyc.backend.toolchain import Toolchain
from toyc.compiler.driver.build_record import BuildRecord, Product
from toyc.compiler.driver.compilation import Compilation
from toyc.compiler.driver.context import Uncalled
from toyc.compiler.driver.options import Emit
from toyc.compiler.driver.pipeline import LINK, TEXT_STAGES, first
from toyc.compiler.driver.resources import BuildResources
from toyc.ir.module import Module

_LAST_STAGES = {**TEXT_STAGES, "object": "object"}
_LARGE_PROGRAM = 50_000
"""In characters of the user's source. One this long most likely has partitions."""


class Products:
    """Making one runs the stages that the targets share, unless nothing has changed."""

    def __init__(self, compilation: Compilation, resources: BuildResources, kind: Emit) -> None:
        self._compilation, self._resources, self._kind = compilation, resources, kind
        self._record = BuildRecord(compilation, resources, kind)
        self._made = self._record.recall()
        self._module = None if self._made else self._run_front()
        self.header: str | None = None
        """A library's, which is the same for every target."""
        if self._module and resources.library:
            from toyc.compiler.driver.header import header_of

            self.header = header_of(self._module, resources.library, compilation.workspace)

    def make(self, toolchain: Toolchain) -> bytes | Linked:
        name = toolchain.target.name
        if self._module:
            self._made[name] = self._compile(self._module, toolchain)
        product = self._made[name]
        toolchain.code_generator = product.code_generator
        if self._kind in _LAST_STAGES:
            return product.files[0]
        if product.imports is None:
            return Linked(product.files[0], [], *product.files[1:])
        return self._link(product.files, product.imports, toolchain)

    def keep(self) -> None:
        """Call this when every target has been made."""
        if self._module:
            self._record.keep(self._made)

    def _run_front(self) -> Module:
        compilation, resources = self._compilation, self._resources

        def after_checking(_: object) -> None:
            sources = compilation.workspace.users_sources
            if self._kind == "executable" and sum(len(s.text) for s in sources) > _LARGE_PROGRAM:
                resources.expect_partitions()

        # What people read keeps the names of variables, which the database does not.
        with nullcontext() if self._kind in TEXT_STAGES else compilation.by_item():
            uncalled = Uncalled.ROOTS_IF_ALONE if self._kind in _LAST_STAGES else Uncalled.LEFT_OUT
            module: Module = compilation.front("tac-opt", (), None, after_checking, uncalled)
        if len(compilation.options.chosen_targets()) > 1:
            module.unpack()  # Threads must not race to do it.
        return module

    def _compile(self, module: Module, toolchain: Toolchain) -> Product:
        if self._kind in _LAST_STAGES:
            made = self._compilation.back(module, toolchain, _LAST_STAGES[self._kind])
            return Product(
                [made.encode() if isinstance(made, str) else made], toolchain.code_generator
            )
        from toyc.compiler.driver.objects import compile_objects

        objects = compile_objects(self._compilation, self._resources, module, toolchain)
        generator = toolchain.code_generator
        self._resources.dismiss_llvm()
        imports = imports_of(module, toolchain.target)
        if not toolchain.links_only_its_own:
            return Product(objects, generator, imports)
        linked = self._link(objects, imports, toolchain)
        return Product([*filter(None, (linked.binary, linked.debug_file))], generator)

    def _link(
        self, objects: Sequence[bytes], imports: Sequence[Import], toolchain: Toolchain
    ) -> Linked:
        module, library = self._module, self._resources.library
        exports = library.exports(module, toolchain.target) if module and library else []
        return self._compilation.run(first(LINK), ObjectCode(objects, imports, exports), toolchain)
